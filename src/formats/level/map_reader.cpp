#include "map_reader.hpp"

#include "field_lists.hpp"
#include "halflight/base/text.hpp"
#include "map_outline.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace halflight {
namespace {

constexpr int kSmallestMapSide = 3;

struct Meaning {
    WallId wall = kFloor;
    Placer place; ///< Empty for bare floor or wall.
};

/// What each character of the map means.
class Legend {
public:
    Legend(const Table& file, Draft& draft)
        : draft_(draft), nothing_(nullptr, "", draft.diagnostics),
          default_wall_(wall_of(draft.sprites.use(draft.level, file["wall"], "brick"))) {
        for (const ThingReader& reader : thing_readers()) names_.push_back(reader.name);
        file["legend"].each_entry(kMostLegendEntries, [&](std::string_view key, TextPlace place, const Field& entry) {
            const std::u32string characters = decode_utf8(key);
            if (characters.size() == 1) {
                meanings_[characters[0]] = read_entry(key, entry);
            } else {
                draft.diagnostics.refuse(
                    place, fmt::format("a legend's key is one character of the map, not {}", in_quotes(key)));
            }
        });
    }

    WallId default_wall() const { return default_wall_; }

    /// Null for a character that means nothing.
    const Meaning* find(char32_t character) {
        if (const auto found = meanings_.find(character); found != meanings_.end()) return &found->second;
        // Made only when met, so that a level without a barrel does not carry its sprite.
        constexpr std::u32string_view kStandard = U".0#123";
        constexpr std::array<std::string_view, 6> kNames{"floor", "floor", "wall", "wall", Props::kName, Decals::kName};
        const std::size_t index = kStandard.find(character);
        if (index == std::u32string_view::npos) return nullptr;
        return &(meanings_[character] = mean(find_word(names_, kNames[index]).value(), nothing_));
    }

private:
    /// `index` is into `names_`. `entry` is the legend's table for the character, or nothing.
    Meaning mean(int index, const Field& entry) {
        const auto wall_from = [&](const Field& texture) {
            return texture ? wall_of(draft_.sprites.use(draft_.level, texture, "brick")) : default_wall_;
        };
        if (names_[index] == "wall") return {wall_from(Table(entry, {"is", "kind"})["kind"]), {}};
        if (names_[index] == "floor") {
            const Table refuses_other_fields(entry, {"is"});
            return {};
        }
        const ThingReader& reader = thing_readers()[index - kBareTiles];
        std::vector<std::string_view> fields = reader.fields_after({"is"});
        if (reader.hangs_on_wall) fields.emplace_back("wall");
        const Table table(entry, std::move(fields));
        Placer place = reader.describe(draft_, table);
        return {reader.hangs_on_wall ? wall_from(table["wall"]) : kFloor, std::move(place)};
    }

    Meaning read_entry(std::string_view key, const Field& entry) {
        const Field is = entry.is_table() ? entry.member("is") : entry;
        if (!is) entry.refuse(fmt::format("this entry needs is = \"...\", one of {}", list_words(names_)));
        const auto word = is.string();
        const auto index = word ? find_word(names_, trim(*word)) : std::nullopt;
        if (word && !index) {
            const auto likely = likely_word(*word, names_);
            is.refuse(fmt::format("the legend says that {} is {}, but a level has no such thing; {}", in_quotes(key),
                                  in_quotes(*word),
                                  likely ? fmt::format("did you mean {}?", in_quotes(*likely))
                                         : "a character can be " + list_words(names_)));
        }
        if (!index) {
            draft_.map_is_unclear = true;
            return {};
        }
        if (entry.is_table()) return mean(*index, entry);
        if (*index >= kBareTiles && !thing_readers()[*index - kBareTiles].required_example.empty()) {
            entry.refuse(fmt::format(R"(a {0} needs more: {{ is = "{0}", {1} }})", names_[*index],
                                     thing_readers()[*index - kBareTiles].required_example));
        }
        return mean(*index, nothing_);
    }

