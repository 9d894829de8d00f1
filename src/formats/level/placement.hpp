#pragma once

#include "things.hpp"

namespace halflight {

/// Reports things that stand where they cannot, and makes each door's tile a doorway.
/// False if the level is not safe to walk about in.
bool settle_placement(Draft& draft);

} // namespace halflight
