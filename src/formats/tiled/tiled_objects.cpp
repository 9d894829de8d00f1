#include "../level/field_lists.hpp"
#include "../level/things.hpp"
#include "halflight/base/text.hpp"
#include "tiled_map.hpp"

#include <fmt/format.h>

#include <numbers>
#include <set>

namespace halflight {
namespace {

using Strings = std::vector<std::string>;
constexpr double kDegree = std::numbers::pi / 180;

/// "RedKeys_2" has the words red and keys.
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

/// The first of the `wanted`, which have spaces between them, that is one of the words or their singular.
std::string first_of(const Strings& words, std::string_view wanted) {
    for (const std::string_view one : split(wanted, ' ')) {
        const auto matches = [&](const std::string& word) { return word == one || word == std::string(one) + 's'; };
        if (std::ranges::any_of(words, matches)) return std::string(one);
    }
    return {};
}

constexpr std::string_view kPropWords = "barrel crate column plant statue urn crystal brazier fountain";

/// For a map that was not made for this game.
std::string_view guess_kind(const Strings& words) {
    const auto has = [&](std::string_view wanted) { return !first_of(words, wanted).empty(); };
    if (has("key")) return Keys::kName;
    if (has("exit goal finish end")) return "exit";
    if (has("spawn spawnpoint player start playerstart")) {
        return has("enemy enemies monster npc mob boss") ? "" : "spawn";
    }
    if (has("door")) return Doors::kName;
    if (has("lamp light torch lantern")) return Lamps::kName;
    return has(kPropWords) || has("prop sprite") ? Props::kName : "";
}

/// The kind that a class names. Null if it names none.
const ThingReader* reader_for(const std::string& type) {
    const std::string kind = find_word(kCreatureKindNames, type) ? std::string(Creatures::kName)
                             : lower_case(type) == "lever"       ? std::string(Switches::kName) // As the game calls it.
                                                                 : lower_case(type);
    const auto reader = std::ranges::find(thing_readers(), kind, &ThingReader::name);
    return reader == thing_readers().end() ? nullptr : &*reader;
}

/// A point that has snapped to the grid means the tile whose corner it is on.
Vec2 off_the_corner(Vec2 point) {
    const Vec2 middle = centre(tile_at(point));
    return point + Vec2{0.5, 0.5} == middle ? middle : point;
}

/// An object, with what its template and its tile give it.
struct TiledObject {
    TiledObject(TiledMap& map, const TiledLayer& layer, Xml own)
        : node(own), template_file(own.attribute("template").value()) {
        const Xml root = template_file.empty() ? Xml() : map.assets.open(template_file);
        model = root.child("object");
        const Gid gid = unflipped(attribute("gid").as_uint());
        const bool has_own_tile = !own.attribute("gid").empty();
        tile = map.assets.tile_in(has_own_tile ? map.file.root() : root, has_own_tile ? "" : template_file, gid);
        for (const Xml source : {own, model, tile.node()}) {
            if (type.empty()) type = trim(class_of(source));
            add_properties(source, settings);
        }
        const Vec2 turned = heading(number_of(attribute("rotation")) * kDegree);
        const Vec2 at = layer.offset + Vec2{number_of(own.attribute("x")), number_of(own.attribute("y"))};
        for (const Vec2 point : points(map, gid != 0)) {
            const Vec2 pixel = at + turned * point.x + Vec2{-turned.y, turned.x} * point.y;
            outline.push_back({pixel.x / map.tile_size.x - map.origin.x, pixel.y / map.tile_size.y - map.origin.y});
            box = (outline.size() == 1 ? Box::around(outline[0], 0) : box).joined(Box::around(outline.back(), 0));
        }
    }

    pugi::xml_attribute attribute(const char* name) const {
        return (node.attribute(name).empty() ? model : node).attribute(name);
    }
    Xml child(const char* tag) const { return (node.child(tag).empty() ? model : node).child(tag); }
    bool has_points() const { return !child("polygon").empty() || !child("polyline").empty(); }

