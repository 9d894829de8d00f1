#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/host/feed.hpp"

namespace halflight {

/// A record, played from its tape.
std::unique_ptr<Show> show_record(const Game& viewer, const StartAt& level, const Tape& tape, std::string caption);
/// Another player's game, run here from their feed.
std::unique_ptr<Show> show_player(const Game& viewer, Catalog& catalog, const Path& state, const LivePlayer& player);

} // namespace halflight
