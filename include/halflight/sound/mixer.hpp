#pragma once

#include "halflight/game/game.hpp"

#include <span>

namespace halflight {

inline constexpr int kSampleRate = 44100;
inline constexpr int kSamplesPerTick = kSampleRate / kTicksPerSecond;
using TickOfSound = std::array<std::int16_t, kSamplesPerTick>;

/// Turns the game into mono sound, one tick at a time. It only listens, so sound can never change a game.
class Mixer {
public:
    /// Call after each tick, with that tick's events.
    TickOfSound mix(const Game& game, Events events);
    /// Whether `mix` would give only silence, and may be skipped.
    bool is_silent(const Game& game, Events events) const {
        return game.screen() != Screen::playing && !events.any() && effects_.empty() && loudness_ == 0;
    }

    /// A short sound: a few notes in quick succession.
    struct Effect {
        Event event;
        Timbre timbre;
        double note_seconds;
        std::array<Note, 4> notes;
    };

private:
    struct Playing {
        const Effect* effect;
        std::int64_t since;
    };

    std::int64_t now_ = 0;         ///< In samples.
    std::int64_t music_clock_ = 0; ///< In samples, since the level began.
    double loudness_ = 0;
    std::vector<Playing> effects_;
};

} // namespace halflight
