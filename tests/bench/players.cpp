// Two simulated players, who take the solver's route and walk as it does, and differ only in what they heed.

#include "../../src/solver/errand.hpp"
#include "bench.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/render/draw.hpp"
#include "support/games.hpp"

#include <fmt/format.h>

#include <deque>

namespace halflight::testing {
namespace {

/// What was on the screen 300 ms ago: the creatures in view, and those that had an arrow at its edge.
class LateEyes {
public:
    void see(const World& world) {
        constexpr std::size_t kLateTicks = 18;
        constexpr double kArrowsWithin = 7;
        std::vector<Vec2>& seen = sights_.emplace_back(world.creature_at);
        for (int i = 0; i < count(seen); ++i) {
            const bool has_arrow = is_threat(world, i) && distance(seen[i], world.player.at) < kArrowsWithin;
            if (!has_arrow && !is_in_view(world, seen[i])) seen[i] = {-100, -100};
        }
        if (sights_.size() > kLateTicks) sights_.pop_front();
    }

    std::vector<Threat> threats(World world) const {
        if (sights_.empty()) return {};
        world.creature_at = sights_.front();
        return threats_to(world);
    }

private:
    std::deque<std::vector<Vec2>> sights_;
};

struct Try {
    World world;
    Tape tape;
};

/// It asks for a new route whenever an errand fails, and gives up after `lives` catches or ten minutes.
Try play_as(bool is_careful, const Level& level, int lives) {
    constexpr Ticks kLongest = 600 * kTicksPerSecond;
    Try result{World(level)};
    World& world = result.world;
    const FloorPlan plan(world.stage);
    LateEyes eyes;
    SearchState search{plan};
    search.perceive = [&](const World& now) { return eyes.threats(now); };
    search.after_tick = [&](const World& now) { eyes.see(now); };
    for (int plans = 0; !world.won && world.caught < lives && world.ticks < kLongest && plans < 40; ++plans) {
        std::vector<Errand> route;
        solve(world, {}, {.ticks = 60'000}, route);
        if (route.empty()) route.push_back({Errand::Task::wait, 0, 1});
        for (const Errand& errand : route) {
            if (!is_careful && errand.task == Errand::Task::feed_torch) continue;
            Walker walker(world, search, is_careful ? Tactic::wary : Tactic::bold);
            const bool is_done = run_errand(walker, errand) || walker.has_paused();
            while (is_stunned(walker.world()) && !walker.world().won) walker.press({});
            result.tape.insert(result.tape.end(), walker.played().tape.begin(), walker.played().tape.end());
            world = walker.world();
            if (walker.played().caught > 0 || (!is_done && errand.task != Errand::Task::wait)) break;
        }
    }
    return result;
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
