#include "halflight/term/link/negotiation.hpp"

#include "halflight/term/paint/kitty_graphics.hpp"

#include <utility>

namespace halflight {
namespace {

// The alternate screen, no cursor, no wrapping; then bracketed paste and focus events.
constexpr std::string_view kSetModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h";
constexpr std::string_view kSetWindowsKeys = "\x1b[?9001h";
constexpr std::string_view kResetWindowsKeys = "\x1b[?9001l";
constexpr std::string_view kSetMouse = "\x1b[?1002h\x1b[?1006h";
constexpr std::string_view kResetMouse = "\x1b[?1002l\x1b[?1006l";
// Terminals differ in whether the wheel sends arrows to begin with, so they are asked, and left as they were found.
constexpr std::string_view kWheelKeysQuery = "\x1b[?1007$p";
constexpr std::string_view kStopWheelKeys = "\x1b[?1007l";
constexpr std::string_view kRestoreWheelKeys = "\x1b[?1007h";
// The clear is for terminals without an alternate screen, such as GNU screen as it comes.
constexpr std::string_view kResetModes = "\x1b[?1004l\x1b[?2004l\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l";
// A block finds a terminal with double-width blocks. Latin-1 would print that as one letter, but prints this é as two.
// The last asks for two more of a block, by REP.
constexpr std::string_view kWidthProbes = "\x1b[H▀\x1b[6n\x1b[Hé\x1b[6n\x1b[H▀\x1b[2b\x1b[6n\x1b[H\x1b[K";
// DA2 and then XTVERSION, so that a name has the last word.
constexpr std::string_view kVersionQueries = "\x1b[>c\x1b[>0q";
constexpr std::string_view kSizeQueries = "\x1b[16t\x1b[14t";
constexpr std::string_view kKeyboardQuery = "\x1b[?u";
constexpr std::string_view kPushKeyboard = "\x1b[>15u";
constexpr std::string_view kPopKeyboard = "\x1b[<u";
constexpr std::string_view kSynchronizedQuery = "\x1b[?2026$p";
constexpr std::string_view kBeginFrame = "\x1b[?2026h";
constexpr std::string_view kEndFrame = "\x1b[?2026l";

} // namespace

std::string Negotiation::enter(bool wraps, bool hopes_for_unicode) {
    is_idle_ = has_kitty_keys_ = promises_releases_ = is_introduced_ = asked_graphics_ = stopped_wheel_keys_ = false;
    width_probes_owed_ = hopes_for_unicode ? 3 : 0;
    std::string bytes(kSetModes);
    bytes.append(wraps ? "\x1b[?7h" : "").append(set_input_modes());
    bytes.append(kWheelKeysQuery).append(kSynchronizedQuery);
    bytes.append(kVersionQueries).append(kSizeQueries);
    return bytes.append(hopes_for_unicode ? kWidthProbes : "");
}

std::string Negotiation::set_input_modes() const {
    std::string bytes(input_.mouse ? kSetMouse : "");
    if (!input_.releases) return bytes;
    return bytes.append(kSetWindowsKeys).append(has_kitty_keys_ ? kPushKeyboard : "").append(kKeyboardQuery);
}

std::string Negotiation::reset_input_modes() const {
    std::string bytes(input_.mouse ? kResetMouse : "");
    return bytes.append(has_kitty_keys_ ? kPopKeyboard : "").append(input_.releases ? kResetWindowsKeys : "");
}

std::string Negotiation::set_idle(bool is_idle) {
    if (std::exchange(is_idle_, is_idle) == is_idle) return {};
    return is_idle ? reset_input_modes() : set_input_modes();
}

std::string Negotiation::leave() const {
    std::string bytes(synchronized_ ? kEndFrame : "");
    bytes.append(is_idle_ ? "" : reset_input_modes());
    return bytes.append(stopped_wheel_keys_ ? kRestoreWheelKeys : "").append(kResetModes);
}

std::string Negotiation::on_report(const Report& report) {
    constexpr int kEventTypes = 2;
    switch (report.kind) {
    case Report::Kind::attributes:
        width_probes_owed_ = 0;
        is_introduced_ = true;
        break;
    case Report::Kind::version:
        if (!is_introduced_) name_ = plain_terminal_name(report.text);
        if (is_multiplexer(name_)) has_graphics_ = false;
        known_ = known_terminal(name_);
        break;
    case Report::Kind::old_vte: known_ = known_terminal("vte"); break;
    case Report::Kind::graphics:
        if (asked_graphics_ && has_graphics_ != true) has_graphics_ = report.value == 1;
        break;
    case Report::Kind::cell_pixels:
    case Report::Kind::window_pixels: tells_sizes_ = true; break;
    case Report::Kind::cursor_column:
        // Shift-F3 looks like this report too, so only those asked for count.
        if (width_probes_owed_ == 0) break;
        repeats_ = --width_probes_owed_ == 0 && report.value == 4;
        refuses_unicode_ = refuses_unicode_ || (width_probes_owed_ > 0 && report.value > 2);
        break;
    case Report::Kind::keyboard_flags:
        if (!input_.releases || is_idle_) break;
        if (!std::exchange(has_kitty_keys_, true)) return std::string(kPushKeyboard).append(kKeyboardQuery);
        // The second answer marks where the new flags took hold. Some terminals take only a few, or none.
        promises_releases_ = (report.value & kEventTypes) != 0 && !known_.may_withhold_releases;
        break;
    case Report::Kind::wheel_is_keys:
        return std::string(std::exchange(stopped_wheel_keys_, true) ? "" : kStopWheelKeys);
    case Report::Kind::synchronized: synchronized_ = true; break;
    default: break;
    }
    return {};
}

std::string_view Negotiation::ask_sizes_again() const {
    return tells_sizes_ ? kSizeQueries : "";
}

std::string_view Negotiation::ask_about_graphics() {
    return !is_introduced_ || has_graphics_.has_value() || std::exchange(asked_graphics_, true) ? "" : kGraphicsQuery;
}

void Negotiation::on_all_answered() {
    if (asked_graphics_) has_graphics_ = has_graphics_.value_or(false);
}

std::string Negotiation::synchronize(std::string frame) const {
    if (synchronized_) frame.insert(0, kBeginFrame).append(kEndFrame);
    return frame;
}

} // namespace halflight
