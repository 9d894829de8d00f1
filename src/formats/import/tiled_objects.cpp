#include "halflight/base/text.hpp"
#include "tiled.hpp"

#include <fmt/format.h>

#include <numbers>

namespace halflight {
namespace {

using Strings = std::vector<std::string>;
constexpr double kDegree = std::numbers::pi / 180;

/// "RedKey_2" has the words red and key.
Strings words_in(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    Strings words(1);
    bool was_small = false;
    for (const char each : text.substr(0, kLongest)) {
        const bool is_small = each >= 'a' && each <= 'z';
        const bool is_capital = each >= 'A' && each <= 'Z';
        if (!words.back().empty() && !is_small && (!is_capital || was_small)) words.emplace_back();
        if (is_small || is_capital) words.back() += is_small ? each : static_cast<char>(each - 'A' + 'a');
        was_small = is_small;
    }
    return words;
}

std::optional<std::string_view> first_of(const Strings& words, std::initializer_list<std::string_view> wanted) {
    for (const std::string_view one : wanted) {
        const auto matches = [&](const std::string& word) { return word == one || word == std::string(one) + 's'; };
        if (std::ranges::any_of(words, matches)) return one;
    }
    return std::nullopt;
}

std::optional<std::string_view> prop_texture(const Strings& words) {
    return first_of(words, {"barrel", "crate", "column", "plant", "statue", "urn", "crystal", "brazier", "fountain"});
}

std::optional<Marker::Kind> kind_of(const Strings& words) {
    if (first_of(words, {"key"})) return Marker::Kind::key;
    if (first_of(words, {"exit", "goal", "finish", "end"})) return Marker::Kind::exit;
    if (first_of(words, {"spawn", "spawnpoint", "player", "start", "playerstart"})) return Marker::Kind::spawn;
    if (first_of(words, {"door"})) return Marker::Kind::door;
    if (first_of(words, {"lamp", "light", "torch", "lantern"})) return Marker::Kind::lamp;
    if (prop_texture(words) || first_of(words, {"prop", "sprite"})) return Marker::Kind::prop;
    return std::nullopt;
}

const std::pair<const Gid, TiledTileset>* tileset_of(const TiledMap& map, const TiledObject& object) {
    const auto after = map.tilesets.upper_bound(without_flips(object.gid));
    return object.gid == 0 || after == map.tilesets.begin() ? nullptr : &*std::prev(after);
}

/// A shape's place is its top left corner. A tile's is its bottom left one, unless its tileset says otherwise.
Vec2 middle_of(const TiledMap& map, const TiledObject& object) {
    Vec2 size = object.size;
    Vec2 anchor;
    if (object.gid != 0) {
        if (size == Vec2{}) size = map.tile;
        const auto* tileset = tileset_of(map, object);
        std::string_view alignment = tileset == nullptr ? std::string_view() : tileset->second.alignment;
        if (alignment.empty() || alignment == "unspecified") alignment = "bottomleft";
        anchor = {alignment.ends_with("left")    ? 0
                  : alignment.ends_with("right") ? 1
                                                 : 0.5,
                  alignment.starts_with("top")      ? 0
                  : alignment.starts_with("bottom") ? 1
                                                    : 0.5};
    }
    const Vec2 offset{(0.5 - anchor.x) * size.x, (0.5 - anchor.y) * size.y};
    const Vec2 turned = heading(object.rotation * kDegree);
    return object.at + turned * offset.x + Vec2{-turned.y, turned.x} * offset.y;
}

std::string property(const TiledObject& object, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto found = object.properties.find(name); found != object.properties.end()) return found->second;
    }
    return {};
}

std::optional<double> angle_of(const TiledObject& object) {
    const std::string given = property(object, {"angle", "facing", "direction"});
    constexpr std::array<std::string_view, 8> kNames{"east", "south", "west", "north", "right", "down", "left", "up"};
    if (const auto quarters = find_word(kNames, given)) return *quarters % 4 * 90 * kDegree;
    const auto degrees = parse_number(given);
    if (!degrees && object.rotation == 0) return std::nullopt;
    return std::fmod(degrees.value_or(object.rotation), 360) * kDegree;
}

/// All that may say what an object is, the surest first.
Strings labels_of(const TiledMap& map, const TiledObject& object) {
    Strings labels{object.type, object.name};
    if (const auto* tileset = tileset_of(map, object)) {
        const auto type = tileset->second.types.find(without_flips(object.gid) - tileset->first);
        if (type != tileset->second.types.end()) labels.push_back(type->second.substr(0, 200));
    }
    labels.emplace_back(split(object.template_file, '/').back());
    std::erase(labels, "");
    if (labels.empty()) labels.push_back(object.layer);
    return labels;
}

} // namespace

void add_markers(const TiledMap& map, Tile origin, Sketch& sketch) {
    Strings unknown;
    bool needs_other_file = false;
    for (const TiledObject& object : map.objects) {
        const Strings labels = labels_of(map, object);
        Strings words = words_in(property(object, {"color", "colour"}));
        std::optional<Marker::Kind> kind;
        for (const std::string& label : labels) {
            const Strings own = words_in(label);
            if (!kind) kind = kind_of(own);
            words.insert(words.end(), own.begin(), own.end());
        }
        // An enemy's spawn is not the player's.
        if (first_of(words, {"enemy", "enemies", "monster", "npc", "mob", "boss"}) && kind == Marker::Kind::spawn) {
            kind.reset();
        }
        const Vec2 middle = middle_of(map, object);
        const Vec2 at{middle.x / map.tile.x - origin.x, middle.y / map.tile.y - origin.y};
        if (!kind || !(std::abs(at.x) + std::abs(at.y) < 4 * kMaxMapSide)) {
            unknown.push_back(labels.front());
            continue;
        }
        const auto color = first_of(words, {"red", "blue", "green", "yellow"});
        sketch.markers.push_back({*kind, tile_at(at), angle_of(object),
                                  static_cast<KeyColor>(find_word(kKeyColorNames, color.value_or("")).value_or(0)),
                                  std::string(prop_texture(words).value_or(""))});
        const auto* tileset = tileset_of(map, object);
        needs_other_file |= !object.template_file.empty() || (tileset != nullptr && tileset->second.is_external);
    }
    if (!unknown.empty()) {
        sketch.notes.push_back(fmt::format("left out {} object{} that the game has nothing for: {}", unknown.size(),
                                           unknown.size() == 1 ? "" : "s", some_of(unknown)));
    }
    if (needs_other_file) {
        sketch.notes.emplace_back("templates and tilesets in other files were not read; if an object is a tile out of "
                                  "place, detach its template or embed its tileset");
    }
}

} // namespace halflight
