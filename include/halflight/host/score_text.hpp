#pragma once

#include "halflight/game/game.hpp"
#include "halflight/host/database.hpp"

namespace halflight {

/// The level itself, but today's board for `daily` and `tonight`.
std::string board_named(const Boards& boards, const std::string& level);
/// A line for each entry, and for each earlier edition that has entries of its own; or a JSON array of the entries.
/// `boards` are those of `edition`. With a `level`, only its board.
std::string score_text(HostDatabase& database, const Boards& boards, int edition, const std::string& level,
                       bool as_json);

} // namespace halflight
