#include "halflight/world/light/darkness.hpp"
#include "halflight/world/collision.hpp"

namespace halflight {

double depth_in_light(const World& world, Vec2 place, bool with_torch_in_hand) {
    double deepest = 0;
    const auto consider = [&](Vec2 light, double radius) {
        const double depth = radius - distance(light, place);
        if (depth > deepest && can_see(world, place, light)) deepest = depth;
    };
    if (with_torch_in_hand || world.torch.state != TorchState::held) consider(torch_place(world), torch_radius(world));
    for (const int lamp : world.stage->lamps_in_reach.near(place)) {
        consider(lamp_position(world.level().lamps[lamp], world.ticks), steady_radius(world, lamp));
    }
    return deepest;
}

} // namespace halflight
