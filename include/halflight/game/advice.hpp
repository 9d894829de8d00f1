#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

/// Something that the game tells the player over a level in play.
struct Advice {
    /// The most pressing first.
    enum class Kind { caught, danger, threat, urgent, news, aside, sign, offer };

    Kind kind = Kind::news;
    std::string text;
};

/// No more than can be read at once, the most pressing first.
std::vector<Advice> advice_for(const Game& game);

} // namespace halflight
