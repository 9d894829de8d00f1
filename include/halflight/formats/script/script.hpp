#pragma once

#include "halflight/formats/script/settings.hpp"
#include "halflight/formats/script/trace.hpp"

#include <iosfwd>

namespace halflight {

inline constexpr int kScriptFormat = 2;
inline constexpr std::size_t kMaxScriptBytes = 32 << 20;
inline constexpr std::size_t kMaxScriptLine = 1 << 20;
inline constexpr Ticks kMaxScriptTicks = 100'000'000;
inline constexpr int kMaxPictureScale = 8;

enum class Comparison { equal, unequal, less, at_most, greater, at_least };
inline constexpr std::array<std::string_view, 6> kComparisonNames{"==", "!=", "<", "<=", ">", ">="};

struct ExpectField {
    int field = 0;
    Comparison comparison = Comparison::equal;
    FieldValue value;
    double tolerance = 1e-9;

    bool accepts(const FieldValue& actual) const;
};

struct ExpectText {
    std::string text;
    bool wanted = true;
};

struct ExpectFrame {
    std::string path;
};

struct PictureShot {
    std::string path;
    int scale = 1;
};

struct TerminalShot {
    std::string path;
    int columns = 80;
    int rows = 24;
};

/// The level in play must be the one that was recorded.
struct LevelMark {
    std::string fingerprint;
};

/// The save from here on. A recording has one wherever a saved game is continued.
struct ProfileChange {
    Profile profile;
};

/// A Decision that names its campaign, and so outlasts changes to the menu. It takes one tick.
struct Choose {
    Decision::Kind kind = Decision::Kind::menu;
    std::string campaign;
    int index = 0;
};

using Step = std::variant<Hold, Choose, ExpectField, ExpectText, ExpectFrame, PictureShot, TerminalShot, LevelMark,
                          ProfileChange>;

/// What a script says before its first step.
struct ScriptHeader {
    int format = 1;
    Assignments settings;
    Profile profile;
};

/// Reads one step at a time, so that a script of any length costs no memory. Faults are UserErrors with their line.
class ScriptReader {
public:
    ScriptReader(std::streambuf& text, std::string name);

    const ScriptHeader& header() const { return header_; }
    bool has_steps() const { return has_steps_; }
    /// Nothing at the end.
    std::optional<Step> next();
    /// "name:line", of the step last read.
    std::string where() const;
    Ticks ticks_so_far() const { return ticks_; }

private:
    bool read_line();
    std::optional<Step> read_step();
    std::optional<Step> parse_line();

    std::streambuf& text_;
    std::string name_;
    std::string line_;
    int line_number_ = 0;
    std::size_t bytes_ = 0;
    Ticks ticks_ = 0;
    bool in_header_ = true;
    bool has_steps_ = false;
    ScriptHeader header_;
    std::optional<Step> first_;
};

/// Whether a line of a script may begin with this lower-case word.
bool is_script_command(std::string_view word);

/// The step for a decision that the game has just made.
Choose step_for(Decision decision, const Game& game);
/// The tick that makes the choice. Throws a UserError if the game does not have it to offer.
Input input_for(const Choose& choice, const Game& game);

/// The holds of a script, without its other steps.
Tape read_tape(const std::string& script);

std::string script_line(Hold hold);
std::string script_line(const Choose& choice);
std::string script_line(const LevelMark& mark);
std::string script_line(const ProfileChange& change);
std::string script_text(const Tape& tape);
/// The `format` and `set` lines.
std::string script_header(const Assignments& settings);

} // namespace halflight
