#pragma once

#include "halflight/check/level_check.hpp"

namespace halflight {

/// For `CheckOptions`: plays the script that a level names as its proof, in that level, and gives its presses. The
/// script's settings, tests and shots are passed over, and it may read only the files that the level may.
Tape play_proof(const LevelFile& file, const CheckOptions& options);

} // namespace halflight
