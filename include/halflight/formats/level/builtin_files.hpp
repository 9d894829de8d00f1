#pragma once

#include <span>
#include <string_view>

namespace halflight {

/// A file from `levels/`, built into the program.
struct BuiltinFile {
    std::string_view name; ///< Without folder or extension.
    std::string_view text;
};

std::span<const BuiltinFile> builtin_level_files();
/// In the order of the menu's pages. The first is the default.
std::span<const BuiltinFile> builtin_campaign_files();

} // namespace halflight
