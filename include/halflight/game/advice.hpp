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
std::vector<Advice> advice_for(const Game& game, bool has_color = true);
/// Whether words say where things are. A level with stakes leaves that to the picture, unless the player wants them.
bool spells_out(const Game& game);
/// Announces the rule of a kind of creature that is being met for the first time.
void introduce_creatures(Game& game);

} // namespace halflight
