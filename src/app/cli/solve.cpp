#include "halflight/app/cli/commands.hpp"
#include "halflight/app/cli/launch.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/solver/solver.hpp"

#include <fmt/format.h>

namespace halflight {

int solve_command(const Request& request) {
    const int endless_depth = request.integer("depth");
    Catalog catalog;
    Game game = Launch(catalog, request.settings()).start();
    std::string script;
    // The script is played as it is written, so it is known to win before any of it is printed.
    const auto play = [&](Hold hold) {
        script += script_line(hold);
        play_hold(hold, [&](Input input) { tick(game, input); });
    };
    const auto wait_for_curtain = [&] {
        const Ticks before = game.tick;
        while (game.curtain.is_moving()) tick(game, {});
        if (game.tick > before) script += script_line(Hold{{}, game.tick - before});
    };
    if (game.screen == Screen::title) play({{Button::strike}, 1});
    for (wait_for_curtain(); game.has_level; wait_for_curtain()) {
        if (game.campaign->is_endless() && game.playthrough.index == endless_depth) break;
        if (game.screen != Screen::playing) {
            play({{Button::strike}, 1}); // Past the intro, or the level's end.
            continue;
        }
        const std::string name = game.world.level().name;
        script += fmt::format("# {}\n", name);
        const Solution solution = solve(game.world, [&](const Tape& part) {
            std::ranges::for_each(part, play);
            if (script.size() <= kMaxScriptBytes) return;
            throw UserError(fmt::format(
                "winning {} takes more presses than a script of {} MiB holds; `halflight check` proves it without one",
                in_quotes(name), kMaxScriptBytes >> 20U));
        });
        if (solution.verdict != Verdict::won) {
            warn(fmt::format(fmt::runtime(solution.verdict == Verdict::unwinnable
                                              ? "{} cannot be won; `halflight check` says why"
                                              : "the solver gave up on {}, which may still be winnable"),
                             in_quotes(name)));
            return 1;
        }
    }
    print(script + (game.campaign->is_endless() ? fmt::format("expect level_number == {}\n", endless_depth + 1)
                                                : "expect screen == victory\n"));
    return 0;
}

} // namespace halflight
