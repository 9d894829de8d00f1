#pragma once

#include "halflight/game/menu.hpp"

// All that turns what earlier releases stored into what this one uses. The host's database has its own, beside its
// tables.

namespace halflight {

/// For a game whose saved games have just been placed. A save of format 1 or 2 has no names for the levels that were
/// won, and one of format 1 has the old kind of fingerprint. That release also saved games in which nobody had moved,
/// which C would take for the game last played, so they are dropped unless a script of its own `keeps_untouched`.
void migrate_saved_games(Game& game, bool keeps_untouched = false);

/// A host's record of format 1 or 2, with the step that goes on from its level's intro.
std::string migrate_attempt(std::string script);

/// A script of format 1 presses the keys of release 1.0.0's title and menu. This turns each tick of it into the input
/// that chooses the same today.
Input migrate_input(Game& game, Input input);

} // namespace halflight
