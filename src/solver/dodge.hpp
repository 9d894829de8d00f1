#pragma once

#include "halflight/solver/distances.hpp"

// A rough forecast of the creatures, quick enough to try hundreds of ways past them. It only advises: every step that
// it suggests is then taken under the real rules.

namespace halflight {

/// A creature that could catch the player in the next two seconds. Its times are in ticks from now.
struct Threat {
    CreatureKind kind = CreatureKind::hunter;
    Vec2 at;
    double speed = 0;
    double harms = 0;
    double starts = 0;
    double stops = kNoWay; ///< When the player will have turned to stare at it.
};

/// The nearest few, the nearest first.
std::vector<Threat> threats_to(const World& world);

/// Whether these places can be walked in turn without meeting one.
bool is_safe_way(const World& world, const std::vector<Threat>& threats, const std::vector<Vec2>& way);

struct Dodge {
    Vec2 step;          ///< Where to go first.
    double nearest = 0; ///< To the goal, on the way that follows.
    bool is_safe = false;
    int tried = 0;
};

/// The way that gets nearest to the field's goal unharmed. In a passage that is a retreat, which draws the creature
/// out to where there is room to go round it. It steps between places that are `fineness` to a tile.
Dodge find_dodge(const World& world, const Distances& field, const std::vector<Threat>& threats, int fineness);

} // namespace halflight
