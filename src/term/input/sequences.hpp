#pragma once

#include "halflight/term/input/key_decoder.hpp"

namespace halflight {

/// How the string begins that tells the colour in a slot.
inline constexpr std::string_view kColorReply = "]4;";

// What each whole sequence means. Nothing, if it is of no use to the game.

/// `plain` is what a key did if the sequence does not say.
std::optional<TerminalEvent> read_csi(std::string_view text, char final, KeyAction plain);
std::optional<TerminalEvent> read_ss3(char final);
/// The byte in a sequence of win32-input-mode that is no key. Windows Terminal before 1.22 sends each byte of a mouse
/// report that way, and before 1.19 of any reply.
std::optional<char> read_wrapped_byte(std::string_view text, char final);
/// `text` begins with the byte that opened it.
std::optional<TerminalEvent> read_control_string(const std::string& text);
/// The key that types a character.
int key_of_character(int character);

} // namespace halflight
