#pragma once

#include "halflight/base/time.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace halflight {

struct TcpEnd {
    std::string_view address;
    std::string_view port;
};

/// One end of a TCP connection. The counts are of bytes.
struct TcpState {
    std::uint64_t written = 0;
    std::uint64_t acknowledged = 0;
    std::uint64_t read = 0;
    Seconds round_trip = 0; ///< The shortest of late.
    Seconds quiet_for = 0;  ///< Since data last came.
};

/// Asks the kernel, as `ss` does. Nothing if this machine has no such connection, or is not Linux.
std::optional<TcpState> tcp_state(TcpEnd local, TcpEnd remote);

} // namespace halflight
