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
    /// A key has one seat. The game that holds it is told to end, and this waits until it has saved and gone.
    bool take_over(const std::string& player_id);
    /// The process that has that seat.
    std::optional<int> game_of(const std::string& player_id) const;

    /// Counts this among the connections of `who`, a key's fingerprint or a player's id. False while they are shut out.
    bool join(const std::string& who);
    /// Ends every connection of theirs, playing or watching, and lets none join for as long as this lasts.
    bool shut_out(const std::string& who);

private:
    bool take_any(std::int64_t first, int seats);
    /// Sends `signal` to each holder in turn, and waits for it to go.
    bool take_from_holders(std::int64_t byte, int signal);
    /// The process that holds it, or 0 if that has no number here.
    std::optional<int> holder_of(std::int64_t byte) const;

    std::optional<FileHandle> file_;
};

} // namespace halflight
