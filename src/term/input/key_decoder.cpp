#include "halflight/term/input/key_decoder.hpp"

#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <array>
#include <utility>

namespace halflight {
namespace {

constexpr char kEscape = '\x1b';
constexpr std::size_t kLongestParameters = 64;
constexpr std::string_view kPasteEnd = "\x1b[201~";
constexpr std::string_view kStringOpeners = "P]X^_";

// The kitty protocol's modifier bits. The two lock keys, 64 and 128, are left out on purpose.
constexpr int kShift = 1, kAlt = 2, kCtrl = 4, kChordModifiers = 0x3e;

/// The numbers of a sequence: fields split by ';', each with parts split by ':'.
class Parameters {
public:
    explicit Parameters(std::string_view text) : fields_(split(text, ';')) {}

    int get(std::size_t field, std::size_t part, int fallback) const {
        if (field >= fields_.size()) return fallback;
        const std::vector<std::string_view> parts = split(fields_[field], ':');
        const auto value = part < parts.size() ? parse_integer(parts[part]) : std::nullopt;
        constexpr int kLargestCode = 0x10ffff;
        return value && *value <= kLargestCode ? static_cast<int>(*value) : fallback;
    }

private:
    std::vector<std::string_view> fields_;
};

int lower(int code) {
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}
bool is_final(char byte) {
    return byte >= '@' && byte <= '~';
}
bool is_control(char byte) {
    return byte >= 0 && byte < ' ';
}
bool is_arrow(char final) {
    return final >= 'A' && final <= 'D';
}

int kitty_key(const Parameters& parameters, int modifiers) {
    constexpr int kKeypadEnter = 57414;
    constexpr int kKeypadLeft = 57417;
    constexpr std::array kKeypadArrows{key::left, key::right, key::up, key::down};
    int code = parameters.get(0, 0, 0);
    if (code == kKeypadEnter) return key::enter;
    if (code >= kKeypadLeft && code < kKeypadLeft + 4) return kKeypadArrows[code - kKeypadLeft];
    // On a layout without Latin letters, the key in the same place on a US keyboard.
    if (code > '~') code = parameters.get(0, 2, 0);
    if ((modifiers & kShift) != 0 && parameters.get(0, 1, code == '/' ? '?' : 0) == '?') return '?';
    return code <= '~' ? lower(code) : 0;
}

int windows_key(int virtual_key, int character) {
    constexpr int kVirtualLeft = 0x25;
    constexpr std::array kArrows{key::left, key::up, key::right, key::down};
    if (virtual_key >= kVirtualLeft && virtual_key < kVirtualLeft + 4) return kArrows[virtual_key - kVirtualLeft];
    if (virtual_key >= 'A' && virtual_key <= 'Z') return lower(virtual_key);
    if (virtual_key == key::enter || virtual_key == ' ') return virtual_key;
    return virtual_key != 0 && character == '?' ? '?' : 0;
}

std::optional<Report> private_report(const Parameters& parameters, std::string_view text, char final) {
    if (final == 'c') return Report{Report::Kind::attributes};
    if (final == 'u') return Report{Report::Kind::keyboard_flags, parameters.get(0, 0, 0)};
    if (final == 'y' && (text == "2026;1$" || text == "2026;2$")) return Report{Report::Kind::synchronized};
    return std::nullopt;
}

} // namespace

std::vector<TerminalEvent> KeyDecoder::feed(std::string_view bytes, Seconds now) {
    if (!bytes.empty()) give_up_if_stale(bytes[0], now - std::exchange(last_byte_, now));
    for (const char byte : bytes) take(byte);
    return std::exchange(events_, {});
}

/// Esc, or Alt and a key, looks like the start of a sequence whose end never comes.
void KeyDecoder::give_up_if_stale(char next, Seconds silence) {
    constexpr Seconds kAltGap = 0.05;
    constexpr Seconds kLongestStall = 3;
    const bool may_go_on =
        next == '[' || next == 'O' || next == '\\' || kStringOpeners.find(next) != std::string_view::npos;
    if (state_ == State::escape && !may_go_on && silence > kAltGap) state_ = State::ground;
    if (state_ != State::escape && state_ != State::csi && silence > kLongestStall) state_ = State::ground;
}

void KeyDecoder::take(char byte) {
    if (state_ == State::paste) {
        pending_ += byte;
        if (pending_.size() > kPasteEnd.size()) pending_.erase(0, 1);
        if (pending_ == kPasteEnd) state_ = State::ground;
        return;
    }
    // A control character ends any sequence, so Ctrl-C always gets through. BEL and "ESC \" end strings this way.
    if (is_control(byte)) {
        if (state_ == State::string && byte == kEscape) finish_string();
        const bool is_stray = state_ != State::ground && byte != key::ctrl_c;
        state_ = byte == kEscape ? State::escape : State::ground;
        if (byte != kEscape && !is_stray) take_plain(byte);
        return;
    }
    switch (state_) {
    case State::ground: take_plain(byte); break;
    case State::escape: take_escaped(byte); break;
    case State::intermediate: state_ = byte >= ' ' && byte < '0' ? State::intermediate : State::ground; break;
    case State::skip: state_ = --to_skip_ > 0 ? State::skip : State::ground; break;
    case State::ss3:
        if (is_arrow(byte)) emit_key(key::up + byte - 'A', 0, KeyAction::typed);
        if (byte == 'M') emit_key(key::enter, 0, KeyAction::typed);
        if (is_final(byte)) state_ = State::ground;
        break;
    case State::csi:
        if (is_final(byte)) {
            finish_csi(byte);
        } else if (pending_.size() <= kLongestParameters) {
            pending_ += byte;
        }
        break;
    case State::string:
        if (pending_.size() < kLongestParameters) pending_ += byte;
        break;
    case State::paste: break;
    }
}

void KeyDecoder::take_escaped(char byte) {
    pending_.clear();
    if (byte == '[' || byte == 'O') {
        state_ = byte == '[' ? State::csi : State::ss3;
    } else if (kStringOpeners.find(byte) != std::string_view::npos) {
        state_ = State::string;
        pending_ = byte;
    } else {
        state_ = byte >= ' ' && byte < '0' ? State::intermediate : State::ground;
    }
}

void KeyDecoder::take_plain(char byte) {
    const int code = static_cast<unsigned char>(byte);
    if (code <= '~') emit_key(code == '\n' ? key::enter : lower(code), 0, KeyAction::typed);
}

void KeyDecoder::finish_csi(char final) {
    state_ = State::ground;
    if (pending_.size() > kLongestParameters) return;
    if (pending_.starts_with('?')) {
        const std::string_view text = std::string_view(pending_).substr(1);
        if (const auto report = private_report(Parameters(text), text, final)) events_.emplace_back(*report);
        return;
    }
    if (pending_.find_first_not_of("0123456789;:") != std::string::npos) return;
    const Parameters parameters(pending_);
    const int first = parameters.get(0, 0, 1);
    const int modifiers = std::max(0, parameters.get(1, 0, 1) - 1);
    const int event = parameters.get(1, 1, 0);
    const KeyAction action = event == 3                        ? KeyAction::released
                             : event == 2                      ? KeyAction::repeated
                             : event == 1 || expects_releases_ ? KeyAction::pressed
                                                               : KeyAction::typed;
    if (is_arrow(final) && first == 1) {
        emit_key(key::up + final - 'A', modifiers & ~(kCtrl | kAlt), action);
    } else if (final == 'u') {
        emit_key(kitty_key(parameters, modifiers), modifiers, action);
    } else if (final == '_') {
        constexpr int kWindowsAlt = 0x3;
        constexpr int kWindowsCtrl = 0xc;
        const int held = parameters.get(4, 0, 0);
        emit_key(windows_key(parameters.get(0, 0, 0), parameters.get(2, 0, 0)),
                 ((held & kWindowsAlt) != 0 ? kAlt : 0) | ((held & kWindowsCtrl) != 0 ? kCtrl : 0),
                 parameters.get(3, 0, 0) == 1 ? KeyAction::pressed : KeyAction::released);
    } else if (final == 'n' && first == 0) {
        events_.emplace_back(Report{Report::Kind::status});
    } else if (final == 'R') {
        events_.emplace_back(Report{Report::Kind::cursor_column, parameters.get(1, 0, 1)});
    } else if (final == 't' && (first == 4 || first == 6)) {
        events_.emplace_back(Report{first == 4 ? Report::Kind::window_pixels : Report::Kind::cell_pixels,
                                    parameters.get(1, 0, 0), parameters.get(2, 0, 0)});
    } else if (final == 'O' && pending_.empty()) {
        events_.emplace_back(Report{Report::Kind::focus_lost});
    } else if (final == '~' && first == 200) {
        state_ = State::paste;
    } else if (pending_.empty() && (final == '[' || final == 'M')) {
        // The Linux console's function keys, and old mouse reports, go on past their final byte.
        state_ = State::skip;
        to_skip_ = final == '[' ? 1 : 3;
    }
}

void KeyDecoder::finish_string() {
    if (pending_.starts_with("P>|")) events_.emplace_back(Report{Report::Kind::version, 0, 0, pending_.substr(3)});
    if (pending_.starts_with("_G"))
        events_.emplace_back(Report{Report::Kind::graphics, pending_.ends_with(";OK") ? 1 : 0});
}

void KeyDecoder::emit_key(int code, int modifiers, KeyAction action) {
    if (code == 0) return;
    // A release counts whatever else is held by then, or the key would stick.
    if (action == KeyAction::released || (modifiers & kChordModifiers) == 0) {
        events_.emplace_back(KeyEvent{code, action});
    } else if ((modifiers & kChordModifiers) == kCtrl && (code == 'c' || code == 'l' || code == 'z')) {
        events_.emplace_back(KeyEvent{code - 'a' + 1, KeyAction::typed});
    }
}

} // namespace halflight
