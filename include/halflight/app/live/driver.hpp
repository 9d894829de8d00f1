#pragma once

#include "halflight/game/game.hpp"
#include "halflight/steering/steering.hpp"
#include "halflight/term/input/controls.hpp"

#include <utility>

namespace halflight {

/// The player's way into the game: keys and the mouse in, and one Input out for each tick.
struct Driver {
    Controls controls;
    Steering steering;
    std::optional<int> pointed; ///< For the next tick, as is the wheel.
    int wheel = 0;

    Input next_tick(const Game& game, Seconds now) {
        const bool can_move = game.screen() == Screen::playing && !game.curtain.is_moving();
        Input input = steering.next_tick(controls.next_tick(now), can_move ? &game.world : nullptr);
        input.pointed = std::exchange(pointed, std::nullopt);
        input.wheel = std::exchange(wheel, 0);
        return input;
    }
    bool is_active(Seconds now) const { return controls.is_active(now) || steering.is_active(); }
    void release_all() {
        controls.release_all();
        steering.stop();
    }
};

} // namespace halflight
