#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/sound/mixer.hpp"

#include <sys/types.h>

namespace halflight {

/// Pipes the game's sound to `halflight-speaker`. That is a program of its own so that the game never links SDL,
/// and so that a sound library's chatter or stall cannot reach the screen. Without it the game is silent.
class Speaker final : public SessionHook {
public:
    /// `program` is this program's argv[0]; the speaker is looked for in the same way.
    explicit Speaker(Path program) : program_(std::move(program)) {}
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker() override { stop(); }

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return due_; }

private:
    void start();
    void stop();

    Path program_;
    bool is_wanted_ = false; ///< By the preferences, when they were last looked at.
    Mixer mixer_;
    std::string unsent_;
    pid_t process_ = -1;
    int pipe_ = -1;
    Seconds due_ = kForever;
};

} // namespace halflight
