#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/formats/script/trace.hpp"

// The JSON that `run --step` answers with, beyond the trace's fields.

namespace halflight {

/// The rows as texts, with what blocks the middle of each tile just now.
std::string map_json(const World& world);
/// The exit, and a list for each kind of thing: its place, its fields as a level's file names them, and its state.
std::string things_json(const World& world);
/// A field of one of those, as in `gates[0].open` or, by its tile, `gates[5,3].open`. Throws a UserError for a name
/// that no level could have, and reading it throws one if this level has no such thing.
Subject thing_subject(std::string_view name);
/// A text of one hexadecimal digit for each pixel, which needs no escaping and no decoder.
std::string frame_json(const Pixels& pixels);
/// One JSON object and a line break.
std::string error_line(std::string_view message);

} // namespace halflight
