#pragma once

#include "sshd.hpp"

namespace halflight::testing {

/// A narrow link to an sshd, on loopback, for one connection. What waits its turn stays in the sockets' buffers.
class Relay {
public:
    /// `rate` is in bytes a second towards the client.
    Relay(const Sshd& sshd, double rate);

    /// An ssh command that runs `remote` on a pty, by way of this.
    Arguments ssh(const std::string& remote) const;

private:
    const Sshd& sshd_;
    int port_ = 0;
    std::optional<Child> process_;
};

struct Turn {
    double bytes_per_second = 0; ///< While the key repeats.
    double bytes_after = 0;      ///< That came once it was let go.
    Seconds runs_on_for = 0;
};

/// Holds a turning key, and waits until the picture is still.
Turn measure_turn(Terminal& terminal, Seconds time);

/// A game in "tmux" or "screen", started at this machine and attached to through an sshd and a relay.
class RemoteGame {
public:
    explicit RemoteGame(const std::string& multiplexer);
    RemoteGame(const RemoteGame&) = delete;
    RemoteGame& operator=(const RemoteGame&) = delete;
    ~RemoteGame();

    /// Cuts off any earlier connection, and waits for the picture. `prefix` goes before the command that attaches.
    Terminal& attach(double rate, WindowSize size, const std::string& prefix = {});

private:
    TempFolder home_;
    Sshd sshd_{home_, ""};
    std::string attach_;
    std::optional<Relay> relay_;
    std::optional<Terminal> terminal_;
};

} // namespace halflight::testing
