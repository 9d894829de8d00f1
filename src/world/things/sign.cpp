#include "halflight/world/collision.hpp"

namespace halflight {

std::string_view sign_in_view(const World& world) {
    if (world.level().signs.empty()) return {};
    constexpr double kReadingDistance = 2.8;
    // Anywhere in the middle third of the view will do, since aiming by taps is coarse.
    for (const double aside : {0.0, -0.12, 0.12, -0.25, 0.25}) {
        const RayHit hit = cast_ray(world, world.player.at, heading(world.player.angle + aside));
        const auto sign = hit.distance < kReadingDistance ? world.stage->sign_on.at(hit.tile) : std::nullopt;
        if (sign) return world.level().signs[*sign].text;
    }
    return {};
}

bool Signs::check(const Level& level, const ReportFault& report) {
    return check_tiles(level, kName, tiles_of(level.signs), true, report);
}

void Signs::build(Stage& stage) {
    stage.sign_on = TileIndex(tiles_of(stage.level.signs));
}

} // namespace halflight
