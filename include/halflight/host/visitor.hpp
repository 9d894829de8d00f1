#pragma once

#include "halflight/app/storage/files.hpp"

#include <optional>

namespace halflight {

/// Who has connected, by sshd's word.
struct Visitor {
    std::string id;      ///< A hash of their public key. Empty for a guest, as is `key`.
    std::string key;     ///< Its fingerprint, as sshd logs it.
    std::string address; ///< Empty if it is not known.

    bool is_guest() const { return id.empty(); }
    /// For the log only.
    std::string describe() const;
};

/// From the file that sshd's ExposeAuthInfo writes, and from SSH_CONNECTION. Only a public key is an identity.
Visitor identify(const Path& auth_info, std::string_view connection);

/// What counts as one address: all of an IPv4 address, and the first 64 bits of an IPv6 one. Empty if it is neither.
std::string network_of(const std::string& address);
bool is_loopback(const std::string& address);

} // namespace halflight
