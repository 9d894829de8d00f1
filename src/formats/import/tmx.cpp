#include "halflight/base/text.hpp"
#include "tiled.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

namespace halflight {
namespace {

using Node = pugi::xml_node;

std::string text_of(Node node, const char* name) {
    return node.attribute(name).value();
}

double number_of(const Node& node, const char* name, double fallback = 0) {
    if (node.attribute(name).empty()) return fallback;
    const auto number = parse_number(trim(node.attribute(name).value()));
    if (number) return *number;
    throw UserError(fmt::format("{} of <{}> must be a number, not {}", name, printable(node.name()),
                                in_quotes(text_of(node, name))));
}

std::string type_of(Node node) {
    return text_of(node, node.attribute("type").empty() ? "class" : "type");
}

void read_tile_layer(Node node, const TiledSetting& setting, TiledMap& map) {
    const Node data = node.child("data");
    const auto gids_of = [&](Node holder, std::size_t tiles) {
        if (!data.attribute("encoding").empty()) {
            return decode_tiles(holder.child_value(), text_of(data, "encoding"), text_of(data, "compression"), tiles);
        }
        std::vector<Gid> gids;
        for (const Node tile : holder.children("tile")) gids.push_back(tile.attribute("gid").as_uint());
        return gids;
    };
    map.add_layer(setting, node, data.children("chunk"), data, number_of, gids_of);
}

TiledObject read_object(Node node, const TiledSetting& setting) {
    TiledObject object{.name = text_of(node, "name"),
                       .type = type_of(node),
                       .template_file = text_of(node, "template"),
                       .layer = setting.name,
                       .at = setting.offset + Vec2{number_of(node, "x"), number_of(node, "y")},
                       .size = {number_of(node, "width"), number_of(node, "height")},
                       .rotation = number_of(node, "rotation"),
                       .gid = node.attribute("gid").as_uint()};
    for (const Node property : node.child("properties").children("property")) {
        object.properties[lower_case(text_of(property, "name"))] = text_of(property, "value");
    }
    return object;
}

void read_layers(Node parent, const TiledSetting& around, TiledMap& map) {
    for (const Node node : parent.children()) {
        const std::string_view kind = node.name();
        const TiledSetting setting =
            around.child(text_of(node, "name"), {number_of(node, "offsetx"), number_of(node, "offsety")},
                         node.attribute("visible").as_bool(true));
        if (kind == "layer") read_tile_layer(node, setting, map);
        if (kind == "group") read_layers(node, setting, map);
        if (kind == "imagelayer") map.image_layers.push_back(setting.name);
        if (kind != "objectgroup") continue;
        for (const Node object : node.children("object")) map.objects.push_back(read_object(object, setting));
    }
}

} // namespace

Sketch read_tmx(std::string_view text) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        throw UserError(fmt::format("line {}: not valid XML: {}",
                                    1 + std::ranges::count(text.substr(0, result.offset), '\n'), result.description()));
    }
    const Node root = document.document_element();
    if (std::string_view(root.name()) != "map") {
        throw UserError(fmt::format("this XML holds {}, not a Tiled map", in_quotes(root.name())));
    }
    TiledMap map(root.attribute("orientation").as_string("orthogonal"), root.attribute("infinite").as_bool(),
                 number_of(root, "width"), number_of(root, "height"),
                 {number_of(root, "tilewidth"), number_of(root, "tileheight")});
    for (const Node node : root.children("tileset")) {
        TiledTileset& tileset = map.tilesets[node.attribute("firstgid").as_uint()];
        tileset = {text_of(node, "objectalignment"), !node.attribute("source").empty(), {}};
        for (const Node tile : node.children("tile")) tileset.types[tile.attribute("id").as_uint()] = type_of(tile);
    }
    read_layers(root, {}, map);
    return map.sketch();
}

} // namespace halflight
