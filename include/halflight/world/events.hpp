#pragma once

#include "halflight/base/flags.hpp"

namespace halflight {

/// What happened in a tick, for sounds, notices and saving.
enum class Event {
    key_taken,
    exit_opened,
    door_opened,
    door_refused,
    swung,
    prop_hit,
    prop_broken,
    torch_thrown,
    torch_landed,
    torch_taken,
    torch_returned,
    torch_fed,
    lamp_lit,
    switch_pulled,
    plate_pressed,
    gate_moved,
    secret_found,
    treasure_taken,
    creature_roused,
    caught,
    lunge,
    lamp_snuffed,
    hooded,
    level_started,
    level_won,
    run_ended,
    menu_opened,
    decided, ///< See `Game::decided`.
};
using Events = Flags<Event>;

} // namespace halflight
