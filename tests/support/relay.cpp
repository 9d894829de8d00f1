#include "relay.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace halflight::testing {
namespace {

/// Returns how many bytes it moved, and ends the process when either side has closed.
double pass_on(int from, int to, std::size_t most) {
    std::string bytes(most, '\0');
    const ssize_t got = read(from, bytes.data(), most);
    if (got <= 0 || write(to, bytes.data(), got) != got) _exit(0);
    return static_cast<double>(got);
}

[[noreturn]] void carry(int client, int server, double rate) {
    const int on = 1;
    for (const int end : {client, server}) setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    for (Seconds free_at = 0;;) {
        const bool is_free = clock_now() >= free_at;
        std::array<pollfd, 2> ends{{{client, POLLIN, 0}, {is_free ? server : -1, POLLIN, 0}}};
        poll(ends.data(), ends.size(), is_free ? -1 : 2);
        if (ends[0].revents != 0) pass_on(client, server, 4096);
        if (ends[1].revents == 0) continue;
        free_at =
            std::max(free_at, clock_now() - 0.02) + pass_on(server, client, rate == kForever ? 65536 : 512) / rate;
    }
}

} // namespace

Relay::Relay(const Sshd& sshd, double rate) : sshd_(sshd) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t length = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, generic, length) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, generic, &length) != 0) {
        throw std::runtime_error("the relay cannot listen");
    }
    port_ = ntohs(address.sin_port);
    if (process_.emplace(fork()).id() == 0) {
        const int client = accept(listener, nullptr, nullptr);
        const int server = socket(AF_INET, SOCK_STREAM, 0);
        address.sin_port = htons(sshd.port());
        if (client < 0 || connect(server, generic, length) != 0) _exit(1);
        carry(client, server, rate);
    }
    close(listener);
}

Arguments Relay::ssh(const std::string& remote) const {
    Arguments command =
        sshd_.ssh("first", {"-t", "-q", "-o", fmt::format("HostKeyAlias=[127.0.0.1]:{}", sshd_.port())}, {remote});
    *std::next(std::ranges::find(command, "-p")) = std::to_string(port_);
    return command;
}

Turn measure_turn(Terminal& terminal, Seconds time) {
    constexpr Seconds kRepeatDelay = 0.5;
    // A game that has lost a connection is paused. The first key finds the new one, and the second plays on.
    for (int key = 0; key < 2; ++key) {
        terminal.type(" ");
        terminal.wait_for_quiet(0.5);
    }
    const std::size_t before = terminal.received.size();
    terminal.hold(kRightKey, kRepeatDelay + time, kRepeatDelay);
    const std::size_t at_release = terminal.received.size();
    const Seconds released = clock_now();
    terminal.wait_for_quiet(0.5);
    return {static_cast<double>(at_release - before) / time, static_cast<double>(terminal.received.size() - at_release),
            terminal.last_received - released};
}

RemoteGame::RemoteGame(const std::string& multiplexer) {
    const std::string game = game_program().string() + " --level courtyard --fog dither --mute";
    const std::string settings = fmt::format("LANG=C.UTF-8 HOME={0} SCREENDIR={0}/sockets", home_.path().string());
    const std::string tmux = fmt::format("{} tmux -u -S {} -f {}", settings, home_ / "socket",
                                         home_.write("tmux.conf", "set -g status off\n"));
    const std::string screen =
        fmt::format("{} screen -U -c {}", settings, home_.write("screenrc", "startup_message off\n"));
    const bool is_tmux = multiplexer == "tmux";
    attach_ = is_tmux ? tmux + " attach" : screen + " -x game";
    const Outcome started = run_shell(
        is_tmux ? fmt::format("{} new -d '{}'", tmux, game) : fmt::format("{} -dmS game {}", screen, game), {});
    if (started.status != 0) throw std::runtime_error(multiplexer + " did not start: " + started.err);
}

RemoteGame::~RemoteGame() {
    if (!terminal_) return;
    terminal_->type("q");
    terminal_->wait_for_exit();
}

Terminal& RemoteGame::attach(double rate, WindowSize size, const std::string& prefix) {
    relay_.reset();
    terminal_.reset();
    terminal_.emplace(relay_.emplace(sshd_, rate).ssh(prefix + attach_), TerminalOptions{.size = size});
    if (!terminal_->wait_until([&] { return count_of(terminal_->received, "▀") > 0; })) {
        throw std::runtime_error("no picture came: " + terminal_->screen.text());
    }
    return *terminal_;
}

} // namespace halflight::testing
