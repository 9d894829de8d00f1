#pragma once

#include "halflight/app/storage/files.hpp"

#include <csignal>
#include <cstdint>
#include <optional>

namespace halflight {

// The signals that make a game save and end, by what its player is then told.
inline constexpr int kTakenOver = SIGUSR1;
inline constexpr int kEndedByOperator = SIGUSR2;

/// A host's limited places. Each is a lock on one byte of a file, so it comes free however the process ends, and when
/// this is destroyed. A process may have only one of these at a time.
class Seats {
public:
    explicit Seats(const Path& state);

    bool take_one_of(int seats);
    /// One of those that a network, or a key's fingerprint, may have.
    bool take_share(const std::string& holder, int seats);
    /// A key has one seat. The game that holds it gets `signal`, and this waits until it has saved and gone.
    bool take_over(const std::string& player_id, int signal);
    bool is_playing(const std::string& player_id) const;

private:
    bool take_any(std::int64_t first, int seats);
    /// The process that holds it, or 0 if that has no number here.
    std::optional<int> holder_of(std::int64_t byte) const;

    std::optional<FileHandle> file_;
};

} // namespace halflight
