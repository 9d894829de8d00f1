#include "things.hpp"

#include <fmt/format.h>
#include <utility>

namespace halflight {
namespace {

/// Reads each field of a thing from its table. A missing or faulty one keeps its default.
struct FieldReader {
    Draft& draft;
    const Table& table;

    void operator()(std::string_view name, double& value, Between range) const {
        value = table[name].number(range.low, range.high).value_or(value);
    }
    void operator()(std::string_view name, std::integral auto& value, Between range) const {
        value = table[name].integer(static_cast<int>(range.low), static_cast<int>(range.high)).value_or(value);
    }
    template <class Enum>
    void operator()(std::string_view name, std::optional<Enum>& value, const OneOf& rule) const {
        const auto index = (rule.is_required ? table.require(name) : table[name]).word(rule.names.subspan(rule.first));
        if (index && !rule.needs.empty() && !table[rule.needs]) return table[name].refuse(std::string(rule.reason));
        if (index) value = static_cast<Enum>(rule.first + *index);
    }
    template <class Enum>
    void operator()(std::string_view name, Enum& value, const OneOf& rule) const {
        std::optional<Enum> read;
        (*this)(name, read, rule);
        value = read.value_or(value);
    }
    void operator()(std::string_view name, SpriteId& value, SpriteName rule) const {
        value = draft.sprites.use(draft.level, table[name], rule.fallback);
    }
    void operator()(std::string_view name, std::optional<SpriteId>& value, SpriteName rule) const {
        if (table[name]) (*this)(name, value.emplace(), rule);
    }
    void operator()(std::string_view name, std::optional<ColorMap>& value, TintName /*rule*/) const {
        value = table[name].color_map(kTintNames, kTints);
    }
    void operator()(std::string_view name, std::vector<Vec2>& value, Stops rule) const {
        for (const Field& stop : table[name].items(rule.most)) {
            if (const auto place = draft.read_place(Table(stop, {"x", "y"}), false)) value.push_back(*place);
        }
    }
};

template <class Kind>
constexpr bool kFillsTile = std::is_same_v<decltype(Kind::kPlace), Tile Kind::Thing::*const>;

template <class Kind>
Placer describe_thing(Draft& draft, const Table& table) {
    typename Kind::Thing thing;
    Kind::Thing::fields(thing, FieldReader{draft, table});
    return [&draft, thing](Vec2 at, TextPlace where) mutable {
        auto& things = Kind::in(draft.level);
        if constexpr (kFillsTile<Kind>) {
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
    ThingReader reader{Kind::kName, Kind::kListName, {}, describe_thing<Kind>, kFillsTile<Kind>, Kind::kHangsOnWall};
    Kind::Thing::fields(plain, [&]<class Rule>(std::string_view name, const auto& /*value*/, const Rule& rule) {
        reader.fields.push_back(name);
        if constexpr (std::is_same_v<Rule, OneOf>) {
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
    constexpr double kLargestAngle = 1000;
    const double angle = table["angle"].number(-kLargestAngle, kLargestAngle).value_or(0);
    return [&draft, angle](Vec2 at, TextPlace where) {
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
    const bool in_prop = std::ranges::any_of(level.props, [&](const Prop& prop) { return prop.covers(at); });
    if (!in_prop && std::ranges::count(level.doors, tile_at(at), &Door::tile) == 0) return std::nullopt;
    return fmt::format("the spawn at {},{} is inside a {}", at.x, at.y, in_prop ? "prop" : "door");
}

} // namespace

const std::vector<ThingReader>& thing_readers() {
    static const auto readers = [] {
        std::vector<ThingReader> all{{"spawn", "", {"angle"}, describe_spawn}, {"exit", "", {}, describe_exit}};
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
