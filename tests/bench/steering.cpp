// One simulated player's times with key releases and without them, and what steering costs in CPU and in recordings.

#include "bench.hpp"
#include "halflight/solver/solver.hpp"
#include "support/games.hpp"
#include "support/typist.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

constexpr int kSeeds = 12;

/// The mean over the seeds. A level that is not won makes it endless.
Seconds time_to_play(const Campaign& campaign, Seconds delay, bool releases, Habits habits) {
    Seconds total = 0;
    for (int seed = 0; seed < kSeeds; ++seed) {
        Hands hands(*campaign.level(0), delay, releases);
        Typist typist(hands, seed, habits);
        for (const CampaignLevel& entry : campaign.levels) {
            const auto ticks = typist.play(*entry.level);
            if (!ticks) return kForever;
            total += static_cast<double>(*ticks) / kTicksPerSecond;
        }
    }
    return total / kSeeds;
}

void bench_campaign(const Campaign& campaign) {
    Ticks solver = 0;
    for (const CampaignLevel& entry : campaign.levels) solver += solve(World(*entry.level)).ticks;
    report(campaign.id + ": seconds for the solver", static_cast<double>(solver) / kTicksPerSecond);
    for (const Seconds delay : {0.25, 0.5, 0.66}) {
        const Seconds with = time_to_play(campaign, delay, true, {});
        const Seconds without = time_to_play(campaign, delay, false, {});
        report_at_most(fmt::format("{}, {:.0f} ms: time without releases over with", campaign.id, delay * 1000),
                       without / with, 1.2, fmt::format("{:.1f} / {:.1f} s", without, with));
    }
    // This shows whether the player's habits waste what releases allow, which would flatter the ratios.
    report(campaign.id + ": seconds with releases, holding turns",
           time_to_play(campaign, 0.5, true, {.holds_turns = true}));
    report(campaign.id + ": the same without releases, 660 ms",
           time_to_play(campaign, 0.66, false, {.holds_turns = true}));
}

/// A hall with a key and an urn on each of `things` tiles, well away from the walk along its first row.
Level hall_with(int things) {
    std::string map = std::string(130, '#') + "\n#S" + std::string(126, '.') + "E#\n";
    for (int y = 0; y < 76; ++y) map += "#" + std::string(128, '.') + "#\n";
    Level level = level_from(map_text(map + std::string(130, '#')));
    const Prop urn = level_from(room_text("props = [{ x = 4.5, y = 1.5, health = 1 }]")).props.at(0);
    for (int i = 0; i < things; ++i) {
        level.keys.push_back({centre({1 + i % 128, 13 + i / 128})});
        level.props.push_back(urn);
        level.props.back().at = level.keys.back().at;
        level.props.back().sprite = 0;
    }
    return level;
}

Seconds time_to_steer(const Level& level) {
    const World world(level);
    Steering steering;
    return least_cpu_time([&] {
        for (int i = 0; i < 2000; ++i) steering.next_tick({.pointer = 0.0}, &world);
    });
}

} // namespace

void bench_steering() {
    const Catalog catalog;
    for (const CampaignRef& campaign : catalog.campaigns()) {
        if (campaign->id == "classic" || campaign->id == "descent") bench_campaign(*campaign);
    }
    const Seconds few = time_to_steer(hall_with(8));
    const Seconds many = time_to_steer(hall_with(8192));
    report_at_most("CPU with 8,192 keys and props over 8", many / few, 2,
                   fmt::format("{:.1f} / {:.1f} us a tick", many * 500, few * 500));
}

} // namespace halflight::testing
