#pragma once

#include "halflight/app/storage/preference_store.hpp"
#include "halflight/game/game.hpp"
#include "halflight/term/link/display.hpp"

#include <functional>

namespace halflight {

/// Someone else's play, which takes the screen while the player's own game waits.
class Show {
public:
    /// `moved`: by the player's own buttons.
    enum class Change { none, some, moved };

    Show() = default;
    Show(const Show&) = delete;
    Show& operator=(const Show&) = delete;
    virtual ~Show() = default;

    virtual const Game& game() const = 0;
    virtual Change tick() = 0;
    /// What is being shown, or once it is over, why.
    virtual std::string caption() const = 0;
    bool is_over() const { return is_over_; }
    void end() { is_over_ = true; }

private:
    bool is_over_ = false;
};

/// Something that goes along with live play: saving, recording, sound, a watched file, a leaderboard.
class SessionHook {
public:
    SessionHook() = default;
    SessionHook(const SessionHook&) = delete;
    SessionHook& operator=(const SessionHook&) = delete;
    virtual ~SessionHook() = default;

    /// Returns what the game is to get of the player's input.
    virtual Input filter(Game& /*game*/, Input input) { return input; }
    virtual void add_to(Page& /*page*/, const Game& /*game*/) const {}
    virtual void after_tick(const Game& /*game*/, Input /*input*/, Events /*events*/) {}
    /// Called at every wake. Returns whether it changed the game.
    virtual bool on_wake(Game& /*game*/, Seconds /*now*/) { return false; }
    virtual Seconds wake_at() const { return kForever; }
    /// A line for the player, or none.
    virtual std::string status() const { return {}; }
    /// What to show in place of the game. May be null.
    virtual Show* show() { return nullptr; }
    /// Whether the session has nothing left to do.
    virtual bool ends_session() const { return false; }
    /// The process is about to stop or to end.
    virtual void flush(const Game& /*game*/) {}
};

struct SessionOptions {
    DisplayOptions display;
    WindowSize largest_window{1000, 500};
    Seconds idle_limit = kForever;
    Seconds animate_for = kForever; ///< After the last key.
    double input_rate = kForever;   ///< Bytes a second.
    bool may_suspend = true;
    /// If set, it plays instead of the keys, until it gives nothing.
    std::function<std::optional<Input>(const Game&)> script;
    Choices flags; ///< The preferences that flags have set, which `display` has taken already.
    PreferenceStore preferences;
    bool assists = true;  ///< With steering.
    bool teaches = false; ///< The moves, to a player who has not learnt them.
};

struct Ending {
    enum class Reason { quit, hang_up, signal, idle };

    Reason reason = Reason::quit;
    int signal = 0;
    bool was_held_back = false; ///< The link cost the picture much of its detail.
};

/// Seconds since play began.
using Clock = std::function<Seconds()>;
/// Looks at the link beyond a multiplexer.
using LinkProbe = std::function<OuterLink(bool key_came, Seconds now)>;

Ending play_session(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks, Tty& tty,
                    const Clock& clock, const LinkProbe& probe);
/// Plays in this process's terminal, in real time. The terminal is as it was found when this returns or throws.
Ending play_session(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks);

/// A line for a player who has quit, if SSH was what limited their game. Otherwise empty.
std::string link_advice(Ending ending);
/// The exit status. After a signal the process dies of that instead, so that its parent can tell.
int exit_status(Ending ending);

} // namespace halflight
