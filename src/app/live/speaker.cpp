#include "halflight/app/live/speaker.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

extern char** environ; // NOLINT(readability-redundant-declaration): only some systems' headers declare it

namespace halflight {

void Speaker::start() {
    // Over SSH it would sound on the server.
    if (is_over_ssh()) return;
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return;
    pipe_ = ends[1];
    fcntl(pipe_, F_SETFD, FD_CLOEXEC);
    fcntl(pipe_, F_SETFL, O_NONBLOCK);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    for (const int file : {STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, file, "/dev/null", O_WRONLY, 0);
    }
    std::string name = (program_.parent_path() / "halflight-speaker").string();
    const std::array<char*, 2> arguments{name.data(), nullptr};
    if (posix_spawnp(&process_, name.c_str(), &actions, nullptr, arguments.data(), environ) != 0) process_ = -1;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (process_ < 0) stop();
}

void Speaker::stop() {
    if (pipe_ >= 0) close(pipe_);
    if (process_ > 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    pipe_ = process_ = -1;
    unsent_.clear();
}

void Speaker::after_tick(const Game& game, Input /*input*/, Events events) {
    constexpr std::size_t kMostUnsent = 15 * sizeof(TickOfSound);
    if (pipe_ < 0 || unsent_.size() > kMostUnsent || mixer_.is_silent(game, events)) return;
    const TickOfSound sound = mixer_.mix(game, events);
    unsent_.append(reinterpret_cast<const char*>(sound.data()), sizeof sound);
}

bool Speaker::on_wake(Game& game, Seconds now) {
    const bool was_wanted = std::exchange(is_wanted_, game.preferences.has_sound());
    if (is_wanted_ && !was_wanted) start();
    if (was_wanted && !is_wanted_) stop();
    constexpr Seconds kFeedEvery = 0.03;
    if (unsent_.empty()) {
        if (now >= due_) due_ = kForever;
        return false;
    }
    due_ = now + kFeedEvery;
    const ssize_t written = write(pipe_, unsent_.data(), unsent_.size());
    if (written > 0) unsent_.erase(0, written);
    if (written < 0 && errno == EPIPE) stop(); // It found no sound device.
    return false;
}

} // namespace halflight
