#include "halflight/world/level/stage.hpp"

namespace halflight {
namespace {

Box lit_area(const Lamp& lamp) {
    Box area = Box::around(lamp.at, lamp.radius);
    for (const Vec2 stop : lamp.path) {
        const Box more = Box::around(stop, lamp.radius);
        area.low = {std::min(area.low.x, more.low.x), std::min(area.low.y, more.low.y)};
        area.high = {std::max(area.high.x, more.high.x), std::max(area.high.y, more.high.y)};
    }
    return area;
}

template <class Things, class AreaOf>
AreaIndex index_areas(const Level& level, int bucket_side, const Things& things, AreaOf area_of) {
    std::vector<Box> areas(things.size());
    std::ranges::transform(things, areas.begin(), area_of);
    return {level.walls.width(), level.walls.height(), bucket_side, areas};
}

bool changes_by_itself(const Level& level) {
    const bool lights_show = level.fog.mode == FogMode::dither;
    const auto is_lively = [&](const Lamp& lamp) { return !lamp.path.empty() || (lights_show && lamp.flicker > 0); };
    return std::ranges::any_of(level.sprites, &Sprite::is_animated) || std::ranges::any_of(level.lamps, is_lively) ||
           (lights_show && level.fog.flicker > 0) || (level.fog.mode != FogMode::off && level.fog.day_length > 0);
}

} // namespace

Stage::Stage(Level declared)
    : level(std::move(declared)), fixtures(level.walls.width(), level.walls.height()),
      is_animated(changes_by_itself(level)) {
    for (const Key& key : level.keys) keys.push_back({key, std::nullopt});
    for (int i = 0; i < count(level.props); ++i) {
        if (const auto drop = level.props[i].drop) keys.push_back({{level.props[i].at, *drop}, i});
    }
    fixtures.each_tile([&](Tile tile) { fixtures[tile].solid = level.walls[tile] != kFloor; });
    for (int i = 0; i < count(level.doors); ++i) {
        fixtures[level.doors[i].tile].solid = true;
        fixtures[level.doors[i].tile].door = static_cast<std::int16_t>(i);
    }
    // Backwards, so that the first decal listed for a face is the one that shows.
    for (int i = count(level.decals) - 1; i >= 0; --i) {
        fixtures[level.decals[i].tile].decal[level.decals[i].side] = static_cast<std::int16_t>(i);
    }
    keys_in_reach = index_areas(level, 1, keys, [](const Key& key) { return Box::around(key.at, kPickupRadius); });
    props_in_way =
        index_areas(level, 1, level.props, [](const Prop& prop) { return Box::around(prop.at, kPropRadius); });
    lamps_in_reach = index_areas(level, 8, level.lamps, lit_area);
}

} // namespace halflight
