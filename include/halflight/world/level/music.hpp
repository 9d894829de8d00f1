#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace halflight {

enum class Timbre { sine, triangle, square, saw, bell, drum };
inline constexpr std::array<std::string_view, 6> kTimbreNames{"sine", "triangle", "square", "saw", "bell", "drum"};

enum class Ambience { none, wind, drips, hum, fire, crickets };
inline constexpr std::array<std::string_view, 6> kAmbienceNames{"none", "wind", "drips", "hum", "fire", "crickets"};

/// A MIDI pitch, kRest or kSustain. Each lasts half a beat.
using Note = int;
inline constexpr Note kRest = -1;
inline constexpr Note kSustain = -2;

/// "c4", "f#3", "bb2", "." for a rest or "-" to sustain the note before.
std::optional<Note> parse_note(std::string_view word);
std::string note_name(Note note);

/// A pattern that loops by itself, so that voices of different lengths drift against each other.
struct Voice {
    Timbre timbre = Timbre::triangle;
    double volume = 0.5;
    std::vector<Note> notes;
    bool operator==(const Voice&) const = default;
};

struct Music {
    int tempo = 90; ///< Beats a minute.
    Ambience ambience = Ambience::none;
    std::vector<Voice> voices;
    bool operator==(const Music&) const = default;
};

} // namespace halflight
