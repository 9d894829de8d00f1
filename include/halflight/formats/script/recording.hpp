#pragma once

#include "halflight/formats/script/script.hpp"

namespace halflight {

/// Writes play, tick by tick, as a script that repeats it.
class Recording {
public:
    /// `game` is as the settings have just made it. `name_file` gives a path as the recording should hold it.
    Recording(const Assignments& settings, const Game& game, RenameFile name_file);

    void add(const Game& game, Input input, Events events);
    /// Ends the open line, and adds checks that catch a replay which has drifted.
    void finish(const Game& game);
    /// The lines that have been completed since the last call.
    std::string take_text();

private:
    void end_line();
    void add_decision(const Game& game);

    RenameFile name_file_;
    std::string text_;
    Hold open_;
    Screen last_screen_;
    std::string date_;
};

/// Whether a script is one that the game recorded, with no test or shot added since.
bool is_plain_recording(std::string_view script);

/// A whole script that wins one level with this tape, and checks the time. The level may be any in
/// the campaign that the settings start. The tape's holds are the script's only ones, so `read_tape` gives it back.
std::string attempt_script(const Assignments& settings, const std::string& level_fingerprint, const Tape& tape);

/// A whole script that repeats a run of the abyss, whose floors must have been kept.
std::string descent_script(const Game& game);
/// Puts the level that was recorded in play. Throws a UserError if it cannot be had.
void verify(const LevelMark& mark, Game& game);

} // namespace halflight
