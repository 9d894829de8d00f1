#pragma once

#include "halflight/base/input.hpp"
#include "halflight/base/words.hpp"

#include <array>
#include <variant>

namespace halflight {

/// A key is its lower-case ASCII character, a control character, or one of these.
namespace key {
inline constexpr int up = 0x100, down = 0x101, right = 0x102, left = 0x103;
inline constexpr int enter = '\r', ctrl_c = 3, ctrl_l = 12, ctrl_z = 26;
} // namespace key

/// What a key asks of the terminal rather than of the game. Scripts have none of these.
enum class TerminalCommand { help, map, picture, figures, redraw, suspend, quit };

/// A move that steering carries out with the turning buttons.
enum class QuarterTurn { left = -1, right = 1 };

/// One thing that a player can do. The table of them is in actions.cpp.
struct Action {
    std::variant<Button, QuarterTurn, TerminalCommand> does;
    std::string_view name; ///< A button's name in scripts.
    std::array<int, 3> keys{};
    bool is_held = false;  ///< It lasts while its key is down, rather than happening once for each press.
    std::string_view help; ///< Neighbours with the same help share a line. With none, it is not listed.
};

/// Null for a key that does nothing.
const Action* action_for(int key);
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
    std::vector<std::string_view> reminder; ///< The few that stay in view during play.
};

const KeyHelp& key_help();

} // namespace halflight
