#pragma once

#include "halflight/formats/level/diagnostics.hpp"

namespace halflight {

/// Refuses text that would cost the TOML parser its stack, or too much time or memory. False if it did.
bool is_safe_to_parse(std::string_view text, Diagnostics& diagnostics);

} // namespace halflight
