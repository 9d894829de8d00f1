#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/formats/script/script.hpp"

#include <functional>

namespace halflight {

/// Turns a script's steps into the game's input, a tick at a time. `run`, `run --step` and `replay` all play through
/// this, so they cannot differ.
class ScriptPlayer {
public:
    /// Takes each `expect` and `shot`. It returns what went wrong, or nothing.
    using Observer = std::function<std::string(const Step& step, const Game& game)>;

    ScriptPlayer(ScriptReader& reader, Game& game, Path folder, Observer observer = {});

    /// What to tick the game with next. Nothing once the script has ended. Faults are UserErrors with their line.
    std::optional<Input> next();
    /// Each with its line. A step that fails to get where it should ends the script, and so do too many.
    const std::vector<std::string>& failures() const { return failures_; }

    /// The screen that a test has found the game on, for as long as it stays there.
    std::optional<Screen> expected_screen;

private:
    std::optional<Input> next_of_step();
    // Each gives the step's next tick, or nothing when the step is over.
    std::optional<Input> play(const Hold& hold) const;
    std::optional<Input> play(const Choose& choice);
    std::optional<Input> play(const HoldUntil& hold);
    std::optional<Input> play(const WalkTo& walk);
    std::optional<Input> play(const Face& face);
    std::optional<Input> play(const PracticeStart& start);
    std::optional<Input> play(const ProfileChange& change);
    std::optional<Input> play(const DateChange& change);
    std::optional<Input> play(const LevelMark& mark) const;
    /// Throws if the test is of a level that waits unseen, where it would pass without a tick of play.
    void check_level_is_seen(const ExpectField& test);
    /// Throws for a level that waits, and ends the script as failed on any other screen.
    bool is_in_level(std::string_view step);
    void fail(std::string_view message);
    std::nullopt_t give_up(std::string_view message);

    ScriptReader& reader_;
    Game& game_;
    Path folder_;
    Observer observer_;
    Ticks first_tick_;
    std::optional<Step> step_;
    Ticks step_ticks_ = 0;
    std::optional<Tape> walk_; ///< What is left of a `goto`, with the next hold last.
    Input last_;
    std::vector<std::string> failures_;
    bool has_ended_ = false;
};

} // namespace halflight
