#include "halflight/world/collision.hpp"

#include <fmt/format.h>
#include <map>

namespace halflight {

int health_left(const World& world, int prop) {
    return world.level().props[prop].health - world.damage[prop];
}

bool is_broken(const World& world, int prop) {
    return world.level().props[prop].health > 0 && health_left(world, prop) <= 0;
}

std::optional<int> prop_at(const World& world, Vec2 place) {
    for (const int prop : world.stage->props_in_way.near(place)) {
        if (world.level().props[prop].covers(place) && !is_broken(world, prop)) return prop;
    }
    return std::nullopt;
}

std::optional<int> prop_in_reach(const World& world) {
    constexpr double kHalfWidth = 0.5; // As wide as a prop looks.
    if (world.damage.empty()) return std::nullopt;
    const Vec2 ahead = heading(world.player.angle);
    std::optional<int> nearest;
    double least = kStrikeReach;
    const auto consider = [&](int prop) {
        const Prop& target = world.level().props[prop];
        if (target.health == 0 || is_broken(world, prop)) return;
        const Vec2 offset = target.at - world.player.at;
        const double away = distance(target.at, world.player.at);
        if (away >= least || dot(offset, ahead) <= 0 || std::abs(cross(ahead, offset)) >= kHalfWidth) return;
        if (!can_see(world, world.player.at, target.at)) return;
        least = away;
        nearest = prop;
    };
    for (int around = 0; around < 25; ++around) {
        const Tile tile = tile_at(world.player.at) + Tile{around % 5 - 2, around / 5 - 2};
        std::ranges::for_each(world.stage->props_in_way.near(centre(tile)), consider);
    }
    return nearest;
}

bool Props::check(const Level& level, const ReportFault& report) {
    // Every step tests the props of one tile, and the solver cuts the tile around each.
    constexpr int kMostOnATile = 16;
    std::map<std::pair<int, int>, int> crowd;
    for (int i = 0; i < count(level.props); ++i) {
        const Prop& prop = level.props[i];
        if (const auto fault = inside_wall(level, kName, prop.at)) {
            report(prop.drop ? Severity::refusal : Severity::fault, i, *fault);
        }
        if (++crowd[{tile_at(prop.at).x, tile_at(prop.at).y}] <= kMostOnATile) continue;
        report(Severity::refusal, i, fmt::format("more than the limit of {} props on one tile", kMostOnATile));
        return false;
    }
    return true;
}

void Props::build(Stage& stage) {
    stage.props_in_way =
        stage.index(1, stage.level.props, [](const Prop& prop) { return Box::around(prop.at, kPropRadius); });
    stage.fixtures.each_place(
        [&](Tile tile) { stage.fixtures[tile].has_props = !stage.props_in_way.near(centre(tile)).empty(); });
}

bool Props::restore(World& world) {
    const Blow& blow = world.blow;
    return Kind::restore(world) && blow.tick <= world.ticks && (blow.tick == kNever || blow.prop < count(world.damage));
}

void Props::act(World& world, Input input, Events& events) {
    if (!input.pressed(Button::strike)) return;
    const auto prop = prop_in_reach(world);
    if (!prop) return events.add(Event::swung);
    ++world.damage[*prop];
    world.blow = {*prop, world.ticks};
    events.add(is_broken(world, *prop) ? Event::prop_broken : Event::prop_hit);
}

bool is_blow_showing(const World& world) {
    return world.blow.tick != kNever && world.ticks - world.blow.tick < kBlowTicks;
}

} // namespace halflight
