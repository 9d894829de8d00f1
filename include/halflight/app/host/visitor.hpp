#pragma once

#include "halflight/app/storage/files.hpp"

#include <optional>

namespace halflight {

/// A hash of the public key in the file that sshd's ExposeAuthInfo writes. Nothing for any other login.
std::optional<std::string> player_id(const Path& auth_info);

/// One of a host's limited places. It is a lock on one byte of a file, so it comes free however the process ends.
class Seat {
public:
    Seat(const Path& state, int seats);

    bool is_held() const { return is_held_; }

private:
    std::optional<FileHandle> file_;
    bool is_held_ = false;
};

} // namespace halflight
