#include "halflight/game/par.hpp"

#include "halflight/solver/solver.hpp"

namespace halflight {
namespace {

Ticks solvers_par(const Level& level, Effort effort) {
    const TapeSink discard = [](const Tape& /*part*/) {};
    const Solution solution = solve(World(level), discard, effort);
    return solution.verdict == Verdict::won ? par_for(solution) : 0;
}

} // namespace

Ticks quick_par(const Level& level) {
    if (level.par > 0) return level.par;
    // The solver surveys the whole floor before its first step, so the size is bounded as well as the walk.
    constexpr int kMostTiles = 64 * 64;
    constexpr int kMostThings = 200;
    if (level.walls.width() * level.walls.height() > kMostTiles ||
        count(level.props) + count(level.keys) > kMostThings) {
        return 0;
    }
    return solvers_par(level, {.ticks = 600 * kTicksPerSecond, .squeezes = 20});
}

Ticks full_par(const Level& level) {
    return level.par > 0 ? level.par : solvers_par(level, {});
}

} // namespace halflight
