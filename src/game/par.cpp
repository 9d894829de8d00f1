#include "halflight/game/par.hpp"

#include "halflight/game/streak.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// Whoever wins where the solver could not has earned three stars.
Ticks par_for_win(Ticks ticks, Ticks par) {
    return par > 0 ? par : ticks;
}

void give_stars(Game& game, const ParRequest& request, Score& score, Ticks par) {
    score.stars = stars_for(score.ticks, par_for_win(score.ticks, par));
    // Each of the three is worth one, but no win goes without.
    if (request.merits && request.win) score.stars = std::max(1, *request.merits + (score.stars == 3 ? 1 : 0));
    if (game.is_practice && request.playthrough_id == game.playthrough.id) return;
    for (const std::string& id : {request.level_id, request.map_id}) keep_best(game.profile.progress, id, score);
}

} // namespace

ParRequest par_request(const Game& game) {
    const Playthrough& run = game.playthrough;
    return {game.world.stage,
            game.campaign->level_id(run.index),
            game.campaign->map_id(run.index),
            run.id,
            game.world.won && !run.scores.empty() ? std::optional(count(run.scores) - 1) : std::nullopt,
            merits_in(game.world)};
}

Ticks solvers_par(const Level& level, Effort effort) {
    const TapeSink discard = [](const Tape& /*part*/) {};
    const Solution solution = solve(World(level), discard, effort);
    return solution.verdict == Verdict::won ? par_for(solution, level) : 0;
}

void give_par(Game& game, const ParRequest& request, Ticks par) {
    const bool is_in_play = game.world.stage == request.stage;
    if (is_in_play) game.par = par;
    // An earlier game may have ended before it had this answer.
    const auto best = game.profile.progress.find(request.map_id);
    if (best != game.profile.progress.end() && best->second.stars == 0 && (request.win || !request.merits)) {
        give_stars(game, request, best->second, par);
    }

    std::vector<Win>& wins = game.playthrough.scores;
    if (request.playthrough_id != game.playthrough.id || !request.win || *request.win >= count(wins)) return;
    Win& win = wins[*request.win];
    if (win.stars > 0) return;
    give_stars(game, request, win, par);
    if (is_in_play) game.par = par_for_win(win.ticks, par);
    if (std::string line = is_in_play && !game.is_practice ? line_to_share(game) : ""; !line.empty()) {
        game.to_share = std::move(line);
    }
    if (has_end_page(request.stage->level)) return;
    announce(game, fmt::format("{} {} {} par {}", win.level_name, format_stars(win.stars), format_time(win.ticks),
                               format_time(par_for_win(win.ticks, par))));
}

void settle_par(Game& game) {
    if (game.has_level && !game.par) give_par(game, par_request(game), solvers_par(game.world.level()));
}

} // namespace halflight
