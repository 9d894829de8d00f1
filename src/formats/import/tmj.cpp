#include "halflight/base/text.hpp"
#include "tiled.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

// Never copied or printed whole: both recurse, and a file may nest without limit.
using TiledJson = nlohmann::json;

/// Null if it is missing. Throws if it is there, but of another type.
const TiledJson* member(const TiledJson& node, const char* name, bool (TiledJson::*has_type)() const,
                        std::string_view type) {
    const auto found = node.find(name);
    if (found == node.end() || found->is_null()) return nullptr;
    if (!((*found).*has_type)()) throw UserError(fmt::format("\"{}\" must be {}", name, type));
    return &*found;
}

std::string text_of(const TiledJson& node, const char* name, std::string_view fallback = {}) {
    const TiledJson* text = member(node, name, &TiledJson::is_string, "a string");
    return text == nullptr ? std::string(fallback) : text->get<std::string>();
}

double number_of(const TiledJson& node, const char* name, double fallback = 0) {
    const TiledJson* number = member(node, name, &TiledJson::is_number, "a number");
    return number == nullptr ? fallback : number->get<double>();
}

bool truth_of(const TiledJson& node, const char* name, bool fallback) {
    const TiledJson* truth = member(node, name, &TiledJson::is_boolean, "true or false");
    return truth == nullptr ? fallback : truth->get<bool>();
}

const TiledJson::array_t& list_of(const TiledJson& node, const char* name) {
    static const TiledJson::array_t none;
    const TiledJson* list = member(node, name, &TiledJson::is_array, "an array");
    return list == nullptr ? none : list->get_ref<const TiledJson::array_t&>();
}

Gid as_gid(double number) {
    if (number >= 0 && number <= UINT32_MAX) return static_cast<Gid>(number);
    throw UserError(fmt::format("a tile must be a whole number from 0 to {}", UINT32_MAX));
}

std::string type_of(const TiledJson& node) {
    return text_of(node, "type", text_of(node, "class"));
}

/// Before Tiled 1.2, some lists were objects.
bool has_list(const TiledJson& node, const char* name) {
    return node.contains(name) && node[name].is_array();
}

void read_tile_layer(const TiledJson& node, const TiledSetting& setting, TiledMap& map) {
    const auto gids_of = [&](const TiledJson& holder, std::size_t tiles) {
        if (!has_list(holder, "data")) {
            return decode_tiles(text_of(holder, "data"), "base64", text_of(node, "compression"), tiles);
        }
        std::vector<Gid> gids;
        for (const TiledJson& gid : holder["data"]) gids.push_back(as_gid(gid.is_number() ? gid.get<double>() : -1));
        return gids;
    };
    map.add_layer(setting, node, list_of(node, "chunks"), node, number_of, gids_of);
}

TiledObject read_object(const TiledJson& node, const TiledSetting& setting) {
    TiledObject object{.name = text_of(node, "name"),
                       .type = type_of(node),
                       .template_file = text_of(node, "template"),
                       .layer = setting.name,
                       .at = setting.offset + Vec2{number_of(node, "x"), number_of(node, "y")},
                       .size = {number_of(node, "width"), number_of(node, "height")},
                       .rotation = number_of(node, "rotation"),
                       .gid = as_gid(number_of(node, "gid"))};
    const auto keep = [&](const std::string& name, const TiledJson& value) {
        if (value.is_string()) object.properties[lower_case(name)] = value.get<std::string>();
        if (value.is_number()) object.properties[lower_case(name)] = fmt::to_string(value.get<double>());
    };
    if (has_list(node, "properties")) {
        for (const TiledJson& property : node["properties"]) {
            if (property.contains("value")) keep(text_of(property, "name"), property["value"]);
        }
    } else if (const TiledJson* old = member(node, "properties", &TiledJson::is_object, "an array")) {
        for (const auto& property : old->items()) keep(property.key(), property.value());
    }
    return object;
}

void read_layers(const TiledJson& parent, const TiledSetting& around, TiledMap& map) {
    for (const TiledJson& node : list_of(parent, "layers")) {
        const std::string kind = text_of(node, "type", "tilelayer");
        const TiledSetting setting =
            around.child(text_of(node, "name"), {number_of(node, "offsetx"), number_of(node, "offsety")},
                         truth_of(node, "visible", true));
        if (kind == "tilelayer") read_tile_layer(node, setting, map);
        if (kind == "group") read_layers(node, setting, map);
        if (kind == "imagelayer") map.image_layers.push_back(setting.name);
        for (const TiledJson& object : list_of(node, "objects")) map.objects.push_back(read_object(object, setting));
    }
}

TiledJson parse(std::string_view text) {
    try {
        return TiledJson::parse(text);
    } catch (const TiledJson::exception& error) {
        const std::string_view what = error.what();
        constexpr std::size_t kLongest = 200; // It quotes the token, which may be most of the file.
        throw UserError("not valid JSON: " + printable(what.substr(what.find(' ') + 1, kLongest)));
    }
}

} // namespace

Sketch read_tmj(std::string_view text) {
    const TiledJson root = parse(text);
    if (!root.contains("layers")) throw UserError("this JSON has no \"layers\", so it is not a Tiled map");
    TiledMap map(text_of(root, "orientation", "orthogonal"), truth_of(root, "infinite", false),
                 number_of(root, "width"), number_of(root, "height"),
                 {number_of(root, "tilewidth"), number_of(root, "tileheight")});
    for (const TiledJson& node : list_of(root, "tilesets")) {
        TiledTileset& tileset = map.tilesets[as_gid(number_of(node, "firstgid"))];
        tileset = {text_of(node, "objectalignment"), node.contains("source"), {}};
        if (!has_list(node, "tiles")) continue;
        for (const TiledJson& tile : node["tiles"]) tileset.types[as_gid(number_of(tile, "id"))] = type_of(tile);
    }
    read_layers(root, {}, map);
    return map.sketch();
}

} // namespace halflight
