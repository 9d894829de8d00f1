#pragma once

#include "things.hpp"

namespace halflight {

/// Reads `map` and `legend` into the draft. False if there is no map to speak of.
bool read_map(const Table& file, Draft& draft);

} // namespace halflight
