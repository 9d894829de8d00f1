#pragma once

#include "halflight/formats/level/level_file.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace halflight {

struct ImportOptions {
    // The answers to what the map leaves unclear, as lists with commas.
    std::string wall_layers;
    std::string floor_tiles;
    ReadNamedFile read_named; ///< For a Tiled map's tilesets and templates.
};

struct Imported {
    std::string text;               ///< A level, with the notes as its first lines.
    std::vector<std::string> notes; ///< What was guessed or left out. Safe to print.
};

/// Makes a level from a grid, a cub3D file or a Tiled map, told apart by what they hold. The level is named after
/// `file_name`. Throws a UserError that says what is wrong, but not in which file.
Imported import_map(std::string_view bytes, std::string_view file_name, const ImportOptions& options = {});

} // namespace halflight
