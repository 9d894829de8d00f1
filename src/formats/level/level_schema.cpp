#include "field_lists.hpp"
#include "halflight/formats/level/level_file.hpp"

#include <nlohmann/json.hpp>

// Draft 7, which is the newest that editors' TOML plug-ins have in common.

namespace halflight {
namespace {

using Json = nlohmann::ordered_json;

Json ref(std::string_view name) {
    return {{"$ref", "#/definitions/" + std::string(name)}};
}

Json any_of(std::initializer_list<Json> choices) {
    return {{"anyOf", Json(std::vector<Json>(choices))}};
}

Json words(Words names) {
    return {{"enum", std::vector<std::string>(names.begin(), names.end())}};
}

Json string_like(const char* pattern) {
    return {{"type", "string"}, {"pattern", pattern}};
}

Json number(double low, double high) {
    return {{"type", "number"}, {"minimum", low}, {"maximum", high}};
}

Json integer(int low, int high) {
    return {{"type", "integer"}, {"minimum", low}, {"maximum", high}};
}

Json list_of(const Json& item, int fewest, int most) {
    return {{"type", "array"}, {"items", item}, {"minItems", fewest}, {"maxItems", most}};
}

Json empty_table() {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
}

void add(Json& table, std::string_view name, const Json& value, bool is_required = false) {
    table["properties"][std::string(name)] = value;
    if (is_required) table["required"].push_back(name);
}

Json place_schema(bool is_tile) {
    Json table = empty_table();
    for (const char* axis : {"x", "y"}) {
        add(table, axis, is_tile ? integer(0, kMaxMapSide - 1) : number(0, kMaxMapSide), true);
    }
    return table;
}

Json color_table(Words names) {
    return any_of(
        {words(names), string_like("^( *[0-9a-fA-F]){16} *$"), list_of(ref("color"), kColorCount, kColorCount)});
}

/// What each rule allows. The value is the field's default.
struct Schema {
    static Json of(double /*value*/, Between rule) { return number(rule.low, rule.high); }
    static Json of(std::integral auto /*value*/, Between rule) {
        return integer(static_cast<int>(rule.low), static_cast<int>(rule.high));
    }
    static Json of(const auto& /*value*/, const OneOf& rule) { return words(rule.names.subspan(rule.first)); }
    static Json of(const auto& /*value*/, SpriteName /*rule*/) { return ref("texture_name"); }
    static Json of(const auto& /*value*/, TintName /*rule*/) { return color_table(kTintNames); }
    static Json of(const auto& /*value*/, FogColorName /*rule*/) { return color_table(kFogColorNames); }
    static Json of(const auto& /*value*/, Stops rule) { return list_of(place_schema(false), 0, rule.most); }
    static Json of(const auto& /*value*/, Truth /*rule*/) { return {{"type", "boolean"}}; }
    static Json of(const auto& /*value*/, ColorName /*rule*/) { return ref("color"); }
    static Json of(const auto& /*value*/, Duration rule) { return number(rule.shortest, rule.longest); }
    static Json of(const auto& /*value*/, Notes /*rule*/) { return {{"type", "string"}}; }
    static Json of(const auto& /*value*/, Voices rule) { return list_of(ref("voice"), 0, rule.most); }
    static Json of(const auto& /*value*/, PngName /*rule*/) { return {{"type", "string"}}; }
    static Json of(const auto& /*value*/, Frames rule) { return list_of(ref("frame"), 1, rule.most); }
    static Json of(const auto& /*value*/, Text rule) {
        return {{"type", "string"}, {"minLength", rule.is_required ? 1 : 0}, {"maxLength", rule.longest}};
    }
    static Json of(const auto& /*value*/, Angle rule) {
        return any_of({number(-rule.largest, rule.largest), words(kDirectionNames)});
    }
};

bool is_required(const auto& rule) {
    if constexpr (requires { rule.is_required; }) {
        return rule.is_required;
    } else {
        return false;
    }
}

/// `table` with a list of `Value`'s fields added.
template <class Value>
Json table_of(auto fields, Json table = empty_table()) {
    const Value plain{};
    fields(plain, [&]<class Rule>(std::string_view name, const auto& value, const Rule& rule) {
        add(table, name, Schema::of(value, rule), is_required(rule));
        if constexpr (std::is_same_v<Rule, OneOf>) {
            if (!rule.needs.empty()) table["dependencies"][std::string(name)] = Json::array({rule.needs});
        }
    });
    return table;
}

/// A thing is described twice: with its place in the level, and with `is` in the legend.
struct Things {
    Json level = table_of<Level>(kLevelFields);
    Json meanings = Json::array();

