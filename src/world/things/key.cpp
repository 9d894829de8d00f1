#include "halflight/world/world.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

namespace halflight {
namespace {

void take_key(World& world, int key) {
    world.collected[key] = true;
    world.ring.add(world.stage->keys[key].color);
    --world.keys_left;
}

} // namespace

std::string colors_on(KeyRing ring) {
    std::vector<std::string_view> names;
    for (int color = 1; color < count(kKeyColorNames); ++color) {
        if (ring.has(static_cast<KeyColor>(color))) names.push_back(kKeyColorNames[color]);
    }
    return fmt::to_string(fmt::join(names, " "));
}

bool is_lying(const World& world, int key) {
    const auto holder = world.stage->keys[key].holder;
    return !world.collected[key] && (!holder || is_broken(world, *holder));
}

void Keys::build(Stage& stage) {
    const Level& level = stage.level;
    for (const Key& key : level.keys) stage.keys.push_back({key, std::nullopt});
    for (int i = 0; i < count(level.props); ++i) {
        if (const auto drop = level.props[i].drop) stage.keys.push_back({{level.props[i].at, *drop}, i});
    }
    stage.keys_in_reach = stage.index(1, stage.keys, [](const Key& key) { return Box::around(key.at, kPickupRadius); });
}

void Keys::start(World& world) {
    world.keys_left = count(world.stage->keys);
    world.collected.resize(world.keys_left);
}

bool Keys::restore(World& world) {
    if (world.collected.size() != world.stage->keys.size()) return false;
    start(world);
    world.ring = {};
    for (int key = 0; key < count(world.collected); ++key) {
        if (world.collected[key]) take_key(world, key);
    }
    return true;
}

void Keys::tick(World& world, Vec2 /*from*/, Events& events) {
    for (const int key : world.stage->keys_in_reach.near(world.player.at)) {
        if (is_lying(world, key) && distance(world.player.at, world.stage->keys[key].at) < kPickupRadius) {
            take_key(world, key);
            events.add(Event::key_taken);
        }
    }
    if (world.keys_left == 0 && !std::exchange(world.exit_open, true)) events.add(Event::exit_opened);
}

} // namespace halflight
