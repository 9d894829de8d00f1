#include "things.hpp"

#include "value_reader.hpp"

#include <fmt/format.h>
#include <utility>

namespace halflight {
namespace {

/// Adds the rules that need the level being read.
struct FieldReader : ValueReader {
    Draft& draft;

    using ValueReader::operator();
    void operator()(std::string_view name, SpriteId& value, SpriteName rule) const {
        value = draft.sprites.use(draft.level, table[name], rule.fallback);
    }
    void operator()(std::string_view name, std::optional<SpriteId>& value, SpriteName rule) const {
        if (table[name]) (*this)(name, value.emplace(), rule);
    }
    void operator()(std::string_view name, std::vector<Vec2>& value, Stops rule) const {
        for (const Field& stop : table[name].items(rule.most)) {
            if (const auto place = draft.read_place(Table(stop, {"x", "y"}), false)) value.push_back(*place);
        }
    }
};

template <class Kind>
Placer describe_thing(Draft& draft, const Table& table) {
    typename Kind::Thing thing;
    Kind::Thing::fields(thing, FieldReader{{table}, draft});
    return [&draft, thing](Vec2 at, TextPlace where) mutable {
        auto& things = Kind::in(draft.level);
        if constexpr (Kind::fills_tile()) {
            thing.*Kind::kPlace = tile_at(at);
        } else {
            thing.*Kind::kPlace = at;
        }
        Kind::add(draft.level, thing);
        if (count(things) > kMaxThings) {
            things.resize(kMaxThings);
            draft.diagnostics.refuse(where, fmt::format("more than the limit of {} {}", kMaxThings, Kind::kListName));
        }
        draft.places.things[Kind::kName].resize(things.size(), where);
    };
}

template <class Kind>
ThingReader reader_of(Kind /*kind*/) {
    typename Kind::Thing plain;
    ThingReader reader{Kind::kName, Kind::kListName, {}, describe_thing<Kind>, Kind::fills_tile(), Kind::kHangsOnWall};
    Kind::Thing::fields(plain, [&]<class Rule>(std::string_view name, const auto& /*value*/, const Rule& rule) {
        reader.fields.push_back(name);
        if constexpr (std::is_same_v<Rule, Text>) {
            if (rule.is_required) reader.required_example = fmt::format("{} = \"...\"", name);
        } else if constexpr (std::is_same_v<Rule, OneOf>) {
            if (rule.is_required) reader.required_example = fmt::format("{} = \"{}\"", name, rule.names[rule.first]);
        }
    });
    return reader;
}

/// Places the spawn or the exit, of which a level has one.
Placer only_one(Draft& draft, std::string_view what, bool& taken, TextPlace& place, Vec2& target) {
    return [&, what](Vec2 at, TextPlace where) {
        if (std::exchange(taken, true)) {
            return draft.diagnostics.refuse(where,
                                            fmt::format("a second {}; the other is on line {}", what, place.line));
        }
        place = where;
        target = at;
    };
}

Placer describe_spawn(Draft& draft, const Table& table) {
    Pose pose;
    kSpawnFields(pose, ValueReader{table});
    return [&draft, angle = pose.angle](Vec2 at, TextPlace where) {
        if (!draft.has_spawn) draft.level.spawn.angle = angle;
        only_one(draft, "spawn", draft.has_spawn, draft.places.spawn, draft.level.spawn.at)(at, where);
    };
}

Placer describe_exit(Draft& draft, const Table& /*table*/) {
    return only_one(draft, "exit", draft.has_exit, draft.places.exit, draft.level.exit);
}

std::optional<std::string> spawn_fault(const Level& level) {
    const Vec2 at = level.spawn.at;
    if (auto fault = inside_wall(level, "spawn", at)) return fault;
    const auto fills_it = [&](const auto& things) { return std::ranges::count(tiles_of(things), tile_at(at)) > 0; };
    const bool in_prop = std::ranges::any_of(level.props, [&](const Prop& prop) { return prop.covers(at); });
    bool in_door = false;
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        if constexpr (Kind::is_barrier()) in_door = in_door || fills_it(Kind::in(level));
    });
    if (!in_prop && !in_door && !fills_it(level.pits)) return std::nullopt;
    return fmt::format("the spawn at {},{} is inside a {}", at.x, at.y, in_prop ? "prop" : in_door ? "door" : "pit");
}

} // namespace

const std::vector<ThingReader>& thing_readers() {
    static const auto readers = [] {
        std::vector<ThingReader> all{{"spawn", "", names_in<Pose>(kSpawnFields), describe_spawn},
                                     {"exit", "", {}, describe_exit}};
        Kinds::each([&](auto kind) { all.push_back(reader_of(kind)); });
        return all;
    }();
    return readers;
}

std::optional<Vec2> Draft::read_place(const Table& table, bool whole_tile) const {
    const auto read = [&](std::string_view name, int tiles) -> std::optional<double> {
        const Field field = table.require(name);
        if (whole_tile) return field.integer(0, tiles - 1);
        return field.number(0, tiles);
    };
    const auto x = read("x", level.walls.width());
    const auto y = read("y", level.walls.height());
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

bool Draft::check_places() {
    const auto refuse = [&](TextPlace place, const std::optional<std::string>& fault) {
        if (fault) diagnostics.refuse(place, *fault);
        return fault.has_value();
    };
    bool safe = has_spawn && !refuse(places.spawn, spawn_fault(level));
    if (has_exit) refuse(places.exit, inside_wall(level, "exit", level.exit));
    Kinds::each([&](auto kind) {
        safe &= kind.check(level, [&](Severity severity, int index, const std::string& message) {
            diagnostics.add(severity, places.of(kind, index), message);
        });
    });
    return safe;
}

} // namespace halflight
