#include "map_reader.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <map>

namespace halflight {
namespace {

constexpr int kSmallestMapSide = 3;
constexpr int kMostLegendEntries = 500;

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
                meanings_[characters[0]] = read_entry(entry);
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

    Meaning read_entry(const Field& entry) {
        const Field is = entry.is_table() ? entry.member("is") : entry;
        if (!is) entry.refuse(fmt::format("this entry needs is = \"...\", one of {}", list_words(names_)));
        const auto index = is.word(names_);
        if (!index) return {};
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

/// The width that most rows have, so that the odd row is the one reported.
int usual_width(const std::vector<std::u32string>& rows) {
    std::map<int, int> rows_of_width;
    int usual = count(rows.front());
    for (const std::u32string& row : rows) {
        if (++rows_of_width[count(row)] > rows_of_width[usual]) usual = count(row);
    }
    return usual;
}

void read_row(Draft& draft, Legend& legend, int y, const std::u32string& row, TextPlace start) {
    Grid<WallId>& walls = draft.level.walls;
    if (count(row) != walls.width()) {
        draft.diagnostics.refuse(start, fmt::format("the map is ragged: this row has {} tiles, but the others have {}",
                                                    row.size(), walls.width()));
    }
    for (int x = 0; x < std::min(count(row), walls.width()) && !draft.diagnostics.is_full(); ++x) {
        const TextPlace place{start.line, start.column + x};
        const Meaning* meaning = legend.find(row[x]);
        if (meaning == nullptr) {
            draft.diagnostics.refuse(
                place, fmt::format("unknown map character {}; expected # or 1 (wall), . or 0 (floor), 2 (prop), "
                                   "3 (decal) or one from [legend]",
                                   in_quotes(utf8_of(row[x]))));
        } else if (draft.level.is_border({x, y}) && meaning->wall == kFloor) {
            if (count(row) != walls.width() && x > 0) continue; // Mending the row's length may well close it.
            draft.diagnostics.refuse(place,
                                     fmt::format("the map's border is open at {},{}; it must be wall all round", x, y));
        } else {
            walls.at(x, y) = meaning->wall;
            if (meaning->place) meaning->place(centre({x, y}), place);
        }
    }
}

} // namespace

bool read_map(const Table& file, Draft& draft) {
    const Field map = file.require("map");
    const std::vector<TextRow> lines = map.rows();
    if (!map.is_string()) return false;
    std::vector<std::u32string> rows;
    for (int y = 0; y < std::min(count(lines), kMaxMapSide); ++y) rows.push_back(decode_utf8(lines[y].text));
    const int width = rows.empty() ? 0 : usual_width(rows);
    const int height = count(lines);
    if (std::min(width, height) < kSmallestMapSide || std::max(width, height) > kMaxMapSide) {
        map.refuse(fmt::format("the map is {}x{}; each side must be from {} to {} tiles", width, height,
                               kSmallestMapSide, kMaxMapSide));
        return false;
    }
    draft.level.walls = {width, height};
    Legend legend(file, draft);
    draft.level.walls = {width, height, legend.default_wall()};
    for (int y = 0; y < height; ++y) read_row(draft, legend, y, rows[y], lines[y].place);
    return true;
}

} // namespace halflight
