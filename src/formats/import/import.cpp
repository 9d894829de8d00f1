#include "halflight/formats/import/import.hpp"

#include "halflight/base/text.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "sketch.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

Sketch read_sketch(std::string_view text, std::string_view file_name) {
    const std::string_view start = trim(text);
    if (start.starts_with('<')) return read_tmx(text);
    // An array in C starts with a brace too, but no key follows that.
    if (start.starts_with('{') && trim(start.substr(1)).starts_with('"') &&
        (start.find("\"layers\"") != std::string_view::npos || lower_case(file_name).ends_with(".tmj"))) {
        return read_tmj(text);
    }
    if (lower_case(file_name).ends_with(".cub") || looks_like_cub(text)) return read_cub(text);
    if (const LevelFile file = read_level_file(text); file.level && !file.level->name.empty()) {
        throw UserError("this is a level already, and needs no importing");
    }
    return read_grid(text);
}

std::string level_name(std::string_view file_name) {
    constexpr std::size_t kLongest = 24;
    std::string name;
    for (const char32_t glyph : glyphs(file_name.substr(0, file_name.rfind('.'))).substr(0, kLongest)) {
        const bool is_small = glyph >= 'a' && glyph <= 'z';
        append_utf8(name, is_small ? glyph - 'a' + 'A' : glyph == '_' || glyph == '-' ? ' ' : glyph);
    }
    return trim(name).empty() ? "IMPORTED" : std::string(trim(name));
}

} // namespace

void require_map_size(std::int64_t width, std::int64_t height) {
    if (width >= 1 && height >= 1 && std::max(width, height) <= kMaxMapSide) return;
    throw UserError(fmt::format("the map is {}x{}; a level has from 3 to {} tiles a side, with the wall round it",
                                width, height, kMaxMapSide));
}

std::string some_of(const std::vector<std::string>& names) {
    constexpr int kMost = 6;
    std::vector<std::string> shown;
    bool has_more = false;
    for (const std::string& name : names) {
        if (std::ranges::count(shown, in_quotes(name)) > 0) continue;
        has_more = count(shown) == kMost;
        if (has_more) break;
        shown.push_back(in_quotes(name));
    }
    return fmt::format("{}{}", fmt::join(shown, ", "), has_more ? " and more" : "");
}

Imported import_map(std::string_view bytes, std::string_view file_name) {
    if (bytes.size() > kMaxImportBytes) {
        throw UserError(fmt::format("the file is larger than the limit of {} MiB", kMaxImportBytes >> 20U));
    }
    if (bytes.find('\0') != std::string_view::npos) {
        throw UserError("the file has NUL bytes, as UTF-16 and spreadsheets' own formats do; save it as UTF-8 text");
    }
    bytes = without_byte_order_mark(bytes);
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
    }

    Sketch sketch = read_sketch(text, file_name);
    Level level;
    level.name = level_name(file_name);
    level.ceiling = sketch.ceiling.value_or(level.ceiling);
    level.floor = sketch.floor.value_or(level.floor);
    build_walls(sketch, level);
    furnish(sketch, level);

    Imported imported{"# Made by halflight import.\n", std::move(sketch.notes)};
    for (const std::string& note : imported.notes) imported.text += fmt::format("# - {}\n", note);
    imported.text += write_level_file(level);
    return imported;
}

} // namespace halflight
