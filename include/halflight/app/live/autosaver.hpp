#pragma once

#include "halflight/app/live/background_job.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/save_store.hpp"

namespace halflight {

/// Saves a few seconds after any change, and on leaving. The disk is waited for on another thread.
/// Whatever goes wrong, the game plays on and says so.
class Autosaver final : public SessionHook {
public:
    /// `find_folder` may throw a UserError with the reason why there is nowhere to save.
    /// A host gives `claim_place`, which may throw likewise. Nothing is then written until there is something to keep
    /// and it has returned, and the games in a save that play has gone past are no longer ranked.
    explicit Autosaver(const std::function<Path()>& find_folder, std::function<void()> claim_place = {});

    const Profile& loaded() const { return loaded_; }
    /// Repeats on standard error what the player must not miss.
    void report() const;

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return wake_at_; }
    std::string status() const override;
    void flush(const Game& game) override;

private:
    struct Outcome {
        std::string failure;
        std::string notice; ///< Of a save that was set aside.
    };

    /// While the job is busy, only it may use the store and the claim.
    Outcome save(const Profile& profile);

    std::function<void()> claim_place_;
    bool is_hosted_;
    std::optional<SaveStore> store_;
    Profile loaded_;
    Outcome outcome_;
    bool changed_ = false;
    bool urgent_ = false;
    bool had_level_ = false;
    Ticks ticks_played_ = 0;
    Seconds due_ = kForever;
    Seconds wake_at_ = kForever;
    BackgroundJob<Outcome> job_;
};

} // namespace halflight
