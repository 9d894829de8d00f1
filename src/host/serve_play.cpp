#include "halflight/app/flags/launch.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "halflight/app/live/calendar.hpp"
#include "halflight/app/live/par_finder.hpp"
#include "halflight/host/account.hpp"
#include "halflight/host/broadcast.hpp"
#include "halflight/host/client_command.hpp"
#include "halflight/host/leaderboards.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/names.hpp"
#include "halflight/host/visit.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

namespace halflight {
namespace {

/// Empty if the game did not end by another's doing.
std::string_view why_ended(Ending ending) {
    if (ending.reason != Ending::Reason::signal) return {};
    if (ending.signal == kTakenOver) return "Your key has connected again, and has taken over this game.\n";
    return ending.signal == kEndedByOperator ? "The host's operator has ended this game.\n" : "";
}

std::string last_words(const Visit& visit, const Game& game, Ending ending, const Account& account) {
    std::string words(why_ended(ending));
    if (ending.reason == Ending::Reason::idle) {
        words =
            fmt::format("Idle for {} seconds, so the game has ended.{}\n", visit.host.number("idle-limit"),
                        account.player() && game.has_level && game.has_moved ? " C on the title continues it." : "");
    } else if (ending.reason != Ending::Reason::quit) {
        return words;
    } else if (!game.to_share.empty()) {
        words = game.to_share + '\n';
    }
    return words + link_advice(ending) + account.parting_words();
}

/// Making keys is free, so the preferences of those who never play must be bounded too.
void tidy_after(const Visit& visit, const Account& account) {
    std::error_code error;
    if (!account.player() || has_save(account.folder()) || !std::filesystem::exists(account.folder(), error)) return;
    try {
        trim_unplayed(visit.state(), visit.host.integer("max-saves"));
    } catch (const UserError& problem) {
        log_problem(problem.what());
    }
}

} // namespace

int serve_play(const Visit& visit) {
    Catalog catalog = hosted_catalog(visit.host);
    const Request client = from_client([&] { return parse_client_flags(visit.words); });
    if (client.has("name")) from_client([&] { check_player_name("--name", client.text("name")); });
    const Launch launch = from_client([&] { return Launch(catalog, with_live_defaults(client.settings())); });
    SessionOptions options = hosted_session_options(visit.host, client);

    // The key's earlier game has saved before this one loads, so no run can be played twice from one point.
    std::optional<Seats> seats(visit.state());
    if (const auto why_not = find_seat(visit, *seats, SeatFor::playing)) return refuse(visit, *why_not);

    DatabaseWorker worker(visit.state());
    Account account(visit, client, worker);
    Autosaver saver([&] { return account.folder(); },
                    [&] { claim_save_place(account.folder(), visit.host.integer("max-saves"), std::time(nullptr)); });
    options.preferences = PreferenceStore([&] { return account.folder(); });
    Game game = launch.start({.profile = saver.loaded(),
                              .first_playthrough_id = random_playthrough_id(),
                              .is_hosted = true,
                              .is_live = true,
                              .is_over_ssh = true});
    std::optional<Broadcast> broadcast(std::in_place, visit.state(),
                                       [&] { return account.player() ? account.player()->name : "guest"; });
    Lobby lobby(visit.state(), catalog, broadcast->visit());
    Leaderboards leaderboards(worker, catalog, account.player(), lobby);
    ParFinder par_finder;
    Calendar calendar;
    const Ending ending = play_hosted(
        game, options, {&worker, &account, &calendar, &par_finder, &saver, &leaderboards, &lobby, &*broadcast});

    std::signal(kTakenOver, SIG_IGN);
    broadcast.reset();
    worker.finish();
    tidy_after(visit, account);
    seats.reset();
    log_event("left: " + visit.visitor.describe());
    if (const std::string words = last_words(visit, game, ending, account); !words.empty()) {
        alarm(2); // A client that has stopped reading would block this write for ever.
        print(words);
    }
    return why_ended(ending).empty() ? exit_status(ending) : 0;
}

} // namespace halflight