    template <class Value>
    void add_meaning(std::string_view name, auto fields, std::string_view texture_field = {}) {
        if (!table_of<Value>(fields).contains("required")) meanings.push_back({{"const", name}});
        Json entry = empty_table();
        add(entry, "is", {{"const", name}}, true);
        if (!texture_field.empty()) add(entry, texture_field, ref("texture_name"));
        meanings.push_back(table_of<Value>(fields, std::move(entry)));
    }

    Things() {
        const auto no_fields = [](const auto& /*value*/, auto /*field*/) {};
        add_meaning<Pose>("floor", no_fields);
        add_meaning<Pose>("wall", no_fields, "kind");
        add_meaning<Pose>("spawn", kSpawnFields);
        add_meaning<Pose>("exit", no_fields);
        add(level, "spawn", table_of<Pose>(kSpawnFields, place_schema(false)));
        add(level, "exit", place_schema(false));
        Kinds::each([this]<class Kind>(Kind /*kind*/) {
            using Thing = typename Kind::Thing;
            const auto fields = [](const Thing& thing, auto field) { Thing::fields(thing, field); };
            const Json place = place_schema(Kind::fills_tile());
            add(level, Kind::kListName, list_of(table_of<Thing>(fields, place), 0, kMaxThings));
            this->add_meaning<Thing>(Kind::kName, fields, Kind::kHangsOnWall ? "wall" : "");
        });
    }
};

Json named_entries(const Json& entry, int most) {
    return {{"type", "object"}, {"additionalProperties", entry}, {"maxProperties", most}};
}

/// Those of kLevelParts and kCampaignParts, and what the rules refer to.
Json definitions(const Json& meanings) {
    std::vector<std::string_view> builtin;
    for (const Sprite& sprite : builtin_sprites()) builtin.emplace_back(sprite.name);
    const Json any_string{{"type", "string"}};
    Json legend = named_entries({{"anyOf", meanings}}, kMostLegendEntries);
    legend["propertyNames"] = {{"minLength", 1}, {"maxLength", 1}};
    return {
        {"format", {{"const", kLevelFormat}}},
        {"map", any_string},
        {"legend", legend},
        {"wall", ref("texture_name")},
        {"fog", table_of<Fog>(kFogFields)},
        {"music", table_of<Music>(kMusicFields)},
        {"textures", named_entries(any_of({ref("frame"), table_of<Animation>(kAnimationFields)}), kMostTextures)},
        {"levels", list_of(any_string, 1, kMaxCampaignLevels)},
        {"voice", table_of<Voice>(kVoiceFields)},
        {"frame", any_of({string_like(R"(^[\s.0-9a-fA-F]+$|\.[pP][nN][gG]$)"), table_of<SheetCell>(kSheetCellFields)})},
        {"texture_name", any_of({words(builtin), any_string})},
        {"color", any_of({integer(0, kColorCount - 1), words(kColorNames), string_like("^[0-9a-fA-F]$")})},
    };
}

Json with_parts(Json table, Words parts) {
    for (const std::string_view part : parts) {
        add(table, part, ref(part), part == "format" || part == "map" || part == "levels");
    }
    return table;
}

} // namespace

std::string level_schema() {
    const Things things;
    const Json schema{
        {"$schema", "http://json-schema.org/draft-07/schema#"},
        {"title", "A Halflight level or campaign"},
        {"anyOf", Json::array({with_parts(things.level, kLevelParts),
                               with_parts(table_of<CampaignFile>(kCampaignFields), kCampaignParts)})},
        {"definitions", definitions(things.meanings)},
    };
    return schema.dump(1) + '\n';
}

} // namespace halflight
