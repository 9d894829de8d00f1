#include "halflight/term/input/key_decoder.hpp"

#include "sequences.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr char kEscape = '\x1b';
constexpr std::size_t kLongestParameters = 64;
constexpr std::string_view kPasteEnd = "\x1b[201~";
constexpr std::string_view kStringOpeners = "P]X^_";
constexpr std::string_view kDigits = "0123456789";

bool is_final(char byte) {
    return byte >= '@' && byte <= '~';
}
bool is_control(char byte) {
    return static_cast<unsigned char>(byte) < ' ';
}
bool is_among(char byte, std::string_view bytes) {
    return bytes.find(byte) != std::string_view::npos;
}

/// Whether a control string begins as a terminal's would, and as nobody types.
bool is_reply(std::string_view text) {
    const std::size_t after_number = text.find_first_not_of(kDigits, 1);
    const bool is_numbered = after_number > 1 && after_number < text.size() && is_among(text[after_number], ";$+");
    return is_numbered || text.starts_with("P>|") || text.starts_with("P!|") || text.starts_with("_G") ||
           text.size() >= kLongestParameters;
}

} // namespace

std::vector<TerminalEvent> KeyDecoder::feed(std::string_view bytes, Seconds now) {
    if (!bytes.empty()) after_silence(bytes[0], now - std::exchange(last_byte_, now));
    for (const char byte : bytes) take(byte);
    return std::exchange(events_, {});
}

Seconds KeyDecoder::open_since() const {
    return state_ == State::ground || state_ == State::paste ? kForever : opened_at_;
}

std::vector<TerminalEvent> KeyDecoder::give_up() {
    // The ESC stays open, so that if the rest of a sequence does come it is not taken for letters.
    if (state_ == State::escape && !std::exchange(is_escape_spent_, true)) emit_typed(key::escape);
    if (state_ == State::string && !is_reply(pending_)) break_string();
    return std::exchange(events_, {});
}

/// After a pause, a byte that no terminal would go on with is a key of its own.
void KeyDecoder::after_silence(char next, Seconds silence) {
    constexpr Seconds kAltGap = 0.05;
    constexpr Seconds kLongestStall = 3;
    if (silence <= kAltGap) return;
    const bool is_usual = (next >= 'A' && next <= 'Z') || (next >= 'a' && next <= 'd') || is_among(next, kDigits);
    bool goes_on = silence <= kLongestStall;
    switch (state_) {
    case State::escape:
        goes_on = is_among(next, "[O\\") || is_among(next, kStringOpeners);
        if (!goes_on) events_ = give_up();
        break;
    case State::csi: goes_on = !pending_.empty() || is_usual || is_among(next, "?<>=;["); break;
    case State::ss3: goes_on = is_usual || is_among(next, "rtvx"); break;
    case State::intermediate: goes_on = next >= '0' && next <= 'Z'; break;
    case State::string:
        // Colours come by the hundred, so a link that stalls is likely to do so inside one.
        goes_on = goes_on || (pending_ + next).starts_with(kColorReply.substr(0, pending_.size() + 1));
        if (!goes_on) break_string();
        break;
    case State::string_end: goes_on = true; break;
    default: break;
    }
    if (!goes_on) state_ = State::ground;
}

void KeyDecoder::take(char byte) {
    if (state_ == State::paste) {
        pending_ += byte;
        if (pending_.size() > kPasteEnd.size()) pending_.erase(0, 1);
        if (pending_ == kPasteEnd) state_ = State::ground;
        return;
    }
    if (state_ == State::string_end) {
        if (byte == '\\') return finish_string();
        // rxvt-unicode leaves the backslash out, so the next reply follows at once.
        if (byte == kEscape && is_reply(pending_)) {
            finish_string();
        } else {
            break_string();
            state_ = State::escape;
        }
    }
    if (is_control(byte)) return take_control(byte);
    switch (state_) {
    case State::ground: take_plain(byte); break;
    case State::escape: take_escaped(byte); break;
    case State::intermediate: state_ = byte < '0' ? State::intermediate : State::ground; break;
    case State::skip: state_ = --to_skip_ > 0 ? State::skip : State::ground; break;
    case State::ss3:
        if (!is_final(byte)) break;
        state_ = State::ground;
        emit(read_ss3(byte));
        break;
    case State::csi:
        // rxvt ends its shifted keys with '$', which in any other sequence comes after more than one number.
        if (is_final(byte) || (byte == '$' && pending_.find_first_not_of(kDigits) == std::string::npos)) {
            finish_csi(byte);
        } else if (pending_.size() <= kLongestParameters) {
            pending_ += byte;
        }
        break;
    case State::string:
        if (pending_.size() < kLongestParameters) pending_ += byte;
        break;
    case State::string_end:
    case State::paste: break;
    }
}

