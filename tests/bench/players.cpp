// Two simulated players, who take the solver's route on a keyboard with no releases, and differ only in what they heed.

#include "bench.hpp"
#include "follower.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/render/draw.hpp"
#include "support/games.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

struct Try {
    World world;
    Tape tape;
};

/// It asks for a new route whenever an errand fails, and gives up after `lives` catches or ten minutes.
Try play_as(bool is_careful, const Level& level, int lives) {
    constexpr Ticks kLongest = 600 * kTicksPerSecond;
    Follower player(level, is_careful ? Tactic::wary : Tactic::bold);
    const World& world = player.world();
    std::vector<Errand> route;
    for (int plans = 0; !world.won && world.caught < lives && world.ticks < kLongest && plans < 40; ++plans) {
        // Where the solver sees no way on, the errand that failed is tried again.
        if (std::vector<Errand> fresh; solve(world, {}, {.ticks = 60'000}, fresh).verdict == Verdict::won) {
            route = fresh;
        }
        const auto is_done = [&](const Errand& errand) {
            return (!is_careful && errand.task == Errand::Task::feed_torch) || player.run(errand);
        };
        const Ticks before = world.ticks;
        route.erase(route.begin(), std::ranges::find_if_not(route, is_done));
        // With no time passing, every further plan would fail as this one did.
        if (world.ticks == before) player.run({.task = Errand::Task::wait, .variant = 1});
    }
    return {world, player.tape()};
}

/// In percent. The profile remembers which creatures have been met.
double share_with_words(const Level& level, const Tape& tape, Profile& profile) {
    Game game = game_in({level}, {.start_level = 0, .profile = profile});
    game.view = LevelView{};
    const auto frame = std::make_unique<Frame>();
    int frames = 0;
    int worded = 0;
    for (const Hold hold : tape) {
        play_hold(hold, [&](Input input) {
            tick(game, input);
            if (game.tick % 10 != 0 || game.screen() != Screen::playing) return;
            draw(game, *frame, 2);
            ++frames;
            const bool has_hint = frame->hud.value().shows_hint && !frame->hint.empty();
            worded += has_hint || std::ranges::count(frame->text, TextRole::notice, &TextRun::role) > 0 ? 1 : 0;
        });
    }
    profile = game.profile;
    return 100.0 * worded / std::max(1, frames);
}

int middle_of(std::vector<int> figures) {
    std::ranges::sort(figures);
    return figures.at(figures.size() / 2);
}

void bench_player(bool is_careful) {
    constexpr int kPatience = 6; // Catches.
    const std::string who = is_careful ? "careful: " : "heedless: ";
    std::vector<Level> levels;
    const CampaignRef nightfall = Catalog().choose({{"nightfall"}}).campaign;
    for (const CampaignLevel& entry : nightfall->levels) levels.push_back(*entry.level);
    for (int day = 1; day <= 30; ++day) levels.push_back(*tonight_campaign(fmt::format("2027-03-{:02}", day)).level(0));
    std::vector<int> catches;
    std::string each;
    int wins = 0;
    int with_three_stars = 0;
    double words = 0;
    Profile profile;
    for (const Level& level : levels) {
        const Try played = play_as(is_careful, level, kPatience);
        const double share = share_with_words(level, played.tape, profile);
        if (count(catches) < nightfall->size()) {
            each += fmt::format(" {}{}", played.world.caught, played.world.won ? "" : "x");
        }
        const bool is_perfect = played.world.won && merits_in(played.world) == 2 && played.world.ticks <= level.par;
        with_three_stars += count(catches) >= nightfall->size() && is_perfect ? 1 : 0;
        catches.push_back(played.world.caught);
        wins += played.world.won ? 1 : 0;
        words += share / count(levels);
    }
    std::vector<int> depths;
    for (int seed = 1; seed <= 9; ++seed) {
        int depth = 0;
        for (int lives = Descent{}.lives; lives > 0 && depth < kDeepestFloor;) {
            const World end = play_as(is_careful, *abyss_campaign(seed).level(depth++), lives).world;
            lives = end.won ? lives - end.caught : 0;
        }
        depths.push_back(depth);
    }
    if (is_careful) {
        report_at_least(who + "levels won, of 42", wins, count(levels));
        report_at_most(who + "catches in a level, the median", middle_of(catches), 1, "in nightfall" + each);
        report_at_least(who + "depth in the abyss, the median of 9", middle_of(depths), 8, "buying nothing");
    } else {
        const auto caught_in = std::count_if(catches.begin() + 1, catches.end(), [](int times) { return times > 0; });
        report_at_least(who + "levels after the first with a catch, of 41", static_cast<double>(caught_in),
                        count(levels) - 1, "in nightfall" + each);
        report_at_most(who + "days with three stars, of 30", with_three_stars, 3);
        report_at_most(who + "depth in the abyss, the median of 9", middle_of(depths), 4);
    }
    report_at_most(who + "frames with words over the picture, %", words, 20);
}

} // namespace

void bench_players() {
    bench_player(false);
    bench_player(true);
}

} // namespace halflight::testing
