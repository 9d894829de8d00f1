#include "halflight/host/seats.hpp"
#include "halflight/base/bytes.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>

namespace halflight {
namespace {

/// The start of 65,536 bytes that belong to this text alone. The seats of all come before any such run.
std::int64_t first_byte_for(const std::string& text) {
    return (std::stoll(to_hex(sha256(text)).substr(0, 11), nullptr, 16) + 1) * 65'536;
}

/// Every connection of a key shares a lock on this, by which the operator finds them all.
std::int64_t presence_byte(const std::string& who) {
    return first_byte_for("present " + who);
}

struct flock lock_on(std::int64_t byte, short type = F_WRLCK) {
    struct flock lock {};
    lock.l_type = type;
    lock.l_start = byte;
    lock.l_len = 1;
    return lock;
}

} // namespace

Seats::Seats(const Path& state) {
    // With no state folder the limits must still hold, so the file then goes where anyone may write.
    for (const Path& path : {state / "seats", Path("/tmp/halflight-seats-" + std::to_string(getuid()))}) {
        try {
            struct stat status {};
            if (fstat(file_.emplace(path, O_RDWR | O_CREAT | O_NOFOLLOW).get(), &status) == 0 &&
                status.st_uid == getuid()) {
                break;
            }
        } catch (const UserError&) {
            continue;
        }
        file_.reset();
    }
}

bool Seats::take_any(std::int64_t first, int seats) {
    if (!file_) return true;
    for (int seat = 0; seat < seats; ++seat) {
        struct flock lock = lock_on(first + seat);
        if (fcntl(file_->get(), F_SETLK, &lock) == 0) return true;
    }
    return false;
}

std::optional<int> Seats::holder_of(std::int64_t byte) const {
    struct flock lock = lock_on(byte);
    if (!file_ || fcntl(file_->get(), F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK) return std::nullopt;
    return lock.l_pid;
}

bool Seats::take_one_of(int seats) {
    return take_any(0, seats);
}

bool Seats::take_share(const std::string& holder, int seats) {
    return take_any(first_byte_for(holder), seats);
}

bool Seats::join(const std::string& who) {
    struct flock lock = lock_on(presence_byte(who), F_RDLCK);
    return !file_ || fcntl(file_->get(), F_SETLK, &lock) == 0;
}

bool Seats::shut_out(const std::string& who) {
    return take_from_holders(presence_byte(who), kEndedByOperator);
}

bool Seats::take_over(const std::string& player_id) {
    return take_from_holders(first_byte_for(player_id), kTakenOver);
}

bool Seats::take_from_holders(std::int64_t byte, int signal) {
    constexpr std::chrono::milliseconds kStep(10);
    constexpr int kStepsToSave = 600;
    int told = 0;
    int told_at = 0;
    for (int step = 0; step < told_at + 2 * kStepsToSave; ++step) {
        if (take_any(byte, 1)) return true;
        if (const int holder = holder_of(byte).value_or(0); holder > 0 && holder != told) {
            kill(holder, signal);
            told = holder;
            told_at = step;
        } else if (holder > 0 && step == told_at + kStepsToSave) {
            kill(holder, SIGKILL); // It is stuck, and must not lock its player out.
        }
        std::this_thread::sleep_for(kStep);
    }
    return false;
}

std::optional<int> Seats::game_of(const std::string& player_id) const {
    return holder_of(first_byte_for(player_id));
}

} // namespace halflight