/// A control character ends any sequence, so Ctrl-C always gets through.
void KeyDecoder::take_control(char byte) {
    const State before = std::exchange(state_, State::ground);
    if (byte == kEscape) {
        if (before == State::escape && std::exchange(follows_escape_, !is_escape_spent_)) {
            events_.emplace_back(KeyEvent{key::escape});
        }
        state_ = before == State::string ? State::string_end : State::escape;
        is_escape_spent_ = false;
        opened_at_ = last_byte_;
        return;
    }
    if (before == State::string && byte == '\a') return finish_string();
    const bool is_typed = byte == '\r' || byte == '\t';
    if (before == State::string && is_typed) break_string();
    if (before == State::ground || byte == key::ctrl_c || (is_typed && before != State::escape)) take_plain(byte);
}

void KeyDecoder::take_escaped(char byte) {
    pending_.clear();
    if (byte == '[' || byte == 'O') {
        state_ = byte == '[' ? State::csi : State::ss3;
    } else if (is_among(byte, kStringOpeners)) {
        state_ = State::string;
        pending_ = byte;
    } else {
        state_ = is_among(byte, "()*+#%") ? State::intermediate : State::ground;
        if (byte != '\\') emit_typed(key::other);
    }
}

void KeyDecoder::take_plain(char byte) {
    const unsigned code = static_cast<unsigned char>(byte);
    const unsigned lead = static_cast<unsigned char>(std::exchange(lead_byte_, byte));
    // Every letter that has a key of its own here takes two bytes.
    if (code < 0x80) {
        emit_typed(key_of_character(static_cast<int>(code)));
    } else if (code < 0xc0 && lead >= 0xc2) {
        emit_typed(lead < 0xe0 ? key_of_character(static_cast<int>((lead & 0x1fU) << 6U | (code & 0x3fU)))
                               : key::other);
    }
}

void KeyDecoder::finish_csi(char final) {
    state_ = State::ground;
    if (pending_.size() > kLongestParameters) return;
    if (const auto byte = read_wrapped_byte(pending_, final)) return take_wrapped(*byte);
    if (final == '~' && pending_ == "200") {
        state_ = State::paste;
    } else if (pending_.empty() && (final == '[' || final == 'M')) {
        // The Linux console's function keys, and old mouse reports, go on past their final byte.
        state_ = State::skip;
        to_skip_ = final == '[' ? 1 : 3;
    }
    auto event = read_csi(pending_, final, expects_releases_ ? KeyAction::pressed : KeyAction::typed);
    KeyEvent* key = event ? std::get_if<KeyEvent>(&*event) : nullptr;
    if (key != nullptr && final == '_') find_repeat(*key);
    if (key != nullptr && key->action == KeyAction::released && final != '_') expects_releases_ = true;
    emit(event);
}

/// In win32-input-mode Konsole repeats a key as a release and then a press, sooner than any finger could. Taps that
/// the link has bunched together look the same, but have not been down for long enough to repeat.
void KeyDecoder::find_repeat(KeyEvent& event) {
    constexpr Seconds kQuickestFinger = 0.025;
    const bool follows_release = last_windows_key_.action == KeyAction::released &&
                                 last_windows_key_.place == event.place &&
                                 last_byte_ < windows_key_at_ + kQuickestFinger;
    if (event.action == KeyAction::pressed && follows_release &&
        last_byte_ > windows_press_at_ + kShortestRepeatDelay) {
        event.action = KeyAction::repeated;
    }
    if (event.action == KeyAction::pressed) windows_press_at_ = last_byte_;
    last_windows_key_ = event;
    windows_key_at_ = last_byte_;
}

void KeyDecoder::take_wrapped(char byte) {
    unwrapped_.resize(1);
    for (const TerminalEvent& event : unwrapped_[0].feed({&byte, 1}, last_byte_)) emit(event);
}

void KeyDecoder::finish_string() {
    state_ = State::ground;
    emit(read_control_string(pending_));
}

void KeyDecoder::break_string() {
    state_ = State::ground;
    if (is_reply(pending_)) return;
    for (const char byte : std::string_view(pending_).substr(1)) take_plain(byte);
}

void KeyDecoder::emit(std::optional<TerminalEvent> event) {
    const KeyEvent* key = event ? std::get_if<KeyEvent>(&*event) : nullptr;
    const bool may_be_alt = key != nullptr && key->key >= key::up;
    if (std::exchange(follows_escape_, false) && !may_be_alt) events_.emplace_back(KeyEvent{key::escape});
    if (event) events_.push_back(std::move(*event));
}

} // namespace halflight
