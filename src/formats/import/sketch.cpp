// A sketch is read by the same readers as a level's file, so the two have the same fields and the same rules.

#include "sketch.hpp"

#include "../level/field_lists.hpp"
#include "../level/level_reader.hpp"
#include "halflight/base/text.hpp"

#include <fmt/ranges.h>

#include <set>

namespace halflight {
namespace {

/// The built-in walls, the first few of which are the easiest to tell apart, and then each in the lamps' colours.
std::vector<Sprite> stand_ins(const Sprite& first, int needed) {
    std::vector<Sprite> sprites{first};
    for (const char* name :
         {"brick", "stone", "wood", "hedge", "ice", "sand", "moss", "books", "marble", "metal", "panel", "checker"}) {
        if (name != first.name) sprites.push_back(*find_builtin_sprite(name));
    }
    const int plain = count(sprites);
    for (int i = 0; i < count(kTints) * plain && count(sprites) < needed; ++i) {
        Sprite sprite = sprites[i % plain];
        sprite.name += fmt::format("_{}", kTintNames[i / plain]);
        for (Texel& texel : sprite.frames.front()) {
            texel = texel == kClear ? kClear : static_cast<Texel>(kTints[i / plain][texel]);
        }
        if (std::ranges::count(sprites, sprite.frames, &Sprite::frames) == 0) sprites.push_back(std::move(sprite));
    }
    return sprites;
}

void raise_walls(const Sketch& sketch, const Table& file, Draft& draft) {
    Level& level = draft.level;
    const SpriteId first = draft.sprites.use(level, file["wall"], "brick");
    const std::vector<TileNumber> numbers = by_frequency(sketch.tiles);
    const std::vector<Sprite> spare = stand_ins(level.sprites[first], count(numbers));
    std::map<TileNumber, WallId> walls{{0, kFloor}};
    std::size_t spares_used = 0;
    for (const TileNumber number : numbers) {
        const auto own = sketch.pictures.find(number);
        walls[number] = wall_of(level.use(own == sketch.pictures.end() ? spare[spares_used++ % spare.size()]
                                                                       : *draft.sprites.find(own->second)));
        walls.try_emplace(kFiller, walls[number]);
    }
    walls.try_emplace(kFiller, wall_of(first));
    level.walls = {sketch.tiles.width(), sketch.tiles.height()};
    level.walls.each_place([&](Tile tile) { level.walls[tile] = walls[sketch.tiles[tile]]; });
}

/// Such a field is text even where it looks like a number, as a wire named 1 does.
bool takes_text(std::string_view field) {
    static const std::set<std::string_view> all = [] {
        std::set<std::string_view> names{"wall", "color"};
        const auto note = [&]<class Rule>(std::string_view name, const auto& /*value*/, const Rule& /*rule*/) {
            if (std::is_same_v<Rule, Text> || std::is_same_v<Rule, SpriteName>) names.insert(name);
        };
        const Level level;
        kLevelFields(level, note);
        Kinds::each([&]<class Kind>(Kind /*kind*/) {
            const typename Kind::Thing thing;
            Kind::Thing::fields(thing, note);
        });
        return names;
    }();
    return all.contains(field);
}

toml::table table_from(const Settings& settings) {
    toml::table root;
    for (const auto& [name, text] : settings) {
        const std::vector<std::string_view> parts = split(name, '.');
        toml::table* table = &root;
        for (int i = 0; i + 1 < count(parts) && table != nullptr; ++i) {
            table = table->emplace<toml::table>(parts[i]).first->second.as_table();
        }
        if (table == nullptr) continue;
        const std::string word = takes_text(parts.back()) ? "" : lower_case(trim(text));
        if (const auto number = parse_number(word)) {
            table->insert(parts.back(), *number);
        } else if (word == "true" || word == "false") {
            table->insert(parts.back(), word == "true");
        } else {
            table->insert(parts.back(), text);
        }
    }
    return root;
}

void place_marker(const Marker& marker, Draft& draft) {
    const ThingReader& reader = *std::ranges::find(thing_readers(), marker.kind, &ThingReader::name);
    toml::table table = table_from(marker.settings);
    toml::array path;
    for (const Vec2 stop : marker.path) path.push_back(toml::table{{"x", stop.x}, {"y", stop.y}});
    if (!path.empty()) table.insert_or_assign("path", std::move(path));
    Diagnostics found;
    const Placer place = reader.describe(draft, Table({&table, marker.kind, found}, reader.fields));
    if (!draft.level.walls.contains(tile_at(marker.at))) {
        found.refuse({}, fmt::format("the {} is off the map", marker.kind));
    }
    for (const Diagnostic& each : found.all()) {
        draft.diagnostics.add(each.severity, marker.place, marker.label + each.message);
    }
    if (found.count_from(Severity::fault) == 0) place(marker.at, marker.place);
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
    for (const std::string& name : names) {
        if (std::ranges::count(shown, in_quotes(name)) > 0) continue;
        if (count(shown) == kMost) return fmt::format("{} and more", fmt::join(shown, ", "));
        shown.push_back(in_quotes(name));
    }
    return fmt::to_string(fmt::join(shown, ", "));
}

std::vector<std::string> take_list(Sketch& sketch, std::string_view name) {
    constexpr int kLongest = 500;
    std::vector<std::string> words;
    const auto setting = sketch.settings.extract(std::string(name));
    for (const std::string_view word : split(setting ? std::string_view(setting.mapped()) : "", ',')) {
        if (!trim(word).empty()) words.push_back(lower_case(trim(word)));
    }
    if (count(words) > kLongest) {
        throw UserError(fmt::format("{} has more than the limit of {} entries", name, kLongest));
    }
    return words;
}

LevelFile level_from(const Sketch& sketch, const ReadNamedFile& read_named, const SharedParts& shared,
                     std::string_view file_name) {
    Settings settings = sketch.settings;
    settings.insert({{"format", "1"}, {"name", level_name(file_name)}});
    if (std::ranges::count(sketch.markers, Lamps::kName, &Marker::kind) > 0) settings.try_emplace("fog.mode", "dither");
    const toml::table table = table_from(settings);
    const auto lay_out = [&](const Table& file, Draft& draft) {
        draft.sprites.own.insert(draft.sprites.own.end(), sketch.textures.begin(), sketch.textures.end());
        raise_walls(sketch, file, draft);
        for (const Marker& marker : sketch.markers) place_marker(marker, draft);
        for (const std::string_view kind : {"spawn", "exit"}) {
            if (std::ranges::count(sketch.markers, kind, &Marker::kind) > 0) continue;
            draft.diagnostics.refuse(
                {},
                fmt::format("the map has no {0}; add an object whose class is {0}, or let `halflight import` place one",
                            kind));
        }
        return true;
    };
    LevelFile result;
    read_level({&table, "the map", result.diagnostics}, read_named, shared, lay_out, result);
    return result;
}

LevelFile read_tiled_level(std::string_view text, const ReadNamedFile& read_named, const SharedParts& shared,
                           std::string_view file_name) {
    Sketch sketch;
    LevelFile file;
    try {
        read_tiled(text, read_named, sketch);
        close_outline(sketch);
        file = level_from(sketch, read_named, shared, file_name);
    } catch (const UserError& error) {
        const auto* placed = dynamic_cast<const MapError*>(&error);
        file.diagnostics.refuse(placed == nullptr ? TextPlace{} : placed->place, error.what());
    }
    for (const Diagnostic& warning : sketch.warnings) {
        file.diagnostics.add(warning.severity, warning.place, warning.message);
    }
    return file;
}

} // namespace halflight
