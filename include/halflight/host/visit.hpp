#pragma once

#include "halflight/app/flags/request.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/host/seats.hpp"
#include "halflight/host/visitor.hpp"

namespace halflight {

/// One connection to a host.
struct Visit {
    const Request& host;                 ///< The operator's flags.
    std::vector<std::string_view> words; ///< The client's, after the name of what it asked for.
    Visitor visitor;

    Path state() const { return host.text("state"); }
};

/// What a client asked for is wrong. It is shown the reason and the usage, and gets status 2.
class BadRequest : public UserError {
public:
    using UserError::UserError;
};

/// Whatever UserError `read` throws is the client's fault.
template <typename Read>
auto from_client(const Read& read) {
    try {
        return read();
    } catch (const UserError& error) {
        throw BadRequest(error.what());
    }
}

/// The game's levels and the operator's. No word is taken as a path.
Catalog hosted_catalog(const Request& host);
/// Throws a UserError if --max-size is wrong.
WindowSize largest_window(const Request& host);
/// The client's terminal, within the operator's limits.
SessionOptions hosted_session_options(const Request& host, const Request& client);
/// Plays a session. A fault's own words may name a path, so they go to the log and not to the client.
Ending play_hosted(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks);
/// Logs the refusal, tells the client, and returns the exit status.
int refuse(const Visit& visit, const std::string& why);
/// If the visitor is banned, what to tell them.
std::optional<std::string> find_ban(const Visit& visit);

/// Only playing takes over the key's other game.
enum class SeatFor { playing, watching };
/// Takes a seat of the visitor's address, one of their key, and one of the host's. Otherwise returns why not, in the
/// client's terms.
std::optional<std::string> find_seat(const Visit& visit, Seats& seats, SeatFor purpose);

// What a client can ask for. Each returns the exit status.
int serve_play(const Visit& visit);
int serve_scores(const Visit& visit);
int serve_who(const Visit& visit);
int serve_watch(const Visit& visit);

} // namespace halflight