    static constexpr int kBareTiles = 2;
    std::vector<std::string_view> names_{"floor", "wall"}; ///< Then the name of each of `thing_readers`.
    Draft& draft_;
    Field nothing_;
    WallId default_wall_;
    std::map<char32_t, Meaning> meanings_;
};

/// What stands between the tiles of a grid that was pasted from a program or a spreadsheet; empty if nothing does.
std::string_view separator_in(const std::vector<MapRow>& rows, Legend& legend) {
    for (const auto& [mark, name] :
         {std::pair{U',', "commas"}, {U';', "semicolons"}, {U'\t', "tabs"}, {U' ', "spaces"}}) {
        const auto is_separated = [mark = mark](const MapRow& row) {
            const auto marks = std::ranges::count(row.tiles, mark);
            if (mark != U' ') return marks >= 2;
            bool alternates = marks >= 2 && 2 * marks + 1 == count(row.tiles);
            for (int x = 1; x < count(row.tiles) && alternates; x += 2) alternates = row.tiles[x] == mark;
            return alternates;
        };
        if (legend.find(mark) == nullptr && 2 * std::ranges::count_if(rows, is_separated) > count(rows)) return name;
    }
    return {};
}

/// Once for each character. A space is left to the outline, since it may be outside the map.
void report_unknown_characters(const std::vector<MapRow>& rows, Legend& legend, Draft& draft) {
    std::set<char32_t> reported{U' '};
    for (const MapRow& row : rows) {
        for (int x = 0; x < count(row.tiles) && !draft.diagnostics.is_full(); ++x) {
            const char32_t character = row.tiles[x];
            if (legend.find(character) != nullptr || !reported.insert(character).second) continue;
            draft.map_is_unclear = true;
            draft.diagnostics.refuse(
                row.place_of(x),
                character == U'\t'
                    ? "the map has a tab in a row; write one character for each tile, with . for floor"
                    : fmt::format("unknown map character {}; expected # or 1 (wall), . or 0 (floor), 2 (prop), "
                                  "3 (decal) or one from [legend]",
                                  in_quotes(utf8_of(character))));
        }
    }
}

bool check_size(const Field& map, int width, int height) {
    if (std::min(width, height) >= kSmallestMapSide && std::max(width, height) <= kMaxMapSide) return true;
    map.refuse(fmt::format("the map is {}x{}; each side must be from {} to {} tiles", width, height, kSmallestMapSide,
                           kMaxMapSide));
    return false;
}

} // namespace

bool read_map(const Table& file, Draft& draft) {
    const Field map = file.require("map");
    const std::vector<TextRow> lines = map.rows();
    if (!map.is_string()) return false;
    std::vector<MapRow> rows;
    int widest = 0;
    for (int y = 0; y < std::min(count(lines), kMaxMapSide); ++y) {
        rows.push_back({decode_utf8(lines[y].text), lines[y].indent, lines[y].place});
        widest = std::max(widest, count(rows.back().tiles));
    }
    // For a lamp's path in the legend. The outline, which may be wider, cannot be found without the legend.
    draft.level.walls = {std::min(widest, kMaxMapSide), count(rows)};
    Legend legend(file, draft);
    if (const std::string_view marks = separator_in(rows, legend); !marks.empty()) {
        draft.diagnostics.refuse(rows.front().place,
                                 fmt::format("the map has {} between its tiles; take them out, or save the grid in a "
                                             "file of its own and give that to `halflight import`",
                                             marks));
        return false;
    }
    if (!check_size(map, widest, count(lines))) return false;
    report_unknown_characters(rows, legend, draft);

    const auto ground_of = [&](char32_t character) {
        const Meaning* meaning = legend.find(character);
        return meaning == nullptr ? Ground::unknown : meaning->wall == kFloor ? Ground::floor : Ground::wall;
    };
    const Outline outline = find_outline(rows, ground_of);
    if (!check_size(map, outline.width, count(rows))) return false;
    if (!draft.map_is_unclear) {
        for (const Diagnostic& fault : outline.faults) draft.diagnostics.refuse(fault.place, fault.message);
    }
    draft.map_is_unclear |= !outline.faults.empty();

    draft.level.walls = {outline.width, count(rows), legend.default_wall()};
    outline.tiles.each_place([&](Tile tile) {
        const Meaning* meaning = outline.tiles[tile] == kOutside ? nullptr : legend.find(outline.tiles[tile]);
        if (meaning == nullptr || draft.diagnostics.is_full()) return;
        draft.level.walls[tile] = meaning->wall;
        if (meaning->place) meaning->place(centre(tile), rows[tile.y].place_of(tile.x - outline.starts[tile.y]));
    });
    return true;
}

} // namespace halflight
