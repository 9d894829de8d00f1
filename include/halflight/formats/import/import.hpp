#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace halflight {

inline constexpr std::size_t kMaxImportBytes = 8 << 20;

struct Imported {
    std::string text;               ///< A level that can be won, with the notes as its first lines.
    std::vector<std::string> notes; ///< What was guessed or left out. Safe to print.
};

/// Makes a level from a grid, a cub3D file or a Tiled map, told apart by what they hold. The level is named after
/// `file_name`. Throws a UserError that says what is wrong, but not in which file.
Imported import_map(std::string_view bytes, std::string_view file_name);

} // namespace halflight
