#include "halflight/app/live/multiplexer.hpp"

#include "halflight/app/storage/files.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "tcp_state.hpp"

#include <algorithm>
#include <fstream>
#include <set>

namespace halflight {
namespace {

constexpr Seconds kJustNow = 1;

/// Processes come and go, and most are other people's, so whatever cannot be read counts as empty.
std::vector<Path> entries(const Path& folder) {
    std::vector<Path> found;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        found.push_back(at->path());
    }
    return found;
}

std::string link_target(const Path& link) {
    std::error_code error;
    return std::filesystem::read_symlink(link, error).string();
}

/// The rest of the first record in the file that starts so.
std::optional<std::string> record_after(const Path& path, std::string_view start, char separator) {
    std::ifstream file(path);
    for (std::string record; std::getline(file, record, separator);) {
        if (record.starts_with(start)) return record.substr(start.size());
    }
    return std::nullopt;
}

/// The server holds open the terminal of each attached client. TMUX is "socket,server,session", and STY "server.name".
std::set<std::string> attached_terminals() {
    const std::vector<std::string_view> tmux = split(environment("TMUX"), ',');
    const std::string_view screen = environment("STY");
    std::set<std::string> terminals;
    for (const std::string_view server :
         {tmux.size() < 3 ? "" : tmux[tmux.size() - 2], screen.substr(0, screen.find('.'))}) {
        if (!parse_integer(server)) continue;
        for (const Path& file : entries(Path("/proc") / server / "fd")) {
            const std::string target = link_target(file);
            if (target.starts_with("/dev/pts/") || target.starts_with("/dev/tty")) terminals.insert(target);
        }
    }
    return terminals;
}

/// Each attached client's SSH_CONNECTION, which is empty for one at this machine.
/// The game's own is only a last resort: it is as old as the session, which may have been attached anew since.
std::vector<std::string> client_connections() {
    const std::set<std::string> terminals = attached_terminals();
    std::vector<std::string> connections;
    for (const Path& process : entries("/proc")) {
        if (!terminals.contains(link_target(process / "fd/0"))) continue;
        if (!record_after(process / "comm", "tmux", '\n') && !record_after(process / "comm", "screen", '\n')) continue;
        connections.push_back(record_after(process / "environ", "SSH_CONNECTION=", '\0').value_or(""));
    }
    if (connections.empty()) connections.emplace_back(environment("SSH_CONNECTION"));
    return connections;
}

struct Sighting {
    OuterLink link;
    Seconds quiet_for = 0;
};

std::optional<Sighting> look_at(std::string_view connection) {
    const std::vector<std::string_view> words = split(connection, ' ');
    if (words.size() != 4) return std::nullopt;
    const TcpEnd client{words[0], words[1]};
    const TcpEnd server{words[2], words[3]};
    const auto near = tcp_state(server, client);
    if (!near) return std::nullopt;
    // A tunnel or a proxy on this machine acknowledges at once, and the backlog is then what it has not read.
    const auto far = tcp_state(client, server);
    const auto delivered = std::min(near->written, far ? far->read : near->acknowledged);
    return Sighting{{OuterLink::State::seen, static_cast<int>(parse_integer(client.port).value_or(0)),
                     static_cast<double>(delivered), static_cast<double>(near->written - delivered), near->round_trip},
                    near->quiet_for};
}

} // namespace

Multiplexer::Multiplexer() {
    search(false);
}

OuterLink Multiplexer::outer_link(bool key_came, Seconds now) {
    auto sighting = look_at(connection_);
    if (key_came && (!sighting || sighting->quiet_for > kJustNow) && now >= searched_at_ + kJustNow) {
        searched_at_ = now;
        search(true);
        sighting = look_at(connection_);
    }
    if (sighting) return sighting->link;
    return {connection_.empty() ? state_ : OuterLink::State::closed};
}

void Multiplexer::search(bool key_came) {
    if (environment("TMUX").empty() && environment("STY").empty()) return;
    state_ = OuterLink::State::hidden;
    connection_.clear();
    Seconds least_quiet = key_came ? kJustNow : kForever;
    for (const std::string& connection : client_connections()) {
        if (connection.empty()) state_ = OuterLink::State::none;
        if (const auto sighting = look_at(connection); sighting && sighting->quiet_for < least_quiet) {
            least_quiet = sighting->quiet_for;
            connection_ = connection;
        }
    }
}

} // namespace halflight
