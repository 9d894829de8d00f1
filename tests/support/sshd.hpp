#pragma once

#include "terminal.hpp"

namespace halflight::testing {

/// A real sshd on a loopback port, with keys and a config of its own, that lets the current user in.
class Sshd {
public:
    /// `config` follows the settings that any such server needs.
    Sshd(const TempFolder& folder, const std::string& config);

    /// Makes the key if there is none of that name yet.
    std::string key(const std::string& name) const;
    /// An ssh command: `options`, the host, then `remote`.
    Arguments ssh(const std::string& key_name, const Arguments& options, const Arguments& remote = {}) const;
    int port() const { return port_; }
    std::string log() const { return contents(folder_ / "sshd.log"); }

private:
    const TempFolder& folder_;
    int port_;
    std::optional<Child> process_;
};

/// The fragment that we ship, fitted to the current user and the built game, with these flags for `host`.
std::string shipped_sshd_config(const TempFolder& folder, const std::string& host_flags,
                                const Path& program = game_program());

/// Why an sshd cannot be started here; empty if it can.
std::string sshd_obstacle();

} // namespace halflight::testing
