#include "halflight/game/ghost.hpp"

namespace halflight {

void Ghost::run_until(Ticks ticks) {
    while (world_.ticks < ticks && !is_over()) {
        const Hold hold = (*tape_)[hold_];
        if (held_for_ < hold.ticks) step(world_, {hold.buttons, held_for_ == 0});
        if (++held_for_ < hold.ticks) continue;
        ++hold_;
        held_for_ = 0;
    }
}

} // namespace halflight
