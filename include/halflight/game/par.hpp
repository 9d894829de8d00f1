#pragma once

#include "halflight/game/game.hpp"
#include "halflight/solver/solver.hpp"

// A level with no par of its own gets the solver's, which can take seconds. So a tick never works it out: whoever runs
// the game does, and a win that comes first has no stars until then.

namespace halflight {

/// Whom a par is for. The game may have moved on by the time that it is known.
struct ParRequest {
    std::shared_ptr<const Stage> stage;
    std::string level_id;
    std::string map_id;
    std::uint64_t playthrough_id = 0;
    std::optional<int> win; ///< Its place in the playthrough's scores, if the level has been won.
    std::optional<int> merits;
};

/// For the level in play.
ParRequest par_request(const Game& game);
/// 0 if the solver cannot win.
Ticks solvers_par(const Level& level, Effort effort = {});
/// Tells the game, and gives their stars to the wins that were waiting.
void give_par(Game& game, const ParRequest& request, Ticks par);
/// Works it out here and now, if the level in play still needs it.
void settle_par(Game& game);

} // namespace halflight
