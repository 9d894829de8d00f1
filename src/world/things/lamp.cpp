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

} // namespace

Vec2 lamp_position(const Lamp& lamp, Ticks tick) {
    if (lamp.path.empty()) return lamp.at;
    const int stops = count(lamp.path) + 1;
    const auto stop = [&](int i) { return i % stops == 0 ? lamp.at : lamp.path[i - 1]; };
    double round_trip = 0;
    for (int i = 0; i < stops; ++i) round_trip += distance(stop(i), stop(i + 1));
    if (round_trip == 0) return lamp.at;
    double left = std::fmod(lamp.speed * static_cast<double>(tick) / kTicksPerSecond, round_trip);
    for (int i = 0; i < stops; ++i) {
        const double leg = distance(stop(i), stop(i + 1));
        if (left < leg) return stop(i) + (stop(i + 1) - stop(i)) * (left / leg);
        left -= leg;
    }
    return lamp.at;
}

void Lamps::build(Stage& stage) {
    stage.lamps_in_reach = stage.index(8, stage.level.lamps, lit_area);
}

} // namespace halflight
