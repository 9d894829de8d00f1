#include "halflight/generator/night.hpp"

namespace halflight {

Level with_stakes(Level level, int depth) {
    const auto sprite = [&](std::string_view name) { return level.use(*find_builtin_sprite(name)); };
    level.stakes = true;
    level.hint = depth == 1 ? "Stand at candles to feed your torch. E hoods it, and it lasts longer." : "";
    level.fog.burn = std::max(22, 34 - 2 * depth);
    level.fog.lamp_cost = 4;
    level.fog.oil = 24;
    level.fog.lunge = 0.33;
    level.fog.has_hood = true;
    level.signs.clear(); // A gate says what it needs.
    level.par += level.par / 4 / kTicksPerSecond * kTicksPerSecond;
    // The lamps take turns: one to light, and one to feed at. What must be found has candles by it too.
    int lamps = 0;
    for (Lamp& lamp : level.lamps) {
        const bool is_plain = lamp.lit == Lit::by_torch && lamp.wire.empty();
        if ((is_plain && ++lamps % 2 == 1) || (!lamp.sprite && lamp.at != level.exit && lamp.tint)) {
            lamp = {.at = lamp.at,
                    .radius = 2,
                    .tint = is_plain ? std::nullopt : lamp.tint,
                    .flicker = 0.3,
                    .sprite = sprite("candles")};
        }
    }
    // Some of the treasure lies in the open, where a creature lives.
    for (int i = 0; i < count(level.creatures); ++i) {
        Creature& creature = level.creatures[i];
        if (creature.kind == CreatureKind::statue) creature.speed = 0.75;
        if (i < 2) level.treasures.push_back({creature.at, sprite("gem")});
    }
    if (depth >= 3) level.creatures.push_back({level.exit, CreatureKind::snuffer});
    return level;
}

} // namespace halflight
