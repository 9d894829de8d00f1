#include "halflight/host/leaderboards.hpp"

#include "halflight/formats/script/recording.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

constexpr int kRecordsShown = 3;

/// Whether the tape alone, in a fresh level, wins on its last tick.
bool wins_again(const Level& level, const Tape& tape, Ticks ticks) {
    Ghost ghost(level, tape);
    ghost.run_until(ticks);
    return ghost.world().won && ghost.world().ticks == ticks;
}

std::vector<CampaignLevel> levels_in(const Library& library) {
    std::vector<CampaignLevel> levels;
    for (const auto* campaigns : {&library.shelf, &library.others}) {
        for (const CampaignRef& campaign : *campaigns) {
            levels.insert(levels.end(), campaign->levels.begin(), campaign->levels.end());
        }
    }
    return levels;
}

std::vector<std::string> record_lines(const Library& library, const std::vector<Record>& records) {
    const std::vector<CampaignLevel> levels = levels_in(library);
    std::vector<std::string> lines;
    for (const auto& [level_id, entry] : records) {
        const auto level = std::ranges::find(levels, level_id, &CampaignLevel::id);
        if (level == levels.end()) continue;
        lines.push_back(
            fmt::format("Record: {} in {} by {}", level->level->name, format_time(entry.ticks), entry.name));
    }
    return lines;
}

constexpr const char* kDescentVersion = "2-descent";

Attempt descent_attempt(const Game& game) {
    return {std::string(kAbyss), kDescentVersion, -score_of(game.playthrough), descent_script(game)};
}

std::string standing_line(const std::string& level_name, const Standing& standing) {
    if (standing.rank == 0) return fmt::format("Not yet among the best {} in {}", kBoardLength, level_name);
    return fmt::format("{} {} of {} in {}", standing.improved ? "Rank" : "Your best keeps rank", standing.rank,
                       standing.board_size, level_name);
}

} // namespace

std::string_view why_unranked(const Game& game, std::chrono::system_clock::time_point now) {
    const std::optional<Descent>& run = game.playthrough.descent;
    if (game.playthrough.is_repeat) return "only the first attempt counts, and this is practice";
    if (run && !run->floors) return "not all of it was played as it was made";
    if (game.campaign->is_endless() && !run) return "this series has no board";
    if (game.playthrough.is_altered) return "a flag has changed the fog, the light or the map";
    if (game.playthrough.earlier_dangers.any()) return "the creatures were changed during it";
    if (!is_as_made(game)) return "only creatures on normal are ranked";
    if (!game.playthrough.tape) return "its presses could not all be kept";
    // A run that is under way at midnight may still be finished.
    constexpr std::chrono::hours kGrace(1);
    const bool has_closed =
        dated_series(*game.campaign, game.playthrough.index) && game.campaign->source.date < today_in_utc(now - kGrace);
    return has_closed ? "that day's board has closed" : "";
}

bool Leaderboards::check_ranked(const Game& game) {
    const std::string_view why = player_ ? why_unranked(game, std::chrono::system_clock::now()) : "you are a guest";
    if (!why.empty()) lobby_.say(fmt::format("This run is unranked: {}", why));
    return why.empty();
}

void Leaderboards::after_tick(const Game& game, Input /*input*/, Events events) {
    wants_boards_ = wants_boards_ || events.has(Event::menu_opened);
    // Whenever play begins or goes on, since the options or an intro may have come between.
    const bool is_playing = game.screen() == Screen::playing;
    const bool begins = (is_playing && !was_playing_) || events.has(Event::level_started) || game.tick == 1;
    was_playing_ = is_playing;
    if (begins && game.has_level) check_ranked(game);
    const Event counted = game.playthrough.descent ? Event::run_ended : Event::level_won;
    if (events.has(counted) && !game.playthrough.scores.empty() && check_ranked(game)) submit(game);
}

void Leaderboards::submit(const Game& game) {
    const auto attempt = game.playthrough.descent ? descent_attempt(game) : level_attempt(game);
    if (!attempt) return lobby_.say("This run is unranked: its presses do not win again");
    worker_.submit(player_.value(), *attempt,
                   [this, name = game.playthrough.descent ? game.campaign->name
                                                          : game.level->name](Game& shown, const Standing& standing) {
                       lobby_.say(standing_line(name, standing));
                       fetch_boards(shown);
                   });
}

std::optional<Attempt> Leaderboards::level_attempt(const Game& game) const {
    const CampaignLevel& level = game.campaign->levels[game.playthrough.index];
    if (!wins_again(*game.level, game.playthrough.tape.value(), game.world.ticks)) return std::nullopt;
    Assignments settings{{"level", catalog_.way_to(level.id)}};
    if (const auto series = dated_series(*game.campaign, game.playthrough.index)) {
        settings = {{"level", *series}, {"date", game.campaign->source.date}};
    }
    return Attempt{level.id, game.level_fingerprint, game.world.ticks,
                   attempt_script(settings, game.level_fingerprint, game.playthrough.tape.value())};
}

void Leaderboards::fetch_boards(const Game& game) {
    HostDatabase::Versions versions{{std::string(kAbyss), kDescentVersion}};
    for (const CampaignLevel& level : levels_in(*game.library)) {
        versions[level.id] = fingerprint(*level.in_edition(game.edition));
    }
    worker_.read([this, versions](HostDatabase& database) {
        return [this, boards = database.boards(versions), records = database.recent_records(versions, kRecordsShown)](
                   Game& shown) { lobby_.show_boards(boards, record_lines(*shown.library, records)); };
    });
}

void Leaderboards::fetch_record(const Game& game, const RecordRequest& request) {
    const auto take = [this, request](Game& shown, const Tape& tape) {
        if (length_of(tape) == request.entry.ticks) return lobby_.take_record(shown, request, tape);
        lobby_.say("The board has just changed. Please choose again");
        fetch_boards(shown);
    };
    const auto& [campaign, index] = request.level;
    worker_.read([take, rank = request.rank, id = campaign->level_id(index),
                  version = fingerprint(*campaign->level(index, game.edition))](HostDatabase& database) {
        const auto script = database.recording(id, version, rank);
        return [take, tape = script ? read_tape(*script) : Tape{}](Game& shown) { take(shown, tape); };
    });
}

Seconds Leaderboards::wake_at() const {
    constexpr Seconds kFreshFor = 2; // Or a client could keep the database busy by holding M.
    return wants_boards_ ? fetched_at_ + kFreshFor : kForever;
}

bool Leaderboards::on_wake(Game& game, Seconds now) {
    if (std::exchange(offered_, game.library) != game.library) {
        wants_boards_ = true;
        worker_.write([levels = levels_in(*game.library)](HostDatabase& database) {
            database.offer(levels);
            return DatabaseWorker::Reply{};
        });
    }
    if (const auto request = lobby_.take_request(); request && now >= may_request_at_) {
        constexpr Seconds kBetweenRequests = 0.1;
        may_request_at_ = now + kBetweenRequests;
        fetch_record(game, *request);
    }
    if (now < wake_at()) return false;
    wants_boards_ = false;
    fetched_at_ = now;
    fetch_boards(game);
    return false;
}

} // namespace halflight
