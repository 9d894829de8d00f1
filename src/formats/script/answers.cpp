#include "halflight/formats/script/answers.hpp"

#include "halflight/base/text.hpp"
#include "halflight/world/collision.hpp"

#include <fmt/ranges.h>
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
const auto& things_in(const World& world) {
    if constexpr (std::is_same_v<Kind, Keys>) {
        return world.stage->keys; // Those in props too.
    } else {
        return Kind::in(world.level());
    }
}

template <class Kind>
AnswerJson thing_answer(const World& world, int index) {
    const typename Kind::Thing& thing = things_in<Kind>(world)[index];
    AnswerJson json = plain_answer(thing.*Kind::kPlace);
    Kind::Thing::fields(thing, [&](std::string_view name, const auto& value, const auto& rule) {
        json[std::string(name)] = field_answer(world.level(), value, rule);
    });
    // A part of the state that is a list has an item for each thing, unless nothing in the level can change it.
    Kind::State::fields(world, [&]<class Part>(const char* name, const Part& part) {
        if constexpr (requires { part.size(); }) {
            using Item = typename Part::value_type;
            json[name] = !part.empty()                 ? plain_answer<Item>(part[index])
                         : std::is_same_v<Item, Ticks> ? AnswerJson(kNever)
                                                       : plain_answer(Item{});
        }
    });
    if constexpr (Kind::is_barrier()) json["open"] = Kind::openness(world, index) >= 1;
    if constexpr (requires { Kind::kMoments; }) json["on"] = Kind::is_on(world, index);
    if constexpr (std::is_same_v<Kind, Props>) json["broken"] = is_broken(world, index);
    if constexpr (std::is_same_v<Kind, Creatures>) json["moved"] = world.creature_at[index] != thing.at;
    return json;
}

AnswerJson::json_pointer pointer_to(std::string field) {
    std::ranges::replace(field, '.', '/');
    return AnswerJson::json_pointer('/' + field);
}

/// A thing with all its defaults shows which fields there are, and of what type.
template <class Kind>
FieldRange range_of(const std::string& field) {
    static const AnswerJson sample = [] {
        Level level;
        level.walls = {3, 3};
        level.sprites.resize(1);
        Kind::in(level).emplace_back();
        return thing_answer<Kind>(World(level), 0).flatten();
    }();
    std::vector<std::string> names;
    for (const auto& item : sample.items()) std::ranges::replace(names.emplace_back(item.key().substr(1)), '/', '.');
    const AnswerJson& usual =
        *std::next(sample.begin(), require_word("field of a " + std::string(Kind::kName), field,
                                                std::vector<std::string_view>(names.begin(), names.end())));
    using Is = FieldRange::Kind;
    FieldRange range{usual.is_boolean()          ? Is::truth
                     : usual.is_number_integer() ? Is::count
                     : usual.is_number()         ? Is::measure
                                                 : Is::text,
                     kNever, kLargestFieldValue};
    const typename Kind::Thing plain;
    Kind::Thing::fields(plain,
                        [&]<class Rule>(std::string_view name, [[maybe_unused]] const auto& value, const Rule& rule) {
                            if constexpr (std::is_same_v<Rule, Between>) {
                                if (name == field) {
                                    range = {range.kind, std::min(rule.low, static_cast<double>(value)), rule.high};
                                }
                            } else if constexpr (std::is_same_v<Rule, OneOf>) {
                                if (name == field) range = {.kind = Is::word, .words = rule.names.subspan(rule.first)};
                            }
                        });
    return range;
}

/// `which` is a place in the list, or a tile's x and y.
template <class Kind>
FieldValue read_thing_field(const World& world, const std::vector<int>& which, const std::string& field) {
    const auto& things = things_in<Kind>(world);
    const auto is_there = [&](const auto& thing) {
        const auto at = thing.*Kind::kPlace;
        return static_cast<int>(at.x) == which.front() && static_cast<int>(at.y) == which.back();
    };
    const int index =
        which.size() == 1 ? which[0] : static_cast<int>(std::ranges::find_if(things, is_there) - things.begin());
    if (index >= count(things)) {
        throw UserError(fmt::format("the level has no {}[{}]; it has {}, counted from 0", Kind::kListName,
                                    fmt::join(which, ","), things.size()));
    }
    const AnswerJson value = thing_answer<Kind>(world, index).at(pointer_to(field));
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number()) return value.get<double>();
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

} // namespace

std::string map_json(const World& world) {
    const Level& level = world.level();
    std::vector<std::string> rows(level.walls.height());
    level.walls.each_place([&](Tile tile) {
        const Barrier* barrier = world.stage->barrier_on(tile);
        const char shut = level.is_wall(tile) || barrier == nullptr ? '#' : "+H~"[static_cast<int>(barrier->opener)];
        const char open = world.stage->fixtures[tile].is_pit ? ':' : can_stand(world, {}, centre(tile)) ? '.' : 'o';
        rows[tile.y] += is_solid(world, tile) ? shut : open;
    });
    return AnswerJson(rows).dump();
}

std::string things_json(const World& world) {
    AnswerJson json{{"exit", plain_answer(world.level().exit)}};
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        AnswerJson& list = json[std::string(Kind::kListName)] = AnswerJson::array();
        for (int i = 0; i < count(things_in<Kind>(world)); ++i) list.push_back(thing_answer<Kind>(world, i));
    });
    return json.dump();
}

Subject thing_subject(std::string_view name) {
    const std::size_t open = name.find('[');
    const std::size_t close = name.find("].");
    if (open >= close || close == std::string_view::npos || std::ranges::count(name, ',') > 1) {
        throw UserError(fmt::format(
            "a thing's field is written as gates[0].open or, by its tile, gates[5,3].open, not {}", in_quotes(name)));
    }
    std::vector<int> which;
    for (const std::string_view number : split(name.substr(open + 1, close - open - 1), ',')) {
        which.push_back(static_cast<int>(require_integer("the number in [ ]", number, 0, INT16_MAX)));
    }
    const std::string field = lower_case(name.substr(close + 2));
    std::vector<std::string_view> lists;
    Subject subject{lower_case(name)};
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        lists.push_back(Kind::kListName);
        if (lower_case(name.substr(0, open)) != Kind::kListName) return;
        subject.range = range_of<Kind>(field);
        subject.read = [which, field](const Game& game) { return read_thing_field<Kind>(game.world, which, field); };
    });
    require_word("list of things", name.substr(0, open), lists);
    return subject;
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
