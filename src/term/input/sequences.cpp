#include "sequences.hpp"

#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <algorithm>
#include <array>

namespace halflight {
namespace {

using Meaning = std::optional<TerminalEvent>;

// The kitty protocol's modifier bits. The two lock keys, 64 and 128, are left out on purpose.
constexpr int kShift = 1, kAlt = 2, kCtrl = 4, kChordModifiers = 0x3e;
constexpr int kOtherPlaces = 0x1000;  // Added to the terminal's own number for a key that has no US character.
constexpr int kFirstNonLatin = 0x370; // Greek.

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

int shifted_on_us(int place) {
    return place == ',' ? '<' : place == '.' ? '>' : place == '/' ? '?' : place;
}

Meaning chord(KeyEvent event, int modifiers) {
    // A release counts whatever else is held by then, or the key would stick.
    if (event.action == KeyAction::released || (modifiers & kChordModifiers) == 0) return event;
    const bool is_command = event.key == 'c' || event.key == 'l' || event.key == 'z';
    if ((modifiers & kChordModifiers) == kCtrl && is_command) return KeyEvent{event.key - 'a' + 1};
    return std::nullopt;
}

KeyEvent arrow_key(int arrow, int modifiers, KeyAction action) {
    const bool turns_corner = (modifiers & kShift) != 0 && (arrow == key::left || arrow == key::right);
    return {turns_corner ? arrow - key::right + key::shift_right : arrow, action,
            action == KeyAction::typed ? 0 : arrow};
}

int keypad_key(int digit) {
    return digit == 8   ? key::up
           : digit == 2 ? key::down
           : digit == 4 ? key::left
           : digit == 6 ? key::right
                        : key::other;
}

Meaning placed_key(int character, int place, int modifiers, KeyAction action) {
    const bool goes_by_place = character >= kFirstNonLatin && place <= '~';
    if (goes_by_place) character = (modifiers & kShift) != 0 ? shifted_on_us(place) : place;
    return chord({key_of_character(character), action, place}, modifiers);
}

Meaning kitty_key(const Parameters& parameters, int modifiers, KeyAction action) {
    constexpr int kCapsLock = 57358;
    constexpr int kNumLock = 57360;
    constexpr int kLeftShift = 57441;
    constexpr int kLastModifier = 57454;
    constexpr int kKeypadZero = 57399;
    constexpr int kKeypadEnter = 57414;
    constexpr int kKeypadLeft = 57417;
    constexpr std::array kKeypadArrows{key::left, key::right, key::up, key::down};
    const int code = parameters.get(0, 0, 0);
    if (code == 0 || (code >= kCapsLock && code <= kNumLock) || (code >= kLeftShift && code <= kLastModifier)) {
        return {};
    }
    if (code == kKeypadEnter) return chord({key::enter, action, key::enter}, modifiers);
    if (code >= kKeypadLeft && code < kKeypadLeft + 4) {
        return arrow_key(kKeypadArrows[code - kKeypadLeft], modifiers, action);
    }
    if (code >= kKeypadZero && code <= kKeypadZero + 9) {
        return arrow_key(keypad_key(code - kKeypadZero), modifiers, action);
    }
    const int base = parameters.get(0, 2, code);
    const int character = (modifiers & kShift) != 0 ? parameters.get(0, 1, shifted_on_us(code)) : code;
    return placed_key(character, base <= '~' ? base : kOtherPlaces + base, modifiers, action);
}

/// Windows gives the place as a scan code. Konsole gives it as the virtual key, which there follows no layout.
int windows_place(int virtual_key, int scan_code) {
    constexpr int kScanOfQ = 16;
    constexpr std::string_view kByScanCode = "qwertyuiop[]  asdfghjkl;'` \\zxcvbnm,./";
    const auto index = static_cast<std::size_t>(scan_code - kScanOfQ);
    if (index < kByScanCode.size() && kByScanCode[index] != ' ') return kByScanCode[index];
    if (virtual_key >= 'A' && virtual_key <= 'Z') return key_of_character(virtual_key);
    constexpr int kVirtualComma = 0xbc;
    constexpr int kVirtualPeriod = 0xbe;
    if (virtual_key == kVirtualComma || virtual_key == kVirtualPeriod) return virtual_key == kVirtualComma ? ',' : '.';
    return virtual_key <= ' ' ? virtual_key : kOtherPlaces + virtual_key;
}

Meaning windows_key(const Parameters& parameters) {
    constexpr int kVirtualLeft = 0x25;
    constexpr int kVirtualKeypadZero = 0x60;
    constexpr std::array kArrows{key::left, key::up, key::right, key::down};
    // None, Shift, Ctrl, Alt, Caps Lock, the Windows keys and Num Lock.
    constexpr std::array kModifierKeys{0, 0x10, 0x11, 0x12, 0x14, 0x5b, 0x5c, 0x90};
    constexpr int kAltHeld = 0x3;
    constexpr int kCtrlHeld = 0xc;
    constexpr int kAltGrHeld = 0x9;
    constexpr int kShiftHeld = 0x10;
    const int virtual_key = parameters.get(0, 0, 0);
    int character = parameters.get(2, 0, 0);
    const KeyAction action = parameters.get(3, 0, 0) == 1 ? KeyAction::pressed : KeyAction::released;
    int held = parameters.get(4, 0, 0);
    if ((held & kAltGrHeld) == kAltGrHeld && character > ' ') held &= ~kAltGrHeld;
    const int modifiers = ((held & kAltHeld) != 0 ? kAlt : 0) | ((held & kCtrlHeld) != 0 ? kCtrl : 0) |
                          ((held & kShiftHeld) != 0 ? kShift : 0);
    if (std::ranges::count(kModifierKeys, virtual_key) > 0) return {};
    if (virtual_key >= kVirtualLeft && virtual_key < kVirtualLeft + 4) {
        return arrow_key(kArrows[virtual_key - kVirtualLeft], modifiers, action);
    }
    if (virtual_key >= kVirtualKeypadZero && virtual_key <= kVirtualKeypadZero + 9) {
        return arrow_key(keypad_key(virtual_key - kVirtualKeypadZero), modifiers, action);
    }
    if ((modifiers & kCtrl) != 0 && character > 0 && character <= key::ctrl_z) character += 'a' - 1;
    const bool is_named = virtual_key <= ' ' || (virtual_key >= 'A' && virtual_key <= 'Z');
    if (character == 0) character = is_named ? virtual_key : key::other;
    return placed_key(character, windows_place(virtual_key, parameters.get(1, 0, 0)), modifiers, action);
}

Meaning private_report(std::string_view text, char final) {
    if (final == 'c') return Report{Report::Kind::attributes};
    if (final == 'u') return Report{Report::Kind::keyboard_flags, Parameters(text).get(0, 0, 0)};
    if (final == 'y' && (text == "2026;1$" || text == "2026;2$")) return Report{Report::Kind::synchronized};
    if (final == 'y' && text == "1007;1$") return Report{Report::Kind::wheel_is_keys};
    return {};
}

/// VTE gives the number of a VT525, and then its own version where that gave a firmware's of two digits.
Meaning model_report(const Parameters& parameters) {
    constexpr int kVt525 = 65;
    constexpr int kFirstWithSextants = 6000;
    if (parameters.get(0, 0, 0) != kVt525 || parameters.get(1, 0, 0) < kFirstWithSextants) return {};
    return Report{Report::Kind::old_vte};
}

Meaning mouse_report(const Parameters& parameters, char final) {
    using Kind = MouseEvent::Kind;
    constexpr int kModifierBits = 4 | 8 | 16;
    const int button = parameters.get(0, 0, -1) & ~kModifierBits;
    // A drag beyond the window may be reported at a column below the first.
    const auto event = [&](Kind kind) {
        return MouseEvent{kind, parameters.get(1, 0, 1) - 1, parameters.get(2, 0, 1) - 1};
    };
    if (final == 'm' && (button == 0 || button == 3)) return event(Kind::left_release);
    if (final != 'M') return {};
    switch (button) {
    case 0: return event(Kind::left_press);
    case 2: return event(Kind::right_press);
    case 32: return event(Kind::left_drag);
    case 64: return event(Kind::wheel_up);
    case 65: return event(Kind::wheel_down);
    default: return {};
    }
}

/// From "22;rgb:0000/5f5f/0000". A level has one to four digits.
Meaning color_report(std::string_view text) {
    constexpr std::string_view kForm = "rgb:";
    const std::vector<std::string_view> fields = split(text, ';');
    if (fields.size() != 2 || !fields[1].starts_with(kForm)) return {};
    const auto slot = parse_integer(fields[0]);
    std::vector<std::uint8_t> levels;
    for (const std::string_view digits : split(fields[1].substr(kForm.size()), '/')) {
        if (digits.empty() || digits.size() > 4) return {};
        if (lower_case(digits).find_first_not_of(kHexDigits) != std::string::npos) return {};
        const int full = (1 << (4 * digits.size())) - 1;
        levels.push_back(
            static_cast<std::uint8_t>((std::stoi(std::string(digits), nullptr, 16) * 255 + full / 2) / full));
    }
    if (!slot || *slot < 0 || *slot > 255 || levels.size() != 3) return {};
    return Report{Report::Kind::slot_color,
                  static_cast<int>(*slot),
                  0,
                  std::string(fields[1]),
                  {levels[0], levels[1], levels[2]}};
}

} // namespace

int key_of_character(int character) {
    constexpr std::u32string_view kRussian = U"йцукенгшщзфывапролдячсмитьбюЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮіІ";
    constexpr std::string_view kInItsPlace = "qwertyuiopasdfghjklzxcvbnm,.qwertyuiopasdfghjklzxcvbnm<>ss";
    static_assert(kRussian.size() == kInItsPlace.size());
    if (character >= 'A' && character <= 'Z') return character - 'A' + 'a';
    if (character > 0 && character <= '~') return character == '\n' ? key::enter : character;
    const std::size_t letter = kRussian.find(static_cast<char32_t>(character));
    return letter == std::u32string_view::npos ? key::other : kInItsPlace[letter];
}

Meaning read_csi(std::string_view text, char final, KeyAction plain) {
    if (text.starts_with('?')) return private_report(text.substr(1), final);
    if (text.starts_with('>') && final == 'c') return model_report(Parameters(text.substr(1)));
    if (text.starts_with('<')) return mouse_report(Parameters(text.substr(1)), final);
    if (text.find_first_not_of("0123456789;:") != std::string_view::npos) return {};
    const Parameters parameters(text);
    const int first = parameters.get(0, 0, 1);
    const int modifiers = std::max(0, parameters.get(1, 0, 1) - 1);
    const int event = parameters.get(1, 1, 0);
    const KeyAction action = event >= 1 && event <= 3 ? static_cast<KeyAction>(event) : plain;
    if (final >= 'A' && final <= 'D' && first == 1) return arrow_key(key::up + final - 'A', modifiers, action);
    if (final >= 'a' && final <= 'd' && text.empty()) {
        return arrow_key(key::up + final - 'a', kShift, KeyAction::typed); // rxvt
    }
    if (final == 'u') return kitty_key(parameters, modifiers, action);
    if (final == '_') return windows_key(parameters);
    if (final == 'n' && first == 0) return Report{Report::Kind::status};
    if (final == 'R') return Report{Report::Kind::cursor_column, parameters.get(1, 0, 1)};
    if (final == 't' && (first == 4 || first == 6)) {
        return Report{first == 4 ? Report::Kind::window_pixels : Report::Kind::cell_pixels, parameters.get(1, 0, 0),
                      parameters.get(2, 0, 0)};
    }
    if (final == 'O' && text.empty()) return Report{Report::Kind::focus_lost};
    constexpr std::string_view kEndsOfFunctionKeys = "~$^@EFHPQSZ";
    if (kEndsOfFunctionKeys.find(final) != std::string_view::npos && first < 200) return KeyEvent{key::other, action};
    return {};
}

Meaning read_ss3(char final) {
    if (final >= 'A' && final <= 'D') return KeyEvent{key::up + final - 'A'};
    if (final >= 'a' && final <= 'd') return KeyEvent{key::up + final - 'a'}; // rxvt, with Ctrl.
    if (final >= 'p' && final <= 'y') return KeyEvent{keypad_key(final - 'p')};
    return KeyEvent{final == 'M' ? key::enter : key::other};
}

std::optional<char> read_wrapped_byte(std::string_view text, char final) {
    if (final != '_' || !text.starts_with("0;0;")) return {};
    const Parameters parameters(text);
    const int character = parameters.get(2, 0, 0);
    const bool is_down = parameters.get(3, 0, 0) == 1;
    return is_down && character > 0 && character <= '~' ? std::optional(static_cast<char>(character)) : std::nullopt;
}

Meaning read_control_string(const std::string& text) {
    if (text.starts_with("P>|")) return Report{Report::Kind::version, 0, 0, text.substr(3)};
    if (text.starts_with("_G")) return Report{Report::Kind::graphics, text.ends_with(";OK") ? 1 : 0};
    if (text.starts_with(kColorReply)) return color_report(std::string_view(text).substr(kColorReply.size()));
    return {};
}

} // namespace halflight
