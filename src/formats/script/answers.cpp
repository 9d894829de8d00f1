#include "halflight/formats/script/answers.hpp"

#include "halflight/base/text.hpp"
#include "halflight/world/collision.hpp"

#include <nlohmann/json.hpp>

namespace halflight {
namespace {

using AnswerJson = nlohmann::ordered_json;

/// Of a place, a list or anything that JSON has.
template <class Value>
AnswerJson plain_answer(const Value& value) {
    if constexpr (requires { value.x; }) {
        return {{"x", value.x}, {"y", value.y}};
    } else if constexpr (std::is_same_v<Value, std::vector<Vec2>>) {
        AnswerJson list = AnswerJson::array();
        for (const Vec2 place : value) list.push_back(plain_answer(place));
        return list;
    } else {
        return value;
    }
}

template <class Value, class Rule>
AnswerJson field_answer(const Level& level, const Value& value, const Rule& rule) {
    if constexpr (requires { value.has_value(); }) {
        return value ? field_answer(level, *value, rule) : AnswerJson();
    } else if constexpr (std::is_same_v<Rule, OneOf>) {
        return name_of(value, rule.names);
    } else if constexpr (std::is_same_v<Rule, SpriteName>) {
        return level.sprites[value].name;
    } else if constexpr (std::is_same_v<Rule, TintName>) {
        const auto* const named = std::ranges::find(kTints, value);
        return named == kTints.end() ? AnswerJson(value) : AnswerJson(kTintNames[named - kTints.begin()]);
    } else {
        return plain_answer(value);
    }
}

template <class Kind>
AnswerJson kind_answer(const World& world, const auto& things) {
    AnswerJson list = AnswerJson::array();
    for (const typename Kind::Thing& thing : things) {
        AnswerJson& json = list.emplace_back(plain_answer(thing.*Kind::kPlace));
        Kind::Thing::fields(thing, [&](std::string_view name, const auto& value, const auto& rule) {
            json[std::string(name)] = field_answer(world.level(), value, rule);
        });
    }
    // A part of the state that is a list has an item for each thing.
    Kind::State::fields(world, [&]<class Part>(const char* name, const Part& part) {
        if constexpr (requires { part.size(); }) {
            for (std::size_t i = 0; i < std::min(part.size(), list.size()); ++i) {
                list[i][name] = plain_answer<typename Part::value_type>(part[i]);
            }
        }
    });
    return list;
}

} // namespace

std::string map_json(const World& world) {
    const Level& level = world.level();
    std::vector<std::string> rows(level.walls.height());
    level.walls.each_place([&](Tile tile) {
        const char shut = level.is_wall(tile) ? '#' : '+';
        const char open = !can_stand(world, {}, centre(tile)) ? 'o' : '.';
        rows[tile.y] += is_solid(world, tile) ? shut : open;
    });
    return AnswerJson(rows).dump();
}

std::string things_json(const World& world) {
    AnswerJson json{{"exit", plain_answer(world.level().exit)}};
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        if constexpr (std::is_same_v<Kind, Keys>) {
            json[std::string(Kind::kListName)] = kind_answer<Kind>(world, world.stage->keys); // Those in props too.
        } else {
            json[std::string(Kind::kListName)] = kind_answer<Kind>(world, Kind::in(world.level()));
        }
    });
    return json.dump();
}

std::string frame_json(const Pixels& pixels) {
    std::string json(pixels.size() + 2, '"');
    // Arithmetic rather than a table, so that the compiler does many pixels at a time.
    std::ranges::transform(pixels, json.begin() + 1,
                           [](Color color) { return static_cast<char>(color + (color < 10 ? '0' : 'a' - 10)); });
    return json;
}

std::string error_line(std::string_view message) {
    return AnswerJson{{"error", printable(message)}}.dump() + '\n';
}

} // namespace halflight
