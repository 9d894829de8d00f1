#include "halflight/world/collision.hpp"

namespace halflight {

std::string_view sign_in_view(const World& world) {
    if (world.level().signs.empty()) return {};
    const double reach =
        world.level().stakes ? 2.5 : 4.5; // Where the picture tells of the dangers, words keep out of it.
    // Nearly anywhere in the view will do, so that one is read in passing.
    for (const double aside : {0.0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3, -0.4, 0.4, -0.5, 0.5}) {
        const RayHit hit = cast_ray(world, world.player.at, heading(world.player.angle + aside));
        const auto sign = hit.distance < reach ? Signs::on(*world.stage, hit.tile) : std::nullopt;
        if (sign) return world.level().signs[*sign].text;
    }
    return {};
}

} // namespace halflight
