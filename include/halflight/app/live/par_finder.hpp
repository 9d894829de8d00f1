#pragma once

#include "halflight/app/live/background_job.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/game/par.hpp"

namespace halflight {

/// Works out the par of each level that has none, while it is played.
class ParFinder final : public SessionHook {
public:
    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return due_; }

private:
    /// A level's fingerprint, and how its creatures are set.
    using Subject = std::pair<std::string, Danger>;
    struct Question {
        Subject subject;
        ParRequest request;
    };
    static Question question_in(const Game& game);

    std::vector<Question> wins_; ///< Those that came before their answers.
    std::map<Subject, Ticks> known_;
    Subject solving_;
    BackgroundJob<Ticks> solver_;
    Seconds due_ = kForever;
};

} // namespace halflight
