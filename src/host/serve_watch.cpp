#include "halflight/app/flags/launch.hpp"
#include "halflight/host/client_command.hpp"
#include "halflight/host/lobby.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/save_places.hpp"
#include "halflight/host/visit.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace halflight {

int serve_who(const Visit& visit) {
    if (!visit.words.empty()) throw BadRequest("who takes nothing after it");
    print(who_text(visit.state()));
    return 0;
}

int serve_watch(const Visit& visit) {
    Catalog catalog = hosted_catalog(visit.host);
    const Request client = from_client([&] { return parse_client_flags(visit.words, 1); });
    if (client.operands.empty()) throw BadRequest("watch needs the name of a player");
    if (client.has("level") || client.has("name")) throw BadRequest("watch takes neither --level nor --name");
    const Launch launch = from_client([&] { return Launch(catalog, with_live_defaults(client.settings())); });
    const LivePlayer player = player_to_watch(visit.state(), client.operands.front());
    SessionOptions options = hosted_session_options(visit.host, client);
    std::optional<Seats> seats(visit.state());
    if (const auto why_not = find_seat(visit, *seats, SeatFor::watching)) return refuse(visit, *why_not);
    if (const Path folder = player_folder(visit.state(), visit.visitor.id);
        !visit.visitor.is_guest() && has_save(folder)) {
        options.preferences = PreferenceStore([&] { return Path(folder); });
    }

    Game game = launch.start();
    Lobby lobby(visit.state(), catalog, 0);
    lobby.only_watch(game, player);
    const Ending ending = play_hosted(game, options, {&lobby});

    seats.reset();
    log_event("left: " + visit.visitor.describe());
    alarm(2); // A client that has stopped reading would block a write for ever.
    if (ending.reason == Ending::Reason::idle) {
        print(fmt::format("No key for {} seconds, so the watching has ended.\n", visit.host.number("idle-limit")));
    } else if (ending.reason == Ending::Reason::quit && !lobby.said().empty()) {
        print(lobby.said() + ".\n");
    } else if (ending.reason == Ending::Reason::signal && ending.signal == kEndedByOperator) {
        print("The host's operator has ended the watching.\n");
        return 0;
    }
    print(link_advice(ending));
    return exit_status(ending);
}

} // namespace halflight
