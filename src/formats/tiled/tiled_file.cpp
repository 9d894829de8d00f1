#include "tiled_file.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

constexpr const char* kOffsetKey = "@";

// Never copied or printed whole: both recurse, and a file may nest without limit.
using TiledJson = nlohmann::json;

std::string text_in(const TiledJson& value) {
    return value.is_string() ? value.get<std::string>() : value.is_primitive() ? value.dump() : "?";
}

void add_json(Xml into, const std::string& key, const TiledJson& value, int depth) {
    constexpr int kDeepestJson = 100;
    if (depth > kDeepestJson) throw UserError("groups nest deeper than the limit");
    const auto add_child = [&](Xml parent, const std::string& tag, const TiledJson& object) {
        const Xml child = parent.append_child(tag.c_str());
        if (!object.is_object()) return;
        for (const auto& member : object.items()) add_json(child, member.key(), member.value(), depth + 1);
    };
    std::string list;
    if (key == "data") {
        for (const TiledJson& gid : value) list += (list.empty() ? "" : ",") + text_in(gid);
        into.text() = list.c_str();
    } else if (value.is_primitive()) {
        if (!value.is_null()) into.append_attribute(key.c_str()) = text_in(value).c_str();
    } else if (key == "polygon" || key == "polyline") {
        for (const TiledJson& point : value) {
            list += point.contains("x") && point.contains("y") ? text_in(point["x"]) + ',' + text_in(point["y"]) + ' '
                                                               : "? ";
        }
        into.append_child(key.c_str()).append_attribute("points") = list.c_str();
    } else if (key == "value" && value.is_array()) {
        for (const TiledJson& item : value) add_child(into, "item", item);
    } else if (key == "properties" || key == "value") {
        // The members of a class are an object, and so were all properties before Tiled 1.2.
        Xml properties = into.append_child("properties");
        for (const auto& item : value.items()) {
            if (value.is_array()) {
                add_child(properties, "property", item.value());
                continue;
            }
            if (item.key() == kOffsetKey) continue;
            Xml property = properties.append_child("property");
            property.append_attribute("name") = item.key().c_str();
            add_json(property, "value", item.value(), depth + 1);
        }
    } else if (value.is_object()) {
        add_child(into, key, value);
    } else {
        // A list is named for its items, as "objects" is, but each layer says what kind it is.
        for (const TiledJson& item : value) {
            const std::string type = key == "layers" && item.contains("type") ? text_in(item["type"]) : "tilelayer";
            add_child(into, type == "tilelayer" ? key.substr(0, key.size() - 1) : type, item);
        }
    }
}

/// Unlike `trim`, it does not look at the far end, which would be done again for every object.
bool is_key_next(std::string_view json) {
    return json.substr(std::min(json.find_first_not_of(" \t\r\n"), json.size())).starts_with('"');
}

/// The parser keeps no places, so each object is given its own as a member.
std::string with_offsets(std::string_view json) {
    std::string marked;
    bool is_in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        marked += json[i];
        if (json[i] == '\\' && i + 1 < json.size()) {
            marked += json[++i];
        } else if (json[i] == '"') {
            is_in_string = !is_in_string;
        } else if (json[i] == '{' && !is_in_string && is_key_next(json.substr(i + 1))) {
            marked += fmt::format("\"{}\":{},", kOffsetKey, i + 1);
        }
    }
    return marked;
}

TiledJson parse_json(std::string_view text) try {
    TiledJson json = TiledJson::parse(with_offsets(text), nullptr, false);
    if (json.is_discarded()) return TiledJson::parse(text); // So that its message has the file's own places.
    return json;
} catch (const TiledJson::exception& error) {
    const std::string_view what = error.what();
    constexpr std::size_t kLongest = 200; // It quotes the token, which may be most of the file.
    throw UserError("not valid JSON: " + printable(what.substr(what.find(' ') + 1, kLongest)));
}

/// Of a property, or of an item of a list. Tiled writes a text of several lines inside the element.
std::string value_of(Xml node) {
    return node.attribute("value").as_string(node.child_value());
}

} // namespace

bool is_tiled_map(std::string_view text) {
    const std::string_view start = trim(without_byte_order_mark(text));
    // An array in C starts with a brace too, but no key follows that.
    return start.starts_with('<') || (start.starts_with('{') && is_key_next(start.substr(1)));
}

TiledFile::TiledFile(std::string_view text) {
    text = without_byte_order_mark(text);
    for (std::size_t i = 0; (i = text.find('\n', i)) != std::string_view::npos;) {
        line_starts_.push_back(static_cast<std::ptrdiff_t>(++i));
    }
    if (trim(text).starts_with('{')) {
        const TiledJson json = parse_json(text);
        const Xml top = document_.append_child(json.contains("layers") ? "map" : "JSON with no layers");
        for (const auto& member : json.items()) add_json(top, member.key(), member.value(), 0);
        return;
    }
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        throw MapError(place_at(result.offset), fmt::format("not valid XML: {}", result.description()));
    }
}

TextPlace TiledFile::place_of(Xml node) const {
    const std::ptrdiff_t offset = node.attribute(kOffsetKey).as_llong(node.offset_debug());
    // One that was added after reading stands where its parent does.
    return offset < 0 && !node.parent().empty() ? place_of(node.parent()) : place_at(offset);
}

TextPlace TiledFile::place_at(std::ptrdiff_t offset) const {
    if (offset < 0) return {};
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return {static_cast<int>(next - line_starts_.begin()), std::max(1, static_cast<int>(offset - *std::prev(next)))};
}

double number_of(pugi::xml_attribute attribute, double fallback) {
    constexpr double kLargest = 1 << 24;
    return attribute.empty() ? fallback
                             : require_number(attribute.name(), trim(attribute.value()), -kLargest, kLargest);
}

std::string class_of(Xml node) {
    return node.attribute(node.attribute("class").empty() ? "type" : "class").value();
}

void add_properties(Xml node, Settings& settings, const std::string& prefix) {
    constexpr std::size_t kLongestName = 64;
    for (const Xml property : node.child("properties").children("property")) {
        const std::string name = prefix + lower_case(trim(property.attribute("name").value()));
        std::string value = value_of(property);
        for (const Xml item : property.children("item")) value += (value.empty() ? "" : ", ") + value_of(item);
        if (name.size() > kLongestName) continue;
        if (!trim(value).empty() && value != "#00000000") settings.try_emplace(name, value);
        add_properties(property, settings, name + '.');
    }
}

} // namespace halflight
