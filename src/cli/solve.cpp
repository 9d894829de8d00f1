#include "halflight/app/flags/launch.hpp"
#include "halflight/base/text.hpp"
#include "halflight/cli/commands.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/solver/solver.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// The flags, and whatever else could be different on another day or in another release. They are only defaults, so
/// that the script can be given other lines above it, or be included.
std::string default_lines(const Request& request, const Campaign& campaign) {
    Assignments settings = request.settings();
    if (!request.has("date") && std::ranges::any_of(campaign.source.levels, is_dated)) {
        settings.push_back({"date", campaign.source.date});
    }
    if (!request.has("edition")) settings.push_back({"edition", std::to_string(kNewestEdition)});
    std::string lines;
    for (Assignment& setting : settings) {
        setting.is_default = true;
        lines += script_line(setting);
    }
    return lines;
}

} // namespace

int solve_command(const Request& request) {
    const int endless_depth = request.integer("depth");
    Catalog catalog;
    Game game = Launch(catalog, request.settings()).start();
    std::string script = default_lines(request, *game.campaign);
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
    if (game.screen() == Screen::title) play({{Button::strike}, 1});
    for (wait_for_curtain(); game.has_level; wait_for_curtain()) {
        if (game.campaign->is_endless() && game.playthrough.index == endless_depth) break;
        if (game.screen() != Screen::playing) {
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
    print(script + (game.has_level ? fmt::format("expect level_number == {}\n", endless_depth + 1)
                                   : "expect screen == victory\n"));
    return 0;
}

} // namespace halflight
