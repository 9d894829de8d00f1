#pragma once

#include "halflight/game/game.hpp"

// A run of the abyss: lives, what treasure buys between floors, and the score.

namespace halflight {

inline constexpr int kDeepestFloor = 10;

enum class Ware { life, wick, map };
inline constexpr std::array<std::string_view, 3> kWareNames{"life", "wick", "map"};
inline constexpr std::array kPrices{3, 2, 1};

/// Between two floors of a run.
bool is_shopping(const Game& game);
bool can_buy(const Game& game, Ware ware);
void buy(Game& game, Ware ware);
/// For a floor that has just been loaded. Begins a run if the level calls for one.
void enter_floor(Game& game);
/// After each tick on a floor. A catch takes a life, and the last one ends the run.
void count_lives(Game& game, Events events);
/// For a floor that has just been won, or on which the last life has gone.
void leave_floor(Game& game);
/// 100 for each floor won, and 40 for each treasure not spent.
int score_of(const Playthrough& run);
/// What to tell a friend about the run that has just ended, in ASCII.
std::string descent_line(const Game& game);

} // namespace halflight
