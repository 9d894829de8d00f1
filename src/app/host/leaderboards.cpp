#include "halflight/app/host/leaderboards.hpp"

#include "halflight/formats/script/recording.hpp"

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

} // namespace

void Leaderboards::after_tick(const Game& game, Input /*input*/, Events events) {
    wants_boards_ = wants_boards_ || events.has(Event::menu_opened);
    // The game keeps a tape only under the level's own settings. Endless levels differ by seed, and have no board.
    if (!events.has(Event::level_won) || !player_ || !game.playthrough.tape || game.campaign->is_endless()) return;
    const CampaignLevel& level = game.campaign->levels[game.playthrough.index];
    if (!wins_again(*level.level, *game.playthrough.tape, game.world.ticks)) return;
    const Assignments settings = catalog_.is_name(level.id) ? Assignments{{"level", catalog_.word_for(level.id), {}}}
                                                            : Assignments{{"level", std::string(kDaily), {}},
                                                                          {"date", game.campaign->source.date, {}}};
    const Attempt attempt{level.id, game.level_fingerprint, game.world.ticks,
                          attempt_script(settings, game.level_fingerprint, *game.playthrough.tape)};
    Attempt& best = waiting_.try_emplace(level.id, attempt).first->second;
    if (attempt.ticks < best.ticks) best = attempt;
}

void Leaderboards::submit() {
    try {
        for (; player_ && !waiting_.empty(); waiting_.erase(waiting_.begin())) {
            HostDatabase(state_, HostDatabase::Access::write).submit(*player_, waiting_.begin()->second);
            fetched_at_ = -kForever;
        }
    } catch (const UserError& error) {
        log_(error.what());
    }
}

void Leaderboards::fetch_boards(Game& game) {
    std::map<std::string, std::string> fingerprints;
    for (const CampaignRef& campaign : game.library->shelf) {
        for (const auto& [id, level] : campaign->levels) fingerprints[id] = fingerprint(*level);
    }
    try {
        game.boards =
            HostDatabase(state_, HostDatabase::Access::read)
                .boards([&](const std::string& id, const std::string& stored) { return fingerprints[id] == stored; });
    } catch (const UserError&) {
        return; // A host with nowhere to save has no boards, and the menu shows them empty.
    }
}

bool Leaderboards::on_wake(Game& game, Seconds now) {
    constexpr Seconds kRetryAfter = 30;
    constexpr Seconds kFreshFor = 2; // Or a client could keep the database busy by holding M.
    if (!waiting_.empty() && now >= retry_at_) {
        submit();
        if (!waiting_.empty()) retry_at_ = now + kRetryAfter;
    }
    if (!std::exchange(wants_boards_, false) || now < fetched_at_ + kFreshFor) return false;
    fetched_at_ = now;
    fetch_boards(game);
    return true;
}

} // namespace halflight
