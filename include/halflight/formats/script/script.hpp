#pragma once

#include "halflight/formats/script/script_lines.hpp"
#include "halflight/formats/script/settings.hpp"
#include "halflight/formats/script/trace.hpp"

namespace halflight {

inline constexpr int kScriptFormat = 3;
inline constexpr Ticks kMaxScriptTicks = 100'000'000;
inline constexpr int kMaxPictureScale = 8;

inline constexpr Ticks kUntilTimeout = 60 * kTicksPerSecond;
inline constexpr Ticks kWalkTimeout = 600 * kTicksPerSecond;

/// The last two are only for `keys_held`.
enum class Comparison { equal, unequal, less, at_most, greater, at_least, contains, lacks };
inline constexpr std::array<std::string_view, 8> kComparisonNames{
    "==", "!=", "<", "<=", ">", ">=", "contains", "lacks"};

struct ExpectField {
    Subject subject;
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

/// The terminal's view must be the stored one.
struct ExpectShot : TerminalShot {};

/// Which level was in play here when the script was recorded.
struct LevelMark {
    static constexpr std::string_view kEnd = "end"; ///< In place of a fingerprint: the campaign ended here.

    std::string fingerprint;
};

/// The save from here on. A recording has one wherever a saved game is continued.
struct ProfileChange {
    Profile profile;
};

/// The day from here on. A recording has one where its game went past midnight.
struct DateChange {
    std::string date;
};

/// A Decision that names its campaign, and so outlasts changes to the menu. It takes one tick.
struct Choose {
    Decision::Kind kind = Decision::Kind::menu;
    std::string campaign;
    int index = 0;
};

/// Holds the buttons, which may be none, until the test passes.
struct HoldUntil {
    Buttons buttons;
    std::variant<ExpectField, ExpectText> test;
    Ticks timeout = kUntilTimeout;
};

struct WalkTo {
    Vec2 place;
    Ticks timeout = kWalkTimeout;
};

struct Face {
    Vec2 place;
};

/// Puts the player somewhere, with the level's keys of these colours. It takes no tick.
struct PracticeStart {
    Vec2 place;
    std::optional<double> angle;
    KeyRing keys;
    bool has_all_keys = false;
};

using Step = std::variant<Hold, Choose, ExpectField, ExpectText, ExpectFrame, ExpectShot, PictureShot, TerminalShot,
                          LevelMark, ProfileChange, DateChange, HoldUntil, WalkTo, Face, PracticeStart>;

/// What a script says before its first step.
struct ScriptHeader {
    int format = kScriptFormat;
    Assignments settings;
    Profile profile;
};

/// For text that goes on from where an earlier one left off.
struct ScriptSoFar {
    ScriptHeader header;
    bool has_steps = false;
};

/// Reads one step at a time, so that a script of any length costs no memory. Faults are UserErrors with their line.
/// Paths in steps count from the script's folder, whichever included file has them.
class ScriptReader {
public:
    ScriptReader(std::streambuf& text, std::string name, LineOptions options = {}, ScriptSoFar so_far = {});

    const ScriptHeader& header() const { return header_; }
    bool has_header_lines() const { return has_header_lines_; }
    bool has_steps() const { return has_steps_; }
    /// Nothing at the end.
    std::optional<Step> next();
    /// The message with the place of the step last read.
    std::string located(std::string_view message) const { return lines_.located(message); }
    /// With every round of each repeat, but without the steps whose length depends on the game.
    Ticks ticks_so_far() const { return ticks_; }

private:
    std::optional<Step> read_step();
    std::optional<Step> parse_line();
    void set_format(int format);
    void add_setting(Assignment setting);

    ScriptLines lines_;
    Ticks ticks_ = 0;
    bool in_header_;
    bool has_header_lines_ = false;
    bool states_format_ = false;
    bool has_steps_ = false;
    ScriptHeader header_;
    std::optional<Step> first_;
};

/// A line's first word in lower case, and the rest up to its comment.
std::pair<std::string, std::string_view> split_command(std::string_view line);

/// Whether a line of a script may begin with this lower-case word.
bool is_script_command(std::string_view word);

/// The step for a decision that the game has just made.
Choose step_for(Decision decision, const Game& game);
/// The tick that makes the choice. Throws a UserError if the game does not have it to offer.
Input input_for(const Choose& choice, const Game& game);

/// The holds of a script, each once and without its other steps.
Tape read_tape(const std::string& script);

std::string script_line(const Assignment& setting);
std::string script_line(Hold hold);
std::string script_line(const Choose& choice);
std::string script_line(const LevelMark& mark);
std::string script_line(const ProfileChange& change);
std::string script_text(const Tape& tape);
/// The `format` and `set` lines.
std::string script_header(const Assignments& settings);

} // namespace halflight
