#include "halflight/app/host/leaderboards.hpp"

#include "halflight/formats/script/recording.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <utility>

namespace halflight {
namespace {

/// Whether the tape alone, in a fresh level, wins on its last tick.
bool wins_again(const Level& level, const Tape& tape, Ticks ticks) {
    World world(level);
    for (const Hold hold : tape) {
        play_hold(hold, [&](Input input) {
            if (!world.won) step(world, input);
        });
    }
    return world.won && world.ticks == ticks;
}

std::vector<CampaignLevel> levels_in(const Library& library) {
    std::vector<CampaignLevel> levels;
    for (const auto* campaigns : {&library.shelf, &library.others}) {
        for (const CampaignRef& campaign : *campaigns)
            levels.insert(levels.end(), campaign->levels.begin(), campaign->levels.end());
    }
    return levels;
}

} // namespace

void Leaderboards::after_tick(const Game& game, Input /*input*/, Events events) {
    wants_boards_ = wants_boards_ || events.has(Event::menu_opened);
    // The game keeps a tape only under the level's own settings. Endless levels differ by seed, and have no board.
    if (!events.has(Event::level_won) || !player_ || !game.playthrough.tape || game.campaign->is_endless()) return;
    if (danger_in_level(game) != Danger::normal) return;
    const CampaignLevel& level = game.campaign->levels[game.playthrough.index];
    if (!wins_again(*level.level, *game.playthrough.tape, game.world.ticks)) return;
    const Assignments settings = catalog_.is_name(level.id)
                                     ? Assignments{{"level", catalog_.word_for(level.id), {}}}
                                     : Assignments{{"level", level.id.substr(0, level.id.find('-')), {}},
                                                   {"date", game.campaign->source.date, {}}};
    const Attempt attempt{level.id, game.level_fingerprint, game.world.ticks,
                          attempt_script(settings, game.level_fingerprint, *game.playthrough.tape)};
    worker_.submit(*player_, attempt);
    fetched_at_ = -kForever;
}

void Leaderboards::fetch_boards(const Game& game) {
    HostDatabase::Versions versions;
    for (const auto& [id, level] : levels_in(*game.library)) versions[id] = fingerprint(*level);
    worker_.read([versions](HostDatabase& database) {
        return [boards = database.boards(versions)](Game& shown) { shown.boards = boards; };
    });
}

bool Leaderboards::on_wake(Game& game, Seconds now) {
    constexpr Seconds kFreshFor = 2; // Or a client could keep the database busy by holding M.
    if (!std::exchange(has_offered_, true)) {
        worker_.write([levels = levels_in(*game.library)](HostDatabase& database) {
            database.offer(levels);
            return DatabaseWorker::Reply{};
        });
    }
    if (!std::exchange(wants_boards_, false) || now < fetched_at_ + kFreshFor) return false;
    fetched_at_ = now;
    fetch_boards(game);
    return false;
}

} // namespace halflight
