#pragma once

#include "halflight/game/game.hpp"
#include "halflight/host/database.hpp"

namespace halflight {

/// The level itself, but today's board for `daily` and `tonight`.
std::string board_named(const Boards& boards, const std::string& level);
/// A line for each entry, or a JSON array of them. With a `level`, only its board.
std::string score_text(const Boards& boards, const std::string& level, bool as_json);

/// A line for each edition before this one that has entries which this one's boards lack. Usually empty.
std::string earlier_boards_text(HostDatabase& database, int edition, const std::string& level);

} // namespace halflight
