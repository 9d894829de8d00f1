#pragma once

#include "halflight/world/level/level.hpp"

namespace halflight {

/// Tells whether the same buttons still play the same game in a level. Looks, words, music and par do not count.
std::string fingerprint(const Level& level);

/// What release 1.0.0 stored in its place, which covers looks too. It serves only to recognise what was stored then.
std::string fingerprint_1(const Level& level);
bool is_fingerprint_1(std::string_view stored);

/// Whether a stored fingerprint, of either release, is this level's.
bool has_fingerprint(const Level& level, std::string_view stored);

} // namespace halflight
