#pragma once

#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

namespace halflight::testing {

/// A command with a pipe at each end, spoken to in lock step.
class Conversation {
public:
    explicit Conversation(const Command& command) {
        std::array<int, 2> to{};
        std::array<int, 2> from{};
        if (pipe(to.data()) != 0 || pipe(from.data()) != 0) throw file_error("make", "a pipe");
        for (const int end : {to[0], to[1], from[0], from[1]}) fcntl(end, F_SETFD, FD_CLOEXEC);
        const pid_t id = fork();
        if (id == 0) {
            dup2(to[0], STDIN_FILENO);
            dup2(from[1], STDOUT_FILENO);
            become(command);
        }
        child.emplace(id);
        close(to[0]);
        close(from[1]);
        to_ = to[1];
        from_ = from[0];
    }
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;
    ~Conversation() {
        close(to_);
        close(from_);
    }

    /// Sends a line, and waits for one.
    const std::string& ask(const std::string& line) {
        constexpr int kPatienceMs = 30'000;
        answer_ = line + '\n';
        if (write(to_, answer_.data(), answer_.size()) < 0) throw file_error("write", "the pipe");
        for (answer_.clear(); !answer_.ends_with('\n');) {
            pollfd waiting{from_, POLLIN, 0};
            const ssize_t length = poll(&waiting, 1, kPatienceMs) == 1 ? read(from_, block_.data(), block_.size()) : 0;
            if (length <= 0) throw std::runtime_error("no answer to " + line);
            answer_.append(block_.data(), length);
        }
        return answer_;
    }

    std::optional<Child> child;

private:
    int to_ = -1;
    int from_ = -1;
    std::string answer_;
    std::array<char, 1 << 15> block_{};
};

} // namespace halflight::testing
