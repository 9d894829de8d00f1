#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/world/world.hpp"

// The JSON that `run --step` answers with, beyond the trace's fields.

namespace halflight {

/// The rows as texts, with what blocks the middle of each tile just now.
std::string map_json(const World& world);
/// The exit, and a list for each kind of thing: its place, its fields as a level's file names them, and its state.
std::string things_json(const World& world);
/// A text of one hexadecimal digit for each pixel, which needs no escaping and no decoder.
std::string frame_json(const Pixels& pixels);
/// One JSON object and a line break.
std::string error_line(std::string_view message);

} // namespace halflight