    /// In pixels from its place, which is a shape's top left corner. A tile's is its bottom left one, unless its
    /// tileset says otherwise.
    std::vector<Vec2> points(const TiledMap& map, bool is_tile) const {
        std::vector<Vec2> all;
        for (const std::string_view pair :
             split(child(child("polygon").empty() ? "polyline" : "polygon").attribute("points").value(), ' ')) {
            const std::vector<std::string_view> parts = split(pair, ',');
            if (!trim(pair).empty()) {
                all.push_back({require_number("a point's x", parts.front(), -1e7, 1e7),
                               require_number("a point's y", parts.back(), -1e7, 1e7)});
            }
        }
        if (!all.empty()) return all;
        const Vec2 usual = is_tile ? map.tile_size : Vec2{};
        const Vec2 size{number_of(attribute("width"), usual.x), number_of(attribute("height"), usual.y)};
        std::string_view anchor = tile.set == nullptr ? "" : tile.set->node.attribute("objectalignment").value();
        if (anchor.empty() || anchor == "unspecified") anchor = is_tile ? "bottomleft" : "topleft";
        const Vec2 low{size.x * (anchor.ends_with("left")    ? 0
                                 : anchor.ends_with("right") ? -1
                                                             : -0.5),
                       size.y * (anchor.starts_with("top")      ? 0
                                 : anchor.starts_with("bottom") ? -1
                                                                : -0.5)};
        return {low, low + Vec2{size.x, 0}, low + size, low + Vec2{0, size.y}};
    }

    /// By the even-odd rule.
    bool contains(Vec2 place) const {
        bool is_inside = false;
        for (Vec2 from = outline.back(); const Vec2 to : outline) {
            const bool crosses = (from.y >= place.y) != (to.y >= place.y);
            if (crosses && place.x <= from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y)) {
                is_inside = !is_inside;
            }
            from = to;
        }
        return is_inside;
    }

    Xml node;
    std::string template_file;
    Xml model;
    TilesetTile tile;
    std::string type;
    Settings settings;
    std::vector<Vec2> outline; ///< In tiles.
    Box box;
};

class ObjectReader {
public:
    explicit ObjectReader(TiledMap& map) : map_(map) {}

    std::vector<Tile> read() {
        for (const TiledLayer& layer : map_.layers) {
            for (const Xml node : layer.node.children("object")) {
                by_id_.try_emplace(node.attribute("id").value(), &layer, node);
                Settings own;
                add_properties(node, own);
                if (own.contains("path")) paths_.insert(own["path"]);
            }
        }
        for (TiledLayer& layer : map_.layers) {
            if (layer.is_visible) lift_things(layer);
            const std::size_t solid_before = solid_.size();
            for (const Xml node : layer.node.children("object")) read(layer, object_at(layer, node));
            if (layer.tiles.empty() && solid_.size() == solid_before) layer.is_wall = false; // Such as "Wall lights".
        }
        if (!unknown_.empty()) {
            std::vector<std::string_view> classes(kCreatureKindNames.begin(), kCreatureKindNames.end());
            for (const ThingReader& reader : thing_readers()) classes.push_back(reader.name);
            const auto meant = likely_word(unknown_.front(), classes);
            const std::string text = fmt::format("left out {} that the game has nothing for: {}",
                                                 counted(count(unknown_), "object"), some_of(unknown_));
            map_.sketch.warnings.push_back(
                {Severity::warning, first_unknown_,
                 meant ? fmt::format("{}; did you mean the class {}?", text, in_quotes(*meant)) : text});
        }
        return std::move(solid_);
    }

private:
    /// A small file could otherwise ask for one large template or shape many thousand times.
    void spend(double work) {
        constexpr double kMostWork = 1e8;
        if ((work_ += work) > kMostWork) throw UserError("the map's objects are too many or too large together");
    }

    /// A painted tile whose class is a kind of thing becomes a point object. It stays painted only as a thing's wall.
    void lift_things(TiledLayer& layer) {
        const bool may_be_walls = layer.is_wall || std::ranges::none_of(map_.layers, &TiledLayer::is_wall);
        std::erase_if(layer.tiles, [&](const auto& painted) {
            const auto [tile, gid] = painted;
            const Xml node = map_.assets.tile_in(map_.file.root(), {}, gid).node();
            const auto [known, is_new] = tile_kinds_.try_emplace(node);
            if (is_new) known->second = reader_for(std::string(trim(class_of(node))));
            const ThingReader* reader = known->second;
            if (reader == nullptr) return false;
            spend(500);
            Xml object = layer.node.append_child("object");
            object.append_attribute("gid") = gid;
            object.append_attribute("x") = centre(tile).x * map_.tile_size.x - layer.offset.x;
            object.append_attribute("y") = centre(tile).y * map_.tile_size.y - layer.offset.y;
            object.append_attribute("width") = 0;
            object.append_attribute("height") = 0;
            return !reader->hangs_on_wall || !may_be_walls;
        });
    }

