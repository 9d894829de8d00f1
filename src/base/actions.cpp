#include "halflight/base/actions.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr bool kHeld = true, kTapped = false;

// The first four are in the order of MoveLetters, and their digits are the numeric keypad's arrows.
// A small window's help loses the rows before the last.
constexpr auto kActions = std::to_array<Action>({
    {Button::up, "up", {key::up, '8'}, kHeld, "walk"},
    {Button::down, "down", {key::down, '2'}, kHeld, "walk"},
    {Button::left, "left", {key::left, '4'}, kHeld, "turn"},
    {Button::right, "right", {key::right, '6'}, kHeld, "turn"},
    {QuarterTurn::left, "", {'<', key::shift_left}, kTapped, "turn a corner"},
    {QuarterTurn::right, "", {'>', key::shift_right}, kTapped, "turn a corner"},
    {QuarterTurn::about, "", {'r'}, kTapped, "turn round"},
    {Button::strafe_left, "strafe_left", {','}, kHeld, "sidestep"},
    {Button::strafe_right, "strafe_right", {'.'}, kHeld, "sidestep"},
    {Button::strike, "z", {'z', ' '}, kTapped, "strike, start"},
    {Button::confirm, "enter", {key::enter}, kTapped, "strike, start"},
    {Button::throw_torch, "x", {'x'}, kTapped, "throw torch"},
    {Button::hood, "hood", {'e'}, kTapped, "hood torch"},
    {Button::relight, "relight", {}, kTapped, ""}, // Steering presses it for X.
    {Button::spin, "spin", {}, kHeld, ""},         // And this for R.
    {Button::menu, "menu", {'m', key::escape}, kTapped, "menu, back"},
    {TerminalCommand::map, "", {'\t'}, kTapped, "large map"},
    {TerminalCommand::picture, "", {'v'}, kTapped, "sharper view"},
    {Button::resume, "continue", {'c'}, kTapped, "continue"},
    {TerminalCommand::help, "", {'?'}, kTapped, ""},
    {TerminalCommand::figures, "", {'f'}, kTapped, "show speed"},
    {TerminalCommand::redraw, "", {key::ctrl_l}, kTapped, "redraw"},
    {TerminalCommand::suspend, "", {key::ctrl_z}, kTapped, "suspend"},
    {TerminalCommand::quit, "", {'q', key::ctrl_c}, kTapped, "quit"},
});

constexpr auto kButtonNames = [] {
    std::array<std::string_view, std::ranges::count(kActions, false, [](Action row) { return row.name.empty(); })>
        names;
    for (const Action& action : kActions) {
        if (!action.name.empty()) names.at(static_cast<std::size_t>(std::get<Button>(action.does))) = action.name;
    }
    return names;
}();

std::string key_name(int code) {
    constexpr std::array kArrows{"Up", "Down", "Right", "Left"};
    if (code > key::left || code == 0) return {};
    if (code == key::escape) return "Esc";
    if (code >= key::up) return kArrows.at(code - key::up);
    if (code == key::enter || code == ' ') return code == ' ' ? "Space" : "Enter";
    if (code == '\t') return "Tab";
    if (code < ' ') return "Ctrl-" + key_name(code - 1 + 'a');
    return {static_cast<char>(code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code)};
}

/// Each action's first key, then each one's second: "Up Down W S".
std::string key_names(std::string_view help, const MoveLetters& letters) {
    std::string names;
    for (std::size_t i = 0; i < Action{}.keys.size(); ++i) {
        for (std::size_t row = 0; row < kActions.size(); ++row) {
            const int code = i == 1 && row < letters.size() ? letters[row] : kActions[row].keys[i];
            if (kActions[row].help != help || action_for(code, letters) != &kActions[row]) continue;
            if (const std::string name = key_name(code); !name.empty()) {
                names.append(names.empty() ? "" : " ").append(name);
            }
        }
    }
    return names;
}

} // namespace

const Action* action_for(int key, const MoveLetters& letters) {
    if (key == 0) return nullptr;
    for (std::size_t row = 0; row < letters.size(); ++row) {
        if (letters[row] == key) return &kActions[row];
    }
    for (const Action& action : kActions) {
        if (std::ranges::count(action.keys, key) > 0) return &action;
    }
    return nullptr;
}

Words button_names() {
    return kButtonNames;
}

KeyHelp key_help(const MoveLetters& letters, bool has_mouse, bool has_shifted_arrows) {
    const auto name_or = [&](int letter, int spare) {
        return key_name(std::ranges::count(letters, letter) == 0 ? letter : spare);
    };
    KeyHelp help{.title = "PAUSED: Space plays on",
                 .notes = {"Find every key, then walk into the exit."},
                 .quit = name_or('q', key::ctrl_c)};
    help.reminder = {"arrows move",   "< > corners", name_or('z', ' ') + " strike",
                     "X throw torch", "M menu",      help.quit + " quit"};
    if (has_shifted_arrows) help.notes.emplace_back("Shift with Left or Right turns a corner too.");
    if (has_mouse) help.notes.emplace_back("Mouse: hold the left button to walk and steer; the right strikes.");
    for (const Action& action : kActions) {
        if (action.help.empty() || (!help.lines.empty() && help.lines.back().does == action.help)) continue;
        help.lines.push_back({key_names(action.help, letters), action.help});
    }
    return help;
}

} // namespace halflight
