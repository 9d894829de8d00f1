#include "halflight/world/level/fingerprint.hpp"

#include "halflight/base/random.hpp"

#include <fmt/format.h>

#include <bit>

namespace halflight {
namespace {

constexpr std::string_view kPrefix = "2-";

using Digest = std::uint64_t;

/// The same on every platform.
template <class Value>
Digest digest(const Value& value) {
    if constexpr (std::is_same_v<Value, char>) {
        return static_cast<unsigned char>(value);
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
        return static_cast<Digest>(value);
    } else if constexpr (std::is_same_v<Value, double>) {
        return std::bit_cast<Digest>(value + 0.0); // -0 counts as 0.
    } else if constexpr (std::is_same_v<Value, Vec2> || std::is_same_v<Value, Tile>) {
        return combine(digest(value.x), digest(value.y));
    } else if constexpr (requires { value.has_value(); }) {
        return value ? combine(1, digest(*value)) : 0;
    } else {
        Digest all = value.size();
        for (const auto& item : value) all = combine(all, digest(item));
        return all;
    }
}

/// Named parts are summed, so that their order does not matter and one that is left out changes nothing.
Digest part(std::string_view name, const auto& value) {
    return combine(digest(name), digest(value));
}

template <class Thing>
std::vector<Digest> parts_of(const Thing& thing) {
    std::vector<Digest> parts;
    Thing::fields(thing, [&]<class Rule>(std::string_view name, const auto& value, [[maybe_unused]] const Rule& rule) {
        bool is_look = std::is_same_v<Rule, SpriteName> || std::is_same_v<Rule, TintName>;
        if constexpr (requires { rule.is_only_for_looks; }) is_look = rule.is_only_for_looks;
        parts.push_back(is_look ? 0 : part(name, value));
    });
    return parts;
}

template <class Kind>
Digest part_of_kind(const Level& level) {
    if (Kind::in(level).empty() || !Kind::affects_play(level)) return 0;
    const std::vector<Digest> defaults = parts_of(typename Kind::Thing{});
    std::vector<Digest> things; // In order, since a save knows a thing by its place in the list.
    for (const auto& thing : Kind::in(level)) {
        Digest sum = part("at", thing.*Kind::kPlace);
        const std::vector<Digest> parts = parts_of(thing);
        for (int i = 0; i < count(parts); ++i) sum += parts[i] == defaults[i] ? 0 : parts[i];
        things.push_back(sum);
    }
    return part(Kind::kName, things);
}

} // namespace

std::string fingerprint(const Level& level) {
    Digest walls = combine(level.walls.width(), level.walls.height());
    for (const WallId wall : level.walls.values()) walls = combine(walls, wall == kFloor ? 0 : 1);
    Digest sum = part("walls", walls) + part("spawn", level.spawn.at) + part("angle", level.spawn.angle) +
                 part("exit", level.exit) + part("throwing", level.allows_throwing);
    if (level.is_night()) sum += part("torch", level.fog.torch) + part("burn", level.fog.burn);
    const Fog& fog = level.fog;
    const std::vector<double> rules{fog.lamp_cost, fog.oil, fog.lunge, fog.has_hood ? 1.0 : 0.0,
                                    level.stakes ? 1.0 : 0.0};
    if (rules != std::vector<double>(rules.size())) sum += part("rules", rules);
    Kinds::each([&]<class Kind>(Kind /*kind*/) { sum += part_of_kind<Kind>(level); });
    return fmt::format("{}{:016x}", kPrefix, sum);
}

bool is_fingerprint_1(std::string_view stored) {
    return !stored.starts_with(kPrefix);
}

bool has_fingerprint(const Level& level, std::string_view stored) {
    if (!is_fingerprint_1(stored)) return stored == fingerprint(level);
    // That one is blind to all that came later, so a level with any of it has changed.
    std::size_t things = 0;
    Kinds::each([&](auto kind) { things += kind.in(level).size(); });
    const std::size_t known =
        level.keys.size() + level.doors.size() + level.props.size() + level.decals.size() + level.lamps.size();
    return things == known && !Lamps::affects_play(level) && stored == fingerprint_1(level);
}

} // namespace halflight
