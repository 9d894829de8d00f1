#pragma once

#include "halflight/app/flags/launch.hpp"
#include "halflight/base/frame.hpp"
#include "halflight/base/random.hpp"

#include <functional>

namespace halflight::testing {

/// The file of an empty 9x7 room. The player stands at 1.5,3.5 looking east, and the exit is in a far corner.
/// `more` is added at its end.
std::string room_text(std::string_view more = {});
/// A file with this map, in which S is the spawn, E the exit and K a key. `more` comes before the legend.
std::string map_text(std::string_view map, std::string_view more = {}, std::string_view legend = {});
/// Throws if the file is refused.
Level level_from(std::string_view text);

/// A game that starts in the first of these levels.
Game game_in(const std::vector<Level>& levels, const GameOptions& options = {.start_level = 0});
Game game_in_room(std::string_view more = {});
/// A game of the built-in levels.
Game game_with_settings(const Assignments& settings, GameOptions options = {});

/// Plays the holds of a script, and returns all their events.
Events play(Game& game, const std::string& script, const std::function<void()>& after_tick = {});
/// Holds of any buttons up to `last`, walking more often than not.
Tape random_tape(Random& random, int holds, Button last);
/// Wins the level in play with the solver, and waits for the curtain.
void win_level(Game& game);
/// Sets off towards the first creature, with no care at all, until that costs a life.
void throw_a_life_away(Game& game);

std::unique_ptr<Frame> frame_of(const Game& game);
Pixels pixels_of(const Game& game);
bool shows_text(const Game& game, std::string_view text);

/// One of the recorded walks in tests/walks.
struct Walk {
    Game game;
    std::string script;
};
Walk load_walk(const std::string& name, const Assignments& flags = {});

} // namespace halflight::testing
