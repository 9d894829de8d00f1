#include "halflight/base/flood.hpp"
#include "halflight/generator/night.hpp"
#include "halflight/world/level/stage.hpp"

namespace halflight {

namespace {

/// Moves the last key well away from the exit, and has a hunter wait between them. The key stays behind the last gate
/// or door if there is room for a chase there.
void stretch_the_way_out(Level& level) {
    constexpr int kShortest = 24;
    const Stage stage(level);
    const auto flood = [&](bool passes_doors) {
        return Flood(level.walls.width(), level.walls.height(), {tile_at(level.exit)}, [&](Tile tile) {
            return passes_doors ? !level.is_wall(tile) && !Secrets::on(stage, tile) : !stage.fixtures[tile].solid;
        });
    };
    const Flood last_part = flood(false);
    const bool has_room = last_part.steps[last_part.tiles.back()] >= kShortest;
    const Flood from_exit = has_room ? last_part : flood(true);
    const auto may_hold_key = [&](Tile tile) {
        const auto is_barrier = [&](Tile to) { return stage.barrier_on(tile + to) != nullptr; };
        return from_exit.steps[tile] <= (has_room ? 2 * kShortest : kShortest) && !is_barrier({}) &&
               std::ranges::none_of(kNeighbours, is_barrier);
    };
    // In a room there is space to go round the snuffer, which would bar the way out of a dead end.
    const auto worth = [&](Tile tile) {
        int walls = 0;
        for (int around = 0; around < 9; ++around) {
            walls += stage.fixtures[tile + Tile{around % 3 - 1, around / 3 - 1}].solid ? 1 : 0;
        }
        return may_hold_key(tile)
                   ? from_exit.steps[tile] + (walls <= 1 && from_exit.steps[tile] >= kShortest / 2 ? kShortest : 0)
                   : 0;
    };
    Tile tile = *std::ranges::max_element(from_exit.tiles, {}, worth);
    Vec2& key = level.keys.back().at;
    std::ranges::find(level.lamps, key, &Lamp::at)->at = centre(tile);
    key = centre(tile);
    // The exit's own light would keep it from any nearer.
    while (from_exit.steps[tile] > 6 || stage.barrier_on(tile) != nullptr) tile = from_exit.before(tile);
    level.creatures.push_back({centre(tile), CreatureKind::hunter});
}

} // namespace

Level with_stakes(Level level, int depth) {
    const auto sprite = [&](std::string_view name) { return level.use(*find_builtin_sprite(name)); };
    level.stakes = true;
    level.hint = depth == 1 ? "Stand at lit candles to feed your torch. E hoods it, and it lasts longer." : "";
    level.fog.burn = std::max(22, 32 - 2 * depth);
    level.fog.lamp_cost = 4;
    level.fog.oil = 24;
    level.fog.lunge = 0.33;
    level.fog.has_hood = true;
    level.signs.clear(); // A gate says what it needs.
    level.par += level.par / 4 / kTicksPerSecond * kTicksPerSecond;
    // The lamps take turns: one to light, and one to feed at. What must be found has candles by it too.
    constexpr double kFurthestFromOil = 15;
    std::vector<Vec2> candles;
    int lamps = 0;
    for (Lamp& lamp : level.lamps) {
        const bool is_plain = lamp.lit == Lit::by_torch && lamp.wire.empty();
        const auto is_near = [&](Vec2 at) {
            return dot(at - lamp.at, at - lamp.at) < kFurthestFromOil * kFurthestFromOil;
        };
        if ((is_plain && (++lamps % 2 == 1 || std::ranges::none_of(candles, is_near))) ||
            (!lamp.sprite && lamp.at != level.exit && lamp.tint)) {
            lamp = {.at = lamp.at,
                    .radius = 2,
                    .tint = is_plain ? std::nullopt : lamp.tint,
                    .flicker = 0.3,
                    .sprite = sprite("candles")};
            candles.push_back(lamp.at);
        }
    }
    // Some of the treasure lies in the open, where a creature lives.
    for (int i = 0; i < count(level.creatures); ++i) {
        Creature& creature = level.creatures[i];
        if (creature.kind == CreatureKind::statue) creature.speed = 0.75;
        if (i < 2) level.treasures.push_back({creature.at, sprite("gem")});
    }
    if (depth >= 2) stretch_the_way_out(level);
    if (depth >= 3) level.creatures.push_back({level.exit, CreatureKind::snuffer});
    return level;
}

} // namespace halflight
