#pragma once

#include <span>
#include <string_view>

namespace halflight {

/// A file from `levels/`, built into the program.
struct BuiltinFile {
    std::string_view name; ///< From `levels` or `levels/campaigns`, without its extension.
    std::string_view text;
};

std::span<const BuiltinFile> builtin_level_files();
/// Null if there is no such level. `levels/edition-N` has the levels that edition N + 1 replaced.
const BuiltinFile* find_builtin_level_file(std::string_view name, int edition);
/// In the order of the menu's pages. The first is the default.
std::span<const BuiltinFile> builtin_campaign_files();

} // namespace halflight