    TiledObject object_at(const TiledLayer& layer, Xml node) {
        TiledObject object(map_, layer, node);
        spend(500 + 20 * count(object.outline) + count(object.type));
        for (const auto& [name, value] : object.settings) spend(100 + count(value));
        return object;
    }

    /// Those whose middles are inside it. A line, or a shape too thin for that, covers the tiles that it runs through.
    std::vector<Tile> tiles_under(const TiledObject& object) {
        const Grid<TileNumber>& tiles = map_.sketch.tiles;
        const Vec2 size = object.box.high - object.box.low;
        const bool is_line = !object.child("polyline").empty();
        const Box area = object.box.shared_with({{}, {tiles.width() - 0.5, tiles.height() - 0.5}});
        std::vector<Tile> under;
        for (int y = tile_at(area.low).y; y <= tile_at(area.high).y && !is_line; ++y) {
            spend(std::max(0.0, area.high.x - area.low.x + 1) * count(object.outline));
            for (int x = tile_at(area.low).x; x <= tile_at(area.high).x; ++x) {
                if (object.contains(centre({x, y}))) under.push_back({x, y});
            }
        }
        if (!under.empty()) return under;
        const Vec2 reach =
            size.x > size.y ? Vec2{std::max(0.0, size.x / 2 - 0.5), 0} : Vec2{0, std::max(0.0, size.y / 2 - 0.5)};
        const std::vector<Vec2> line =
            is_line ? object.outline : std::vector{object.box.middle() - reach, object.box.middle() + reach};
        for (int i = 1; i < count(line); ++i) {
            const double steps = 1 + 4 * distance(line[i - 1], line[i]);
            spend(10 * steps);
            for (int step = 0; step <= steps; ++step) {
                const Tile tile = tile_at(line[i - 1] + (line[i] - line[i - 1]) * (step / std::floor(steps)));
                if (tiles.contains(tile) && (under.empty() || under.back() != tile)) under.push_back(tile);
            }
        }
        return under;
    }

    void read(const TiledLayer& layer, TiledObject object) {
        // Its class decides. Only one without a class is known by its name, its template's or its layer's.
        std::string label = object.type;
        for (const std::string_view name :
             {std::string_view(object.attribute("name").value()), split(object.template_file, '/').back()}) {
            if (label.empty()) label = name.substr(0, 200);
        }
        const ThingReader* reader = reader_for(object.type);
        const bool is_guess = reader == nullptr;
        if (is_guess && object.box.low != object.box.high &&
            (layer.is_wall ? guess_kind(words_in(label)).empty() : find_word(kSolidClasses, object.type).has_value())) {
            std::ranges::copy(tiles_under(object), std::back_inserter(solid_));
            return;
        }
        if (!layer.is_visible || !object.attribute("visible").as_bool(true)) return;
        if (is_guess && (!object.child("text").empty() || paths_.contains(object.node.attribute("id").value()))) return;
        if (is_guess) reader = reader_for(std::string(guess_kind(words_in(label.empty() ? layer.name : label))));
        if (reader == nullptr) {
            if (unknown_.empty()) first_unknown_ = map_.file.place_of(object.node);
            unknown_.push_back(label.empty() ? layer.name.substr(0, 200) : label);
            return;
        }
        Marker marker{reader->name, object.box.middle(), {}, is_guess, {}, map_.file.place_of(object.node)};
        if (const auto id = object.node.attribute("id").as_uint(); id > 0) {
            marker.label = fmt::format("object {}: ", id);
        }
        if (object.box.low == object.box.high) marker.at = off_the_corner(marker.at);
        fill_in(object, *reader, is_guess);
        if (std::ranges::count(reader->fields, "path") > 0) add_path(object, marker);
        drop_unknown(map_, object.node, reader->fields, object.settings);
        marker.settings = std::move(object.settings);

        const std::vector<Tile> under = reader->fills_tile ? tiles_under(object) : std::vector<Tile>();
        if (under.empty()) map_.sketch.markers.push_back(marker);
        for (const Tile tile : under) {
            spend(500 + 1000 * count(marker.settings));
            marker.at = centre(tile);
            map_.sketch.markers.push_back(marker);
        }
    }

