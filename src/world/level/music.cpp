#include "halflight/world/level/music.hpp"

#include "halflight/base/text.hpp"

namespace halflight {
namespace {

constexpr std::array<std::string_view, 12> kPitchNames{"c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"};
constexpr Note kLowestNote = 12;   // c0
constexpr Note kHighestNote = 119; // b8

} // namespace

std::optional<Note> parse_note(std::string_view word) {
    if (word == ".") return kRest;
    if (word == "-") return kSustain;
    const std::string name = lower_case(word);
    if (name.size() < 2 || name.size() > 3 || name[0] < 'a' || name[0] > 'g') return std::nullopt;
    if (name.back() < '0' || name.back() > '8') return std::nullopt;
    constexpr std::array kSemitonesFromC{9, 11, 0, 2, 4, 5, 7};
    Note note = kLowestNote + 12 * (name.back() - '0') + kSemitonesFromC[name[0] - 'a'];
    if (name.size() == 3) {
        if (name[1] != '#' && name[1] != 'b') return std::nullopt;
        note += name[1] == '#' ? 1 : -1;
    }
    if (note < kLowestNote || note > kHighestNote) return std::nullopt;
    return note;
}

std::string note_name(Note note) {
    if (note < 0) return note == kRest ? "." : "-";
    return std::string(kPitchNames[note % 12]) + std::to_string(note / 12 - 1);
}

} // namespace halflight
