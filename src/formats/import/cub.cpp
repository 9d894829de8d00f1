#include "../level/field_lists.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/media/sheet.hpp"
#include "sketch.hpp"

#include <fmt/format.h>

// A cub3D file has a line for each setting, in any order, and then the map, in which a space is outside.

namespace halflight {
namespace {

constexpr std::array<std::string_view, 4> kFaces{"no", "so", "we", "ea"};

std::string_view first_word(std::string_view line) {
    return line.substr(0, line.find_first_of(" \t"));
}

/// A setting starts with its name, and a row with its wall.
bool starts_map(std::string_view line) {
    return !line.empty() && line[0] >= '0' && line[0] <= '9' && line.find_first_of(",/") == std::string_view::npos;
}

std::optional<int> read_color(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ',');
    std::array<std::uint8_t, 3> channels{};
    if (parts.size() != channels.size()) return std::nullopt;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto channel = parse_integer(first_word(trim(parts[i])));
        if (!channel || *channel < 0 || *channel > UINT8_MAX) return std::nullopt;
        channels[i] = static_cast<std::uint8_t>(*channel);
    }
    return nearest_color({channels[0], channels[1], channels[2]});
}

/// Returns the index of the map's first line.
int read_settings(const std::vector<std::string_view>& lines, Sketch& sketch) {
    std::vector<std::string> pictures;
    std::vector<std::string> unused;
    int index = 0;
    for (; index < count(lines) && !starts_map(trim(lines[index])); ++index) {
        const std::string_view line = trim(lines[index]);
        const std::string name = lower_case(first_word(line));
        const std::string_view value = trim(line.substr(first_word(line).size()));
        const bool is_color = name == "f" || name == "c";
        if (is_color && value.find(',') != std::string_view::npos) {
            const auto color = read_color(value);
            if (!color) {
                throw UserError(fmt::format("line {}: a colour is three numbers from 0 to 255, as in 220,100,0, not {}",
                                            index + 1, in_quotes(value)));
            }
            sketch.settings[name == "f" ? "floor" : "ceiling"] = std::to_string(*color);
        } else if (find_word(kFaces, name)) {
            pictures.push_back(lower_case(first_word(value)));
        } else if (!line.empty()) {
            unused.emplace_back(first_word(line));
        }
    }
    for (const std::string& picture : pictures) {
        for (const char* name : {"brick", "stone", "wood", "moss", "sand", "marble", "metal", "hedge"}) {
            if (picture.find(name) != std::string::npos) sketch.settings.try_emplace("wall", name);
        }
    }
    if (!pictures.empty()) {
        sketch.notes.push_back(fmt::format("the walls are {}, in place of {}; a PNG can be named under [textures]",
                                           sketch.settings.try_emplace("wall", "brick").first->second,
                                           some_of(pictures)));
    }
    if (!unused.empty()) sketch.notes.push_back("left out the settings " + some_of(unused));
    return index;
}

/// False for a character that cub3D does not have, which is left as floor.
bool read_tile(char32_t character, Tile tile, Sketch& sketch) {
    constexpr std::u32string_view kHeadings = U"ESWN";
    const bool is_wall = character == '1' || (character >= '3' && character <= '9');
    sketch.tiles[tile] = character == ' ' ? kFiller : is_wall ? character - '0' : 0;
    const std::size_t quarters = kHeadings.find(character);
    const std::size_t markers = sketch.markers.size();
    if (quarters != std::u32string_view::npos) {
        sketch.markers.push_back({"spawn", centre(tile), {{"angle", std::string(kDirectionNames[2 * quarters])}}});
    }
    if (character == 'D') sketch.markers.push_back({Doors::kName, centre(tile), {{"color", "red"}}});
    if (character == 'K') sketch.markers.push_back({Keys::kName, centre(tile)});
    if (character == '2') sketch.markers.push_back({Props::kName, centre(tile)});
    return is_wall || character == '0' || character == ' ' || sketch.markers.size() > markers;
}

/// A tab is four spaces. The first edition of the format let a space stand between every two tiles.
std::vector<std::u32string> read_rows(std::span<const std::string_view> lines) {
    std::vector<std::u32string> rows;
    bool is_spaced = true;
    for (const std::string_view line : lines) {
        if (trim(line).empty()) continue;
        std::u32string& row = rows.emplace_back();
        for (const char32_t character : decode_utf8(line.substr(0, line.find_last_not_of(" \t") + 1))) {
            row += character == '\t' ? U"    " : std::u32string(1, character == U'\u00a0' ? U' ' : character);
        }
        for (int x = 1; x < count(row); ++x) is_spaced &= row[x] == ' ' || row[x - 1] == ' ';
    }
    std::size_t margin = std::u32string::npos;
    for (const std::u32string& row : rows) margin = std::min(margin, row.find_first_not_of(U' '));
    for (std::u32string& row : rows) {
        std::u32string tiles;
        for (std::size_t x = margin; x < row.size(); x += is_spaced ? 2 : 1) tiles += row[x];
        row = std::move(tiles);
    }
    return rows;
}

} // namespace

bool looks_like_cub(std::string_view text) {
    return std::ranges::count_if(split(text, '\n'), [](std::string_view line) {
               const std::string_view name = first_word(trim(line));
               return name.size() == 2 && find_word(kFaces, name);
           }) >= 2;
}

void read_cub(std::string_view text, Sketch& sketch) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::vector<std::u32string> rows = read_rows(std::span(lines).subspan(read_settings(lines, sketch)));
    if (rows.empty()) throw UserError("found no map; in a cub3D file, rows of 1 and 0 follow the settings");
    const int width = count(*std::ranges::max_element(rows, {}, &std::u32string::size));
    require_map_size(width, count(rows));
    sketch.tiles = {width, count(rows), kFiller};
    std::vector<std::string> unknown;
    for (int y = 0; y < count(rows); ++y) {
        for (int x = 0; x < count(rows[y]); ++x) {
            if (!read_tile(rows[y][x], {x, y}, sketch)) unknown.push_back(utf8_of(rows[y][x]));
        }
    }
    if (!unknown.empty()) sketch.notes.push_back("left bare floor in place of " + some_of(unknown));

    bool is_open = false;
    sketch.tiles.each_place([&](Tile tile) {
        for (const Tile offset : kNeighbours) {
            is_open |= sketch.tiles[tile] == 0 && sketch.tiles.contains(tile + offset) &&
                       sketch.tiles[tile + offset] == kFiller;
        }
    });
    if (is_open) sketch.notes.emplace_back("some floor met empty space, which is now wall");
    if (sketch.settings.contains("floor_tiles")) find_floor(sketch);
}

} // namespace halflight