    /// What its properties leave unsaid may be in its picture, its rotation or a word of its class or name.
    void fill_in(TiledObject& object, const ThingReader& reader, bool is_guess) {
        Settings& settings = object.settings;
        const auto offer = [&](const char* field, const std::string& value) {
            if (!value.empty()) settings.try_emplace(field, value);
        };
        for (const auto& [other, field] : {std::pair{"colour", "color"}, {"facing", "angle"}, {"direction", "angle"}}) {
            if (auto setting = settings.extract(other)) offer(field, setting.mapped());
        }
        name_colors(reader.name, settings);
        const Strings words =
            words_in(fmt::format("{:.60} {:.60} {:.60}", object.type, object.attribute("name").value(),
                                 split(object.template_file, '/').back()));
        if (reader.name == Keys::kName || reader.name == Doors::kName) {
            offer("color", first_of(words, "red blue green yellow"));
        }
        if (reader.name == Doors::kName) offer("color", "red");
        if (reader.name == Creatures::kName) {
            offer("kind", find_word(kCreatureKindNames, object.type) ? object.type
                                                                     : first_of(words, "hunter moth statue snuffer"));
        } else if (std::ranges::count(reader.fields, "kind") > 0 && !settings.contains("kind")) {
            offer("kind", map_.assets.texture_for(object.tile));
            if (reader.name == Props::kName) offer("kind", first_of(words, kPropWords));
            if (reader.name == Lamps::kName && is_guess) offer("kind", "lantern");
        }
        if (reader.name != "spawn") return;
        // Angles are in degrees, as everywhere in Tiled.
        if (number_of(object.attribute("rotation")) != 0) offer("angle", object.attribute("rotation").value());
        if (!settings.contains("angle")) return;
        std::string& angle = settings["angle"];
        constexpr std::array<std::string_view, 4> kSides{"right", "down", "left", "up"};
        const auto degrees = parse_number(trim(angle));
        if (degrees && std::abs(*degrees) < 6.3 && *degrees != std::round(*degrees)) {
            map_.sketch.warnings.push_back(
                {Severity::warning, map_.file.place_of(object.node),
                 fmt::format("in Tiled an angle is in degrees, but {} looks like radians", *degrees)});
        }
        if (degrees) angle = fmt::to_string(std::fmod(*degrees, 360) * kDegree);
        if (const auto side = find_word(kSides, angle)) angle = kDirectionNames[std::size_t{2} * *side];
    }

    /// It is drawn as a line that starts at its place, or its property `path` refers to one.
    void add_path(TiledObject& object, Marker& marker) {
        const auto id = object.settings.extract("path");
        if (id && id.mapped() != "0") {
            const auto line = by_id_.find(id.mapped());
            if (line == by_id_.end()) {
                throw MapError(marker.place,
                               marker.label + "its path must refer to another object, such as a polyline");
            }
            const TiledObject other = object_at(*line->second.first, line->second.second);
            marker.path = other.has_points() ? other.outline : std::vector{other.box.middle()};
        } else if (object.has_points()) {
            marker.at = off_the_corner(object.outline.front());
            marker.path.assign(object.outline.begin() + 1, object.outline.end());
        }
        std::ranges::transform(marker.path, marker.path.begin(), off_the_corner);
    }

    static constexpr std::array<std::string_view, 3> kSolidClasses{"wall", "collision", "solid"};

    TiledMap& map_;
    std::map<std::string, std::pair<const TiledLayer*, Xml>> by_id_;
    std::map<Xml, const ThingReader*> tile_kinds_; ///< Millions of tiles may share one long class.
    std::vector<Tile> solid_;
    std::set<std::string> paths_; ///< The ids of the objects that others refer to as their paths.
    Strings unknown_;
    TextPlace first_unknown_;
    double work_ = 0;
};

} // namespace

std::vector<Tile> read_objects(TiledMap& map) {
    return ObjectReader(map).read();
}

} // namespace halflight
