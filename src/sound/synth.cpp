#include "halflight/sound/synth.hpp"

#include "halflight/base/geometry.hpp"
#include "halflight/base/random.hpp"

#include <numbers>

namespace halflight {
namespace {

double sine(double turns) {
    return std::sin(2 * std::numbers::pi * turns);
}

/// Noise with nothing much above `rate` hertz.
double rumble(std::uint64_t seed, double seconds, double rate) {
    const double position = seconds * rate;
    const auto index = static_cast<std::uint64_t>(position);
    return 2 * std::lerp(noise(seed, index), noise(seed, index + 1), position - std::floor(position)) - 1;
}

/// Divides time into slots, lets a sound start in some of them, and gives `sound(age, variety)` for that one.
template <class Sound>
double now_and_then(double seconds, double slot_seconds, double chance, Sound sound) {
    const auto slot = static_cast<std::uint64_t>(seconds / slot_seconds);
    return noise(1, slot) < chance ? sound(std::fmod(seconds, slot_seconds), noise(2, slot)) : 0;
}

double ambience_at(Ambience ambience, double seconds) {
    switch (ambience) {
    case Ambience::none: break;
    case Ambience::wind:
        return (0.5 + 0.4 * rumble(3, seconds, 0.5)) * (0.3 * rumble(4, seconds, 600) + 0.1 * rumble(5, seconds, 1500));
    case Ambience::hum:
        return 0.16 * sine(55 * seconds) + 0.08 * sine(110.7 * seconds) + 0.03 * rumble(4, seconds, 300);
    case Ambience::drips:
        return now_and_then(seconds, 0.4, 0.3, [](double age, double variety) {
            return 0.3 * std::exp(-30 * age) * sine((700 + 600 * variety + 2500 * age) * age);
        });
    case Ambience::fire:
        return 0.1 * rumble(4, seconds, 200) + now_and_then(seconds, 0.05, 0.18, [&](double age, double variety) {
                   return 0.35 * variety * std::exp(-250 * age) * rumble(5, seconds, 7000);
               });
    case Ambience::crickets:
        return now_and_then(seconds, 0.3, 0.45, [](double age, double variety) {
            return age < 0.2 ? 0.06 * std::max(0.0, sine(20 * age)) * sine((4000 + 400 * variety) * age) : 0;
        });
    }
    return 0;
}

double voice_at(const Voice& voice, double seconds, double step_seconds) {
    const int steps = count(voice.notes);
    const double position = std::fmod(seconds / step_seconds, steps);
    int first = static_cast<int>(position);
    int end = first + 1;
    while (first > 0 && voice.notes[first] == kSustain) --first;
    while (end < steps && voice.notes[end] == kSustain) ++end;
    return voice.volume *
           tone(voice.timbre, voice.notes[first], (position - first) * step_seconds, (end - first) * step_seconds);
}

} // namespace

double tone(Timbre timbre, Note note, double age, double length) {
    if (note < 0) return 0;
    constexpr Note kConcertA = 69;
    const double turns = age * 440 * std::exp2((note - kConcertA) / 12.0);
    const double phase = turns - std::floor(turns);
    // A note that started or stopped at once would click.
    const double envelope = std::clamp(std::min(age / 0.005, (length - age) / 0.03), 0.0, 1.0);
    const double held = envelope * (0.6 + 0.4 * std::exp(-4 * age));
    switch (timbre) {
    case Timbre::sine: return held * sine(turns);
    case Timbre::triangle: return held * (4 * std::abs(phase - 0.5) - 1);
    // A few harmonics stand for the square and the saw: their sharp edges would alias.
    case Timbre::square: return held * 0.7 * (sine(turns) + sine(3 * turns) / 3 + sine(5 * turns) / 5);
    case Timbre::saw:
        return held * 0.55 * (sine(turns) + sine(2 * turns) / 2 + sine(3 * turns) / 3 + sine(4 * turns) / 4);
    case Timbre::bell:
        return envelope * (0.75 * std::exp(-3 * age) * sine(turns) + 0.25 * std::exp(-7 * age) * sine(2.76 * turns));
    case Timbre::drum: return envelope * std::exp(-22 * age) * (0.5 * sine(turns) + 0.5 * rumble(6, turns, 24));
    }
    return 0;
}

double music_at(const Music& music, double seconds) {
    double sum = ambience_at(music.ambience, seconds);
    for (const Voice& voice : music.voices) sum += voice_at(voice, seconds, 30.0 / music.tempo);
    return std::tanh(sum);
}

} // namespace halflight
