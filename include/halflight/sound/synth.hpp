#pragma once

#include "halflight/world/level/music.hpp"

// Each sound is a function of time alone, from -1 to 1, so any stretch of it can be made without state.

namespace halflight {

/// A note `age` seconds after it began, of the `length` seconds that it lasts.
double tone(Timbre timbre, Note note, double age, double length);

/// All of a level's voices and its ambience.
double music_at(const Music& music, double seconds);

} // namespace halflight
