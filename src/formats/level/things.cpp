#include "things.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr double kLargestAngle = 1000;
constexpr double kLargestRadius = 512;
constexpr int kMostHealth = 1000;
constexpr int kMostStops = 64;
constexpr int kLongestLampPeriod = 216'000;

Prop describe_prop(Draft& draft, const Table& table) {
    Prop prop{.sprite = draft.sprites.use(draft.level, table["kind"], "barrel"),
              .health = table["health"].integer(1, kMostHealth).value_or(0)};
    // `drops = "key"` reads better than "plain".
    constexpr std::array<std::string_view, 5> kDropNames{"key", "red", "blue", "green", "yellow"};
    const auto drop = table["drops"].choice<KeyColor>(kDropNames);
    if (drop && !table["health"]) table["drops"].refuse("a prop that drops a key needs health, or it never breaks");
    if (prop.health > 0) prop.drop = drop;
    return prop;
}

Poster describe_decal(Draft& draft, const Table& table) {
    return {{.side = table["side"].integer(0, 1).value_or(0),
             .sprite = draft.sprites.use(draft.level, table["kind"], "poster"),
             .opacity = table["opacity"].number(0, 1).value_or(1)},
            !table["side"]};
}

Door describe_door(const Table& table) {
    const auto color = table.require("color").word(Words(kKeyColorNames).subspan(1));
    return {.color = static_cast<KeyColor>(1 + color.value_or(0))};
}

Lamp describe_lamp(Draft& draft, const Table& table) {
    Lamp lamp;
    lamp.radius = table["radius"].number(0.01, kLargestRadius).value_or(lamp.radius);
    lamp.tint = table["color"].color_map(kTintNames, kTints);
    lamp.flicker = table["flicker"].number(0, 1).value_or(lamp.flicker);
    lamp.wave = table["wave"].choice<Wave>(kWaveNames).value_or(lamp.wave);
    lamp.period = table["period"].integer(2, kLongestLampPeriod).value_or(lamp.period);
    lamp.speed = table["speed"].number(0.01, 60).value_or(lamp.speed);
    if (table["kind"]) lamp.sprite = draft.sprites.use(draft.level, table["kind"], "lantern");
    for (const Field& stop : table["path"].items(kMostStops)) {
        if (const auto place = draft.read_place(Table(stop, {"x", "y"}), false)) lamp.path.push_back(*place);
    }
    return lamp;
}

/// Adds each kind of thing to the draft.
struct Placer {
    Draft& draft;
    Vec2 at;
    TextPlace where;

    void operator()(std::monostate /*nothing*/) const {}
    void operator()(Pose pose) const {
        if (claim(draft.has_spawn, draft.places.spawn, "spawn")) draft.level.spawn = {at, pose.angle};
    }
    void operator()(Exit /*exit*/) const {
        if (claim(draft.has_exit, draft.places.exit, "exit")) draft.level.exit = at;
    }
    void operator()(Key key) const { add(draft.level.keys, draft.places.keys, "keys", Key{at, key.color}); }
    void operator()(Door door) const {
        add(draft.level.doors, draft.places.doors, "doors", Door{tile_at(at), door.color});
    }
    void operator()(Prop prop) const {
        prop.at = at;
        add(draft.level.props, draft.places.props, "props", prop);
    }
    void operator()(Lamp lamp) const {
        lamp.at = at;
        add(draft.level.lamps, draft.places.lamps, "lamps", std::move(lamp));
    }
    void operator()(Poster poster) const {
        poster.decal.tile = tile_at(at);
        add(draft.level.decals, draft.places.decals, "decals", poster.decal);
        poster.decal.side = 1;
        if (poster.on_both_sides) add(draft.level.decals, draft.places.decals, "decals", poster.decal);
    }

    bool claim(bool& taken, TextPlace& place, std::string_view what) const {
        if (taken) {
            draft.diagnostics.refuse(where, fmt::format("a second {}; the other is on line {}", what, place.line));
            return false;
        }
        place = where;
        return taken = true;
    }

    template <class Item>
    void add(std::vector<Item>& items, std::vector<TextPlace>& places, std::string_view what, Item item) const {
        if (count(items) == kMaxThings) {
            return draft.diagnostics.refuse(where, fmt::format("more than the limit of {} {}", kMaxThings, what));
        }
        items.push_back(std::move(item));
        places.push_back(where);
    }
};

} // namespace

std::vector<std::string_view> Draft::fields_of(ThingKind kind, std::vector<std::string_view> others) {
    const auto add = [&](std::initializer_list<std::string_view> names) { others.insert(others.end(), names); };
    switch (kind) {
    case ThingKind::floor:
    case ThingKind::exit: break;
    case ThingKind::wall: add({"kind"}); break;
    case ThingKind::spawn: add({"angle"}); break;
    case ThingKind::key:
    case ThingKind::door: add({"color"}); break;
    case ThingKind::prop: add({"kind", "health", "drops"}); break;
    case ThingKind::decal: add({"side", "kind", "opacity"}); break;
    case ThingKind::lamp: add({"radius", "color", "flicker", "wave", "period", "path", "speed", "kind"}); break;
    }
    return others;
}

Thing Draft::describe(ThingKind kind, const Table& table) {
    switch (kind) {
    case ThingKind::floor:
    case ThingKind::wall: break;
    case ThingKind::spawn: return Pose{.angle = table["angle"].number(-kLargestAngle, kLargestAngle).value_or(0)};
    case ThingKind::exit: return Exit{};
    case ThingKind::key: return Key{.color = table["color"].choice<KeyColor>(kKeyColorNames).value_or(KeyColor::plain)};
    case ThingKind::prop: return describe_prop(*this, table);
    case ThingKind::decal: return describe_decal(*this, table);
    case ThingKind::door: return describe_door(table);
    case ThingKind::lamp: return describe_lamp(*this, table);
    }
    return {};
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

void Draft::place(const Thing& thing, Vec2 at, TextPlace where) {
    std::visit(Placer{*this, at, where}, thing);
}

} // namespace halflight
