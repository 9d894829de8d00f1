#include "halflight/base/actions.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr bool kHeld = true, kTapped = false;

constexpr auto kActions = std::to_array<Action>({
    {Button::up, "up", {key::up, 'w'}, kHeld, "walk"},
    {Button::down, "down", {key::down, 's'}, kHeld, "walk"},
    {Button::left, "left", {key::left, 'a'}, kHeld, "turn"},
    {Button::right, "right", {key::right, 'd'}, kHeld, "turn"},
    {QuarterTurn::left, "", {'<'}, kTapped, "turn a corner"},
    {QuarterTurn::right, "", {'>'}, kTapped, "turn a corner"},
    {Button::strafe_left, "strafe_left", {','}, kHeld, "sidestep"},
    {Button::strafe_right, "strafe_right", {'.'}, kHeld, "sidestep"},
    {Button::strike, "z", {'z', ' '}, kTapped, "strike, start"},
    {Button::confirm, "enter", {key::enter}, kTapped, "strike, start"},
    {Button::throw_torch, "x", {'x'}, kTapped, "throw torch"},
    {Button::menu, "menu", {'m'}, kTapped, "levels, pause"},
    {Button::resume, "continue", {'c'}, kTapped, "continue"},
    {TerminalCommand::map, "", {'\t'}, kTapped, "large map"},
    {TerminalCommand::picture, "", {'v'}, kTapped, "next picture"},
    {TerminalCommand::help, "", {'?'}, kTapped, ""},
    {TerminalCommand::quit, "", {'q'}, kTapped, "quit"},
    {TerminalCommand::figures, "", {'f'}, kTapped, "link figures"},
    {TerminalCommand::redraw, "", {key::ctrl_l}, kTapped, "redraw"},
    {TerminalCommand::suspend, "", {key::ctrl_z}, kTapped, "suspend"},
    {TerminalCommand::quit, "", {key::ctrl_c}, kTapped, ""},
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
    if (code >= key::up) return kArrows.at(code - key::up);
    if (code == key::enter || code == ' ') return code == ' ' ? "Space" : "Enter";
    if (code == '\t') return "Tab";
    if (code < ' ') return "Ctrl-" + key_name(code - 1 + 'a');
    return {static_cast<char>(code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code)};
}

/// Each action's first key, then each one's second: "Up Down W S".
std::string key_names(std::string_view help) {
    std::string names;
    for (std::size_t i = 0; i < Action{}.keys.size(); ++i) {
        for (const Action& action : kActions) {
            if (action.help != help || action.keys[i] == 0) continue;
            names.append(names.empty() ? "" : " ").append(key_name(action.keys[i]));
        }
    }
    return names;
}

} // namespace

const Action* action_for(int key) {
    for (const Action& action : kActions) {
        if (key != 0 && std::ranges::count(action.keys, key) > 0) return &action;
    }
    return nullptr;
}

Words button_names() {
    return kButtonNames;
}

const KeyHelp& key_help() {
    static const KeyHelp help = [] {
        KeyHelp made{"PAUSED: Space plays on", {}, {"arrows move", "Z strike", "X throw torch", "M menu", "Q quit"}};
        for (const Action& action : kActions) {
            if (action.help.empty() || (!made.lines.empty() && made.lines.back().does == action.help)) continue;
            made.lines.push_back({key_names(action.help), action.help});
        }
        return made;
    }();
    return help;
}

} // namespace halflight
