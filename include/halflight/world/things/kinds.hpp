#pragma once

#include "halflight/world/things/creature.hpp"
#include "halflight/world/things/decal.hpp"
#include "halflight/world/things/door.hpp"
#include "halflight/world/things/gate.hpp"
#include "halflight/world/things/key.hpp"
#include "halflight/world/things/lamp.hpp"
#include "halflight/world/things/pit.hpp"
#include "halflight/world/things/plate.hpp"
#include "halflight/world/things/prop.hpp"
#include "halflight/world/things/secret.hpp"
#include "halflight/world/things/sign.hpp"
#include "halflight/world/things/switch.hpp"
#include "halflight/world/things/treasure.hpp"

namespace halflight {

template <class... Each>
struct KindList {
    // Level, Stage and WorldState inherit these, and so have `level.doors`, `world.opened` and the rest.
    struct Lists : Each::List... {
        bool operator==(const Lists&) const = default;
    };
    struct Lookups : Each::Lookup... {};
    struct States : Each::State... {
        bool operator==(const States&) const = default;
    };

    /// Calls `visit(kind)` for each kind in turn.
    static void each(auto visit) { (visit(Each{}), ...); }
};

/// Every kind of thing that a level can place, in the order in which they tick.
using Kinds =
    KindList<Keys, Doors, Props, Decals, Switches, Plates, Lamps, Gates, Secrets, Pits, Treasures, Signs, Creatures>;

} // namespace halflight
