#pragma once

#include "halflight/base/input.hpp"
#include "halflight/base/words.hpp"

#include <array>
#include <string>
#include <variant>
#include <vector>

namespace halflight {

/// A key is its lower-case ASCII character, a control character, or one of these.
namespace key {
inline constexpr int up = 0x100, down = 0x101, right = 0x102, left = 0x103;
inline constexpr int shift_right = 0x104, shift_left = 0x105;
inline constexpr int other = 0x106; ///< Any key that the game has no name for.
inline constexpr int enter = '\r', escape = 27, ctrl_c = 3, ctrl_l = 12, ctrl_z = 26;
} // namespace key

/// What a key asks of the terminal rather than of the game. Scripts have none of these.
enum class TerminalCommand { help, map, picture, figures, redraw, suspend, quit };

/// A move that steering carries out with the turning buttons, as a number of quarters to the right.
enum class QuarterTurn { left = -1, right = 1, about = 2 };

/// One thing that a player can do. The table of them is in actions.cpp.
struct Action {
    std::variant<std::monostate, Button, QuarterTurn, TerminalCommand> does;
    std::string_view name; ///< A button's name in scripts.
    std::array<int, 3> keys{};
    bool is_held = false;  ///< It lasts while its key is down, rather than happening once for each press.
    std::string_view help; ///< Neighbours with the same help share a line. With none, it is not listed.
};

/// The letters that do what Up, Down, Left and Right do. Such a letter loses any other meaning.
using MoveLetters = std::array<int, 4>;
inline constexpr MoveLetters kWasd{'w', 's', 'a', 'd'};

/// Null for a key that does nothing.
const Action* action_for(int key, const MoveLetters& letters = kWasd);
/// In the order of `Button`.
Words button_names();

/// What the player is told about the keys.
struct KeyHelp {
    struct Line {
        std::string keys;
        std::string_view does;
    };

    std::string_view title;
    std::vector<Line> lines;
    std::vector<std::string> reminder;   ///< The few that stay in view during play.
    std::vector<std::string_view> notes; ///< Sentences, for where there is room.
    std::string quit;                    ///< The key.
};

KeyHelp key_help(const MoveLetters& letters = kWasd, bool has_mouse = false, bool has_shifted_arrows = false);

} // namespace halflight
