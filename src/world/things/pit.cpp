#include "halflight/world/level/stage.hpp"

namespace halflight {

bool Pits::check(const Level& level, const ReportFault& report) {
    return check_tiles(level, kName, tiles_of(level.pits), false, report);
}

void Pits::build(Stage& stage) {
    for (const Pit& pit : stage.level.pits) stage.fixtures[pit.tile].is_pit = true;
}

} // namespace halflight
