#pragma once

#include "halflight/term/layout/colors.hpp"

namespace halflight {

/// What each of a terminal's 256 colours looks like, by its number.
using Slots = std::array<Rgb, 256>;

/// Themes use the slots before this one, so those are never loaded.
inline constexpr int kFirstLoadable = 22;

/// As xterm has them, from 16 on.
Slots fixed_slots();
/// The terminal's `own` slots, with as many of the colours put in as need it and fit. Earlier colours come first.
Slots fit_colors(const std::vector<Rgb>& colors, const Slots& own);

} // namespace halflight
