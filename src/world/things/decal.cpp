#include "halflight/world/level/stage.hpp"

#include <fmt/format.h>
#include <set>

namespace halflight {

void Decals::add(Level& level, Decal decal) {
    if (decal.side != Decal::kBothSides) return level.decals.push_back(decal);
    for (const int side : {0, 1}) level.decals.push_back({decal.tile, side, decal.sprite, decal.opacity, side == 1});
}

bool Decals::check(const Level& level, const ReportFault& report) {
    const auto has_door = [&](Tile tile) { return std::ranges::count(level.doors, tile, &Door::tile) > 0; };
    const auto faces_floor = [&](Tile tile, int side) {
        return !level.is_wall(tile + kNeighbours[side]) || !level.is_wall(tile + kNeighbours[side + 2]);
    };
    std::set<std::array<int, 3>> faces;
    for (int i = 0; i < count(level.decals); ++i) {
        const Decal& decal = level.decals[i];
        const bool is_new = faces.insert({decal.tile.x, decal.tile.y, decal.side}).second;
        if (decal.is_twin) continue;
        const auto warn = [&](std::string_view why) {
            report(Severity::warning, i, fmt::format("the decal at {},{} {}", decal.tile.x, decal.tile.y, why));
        };
        // One declared for both sides is fine if either shows.
        const bool both = i + 1 < count(level.decals) && level.decals[i + 1].is_twin;
        if (!is_new) {
            warn("is listed twice; the first one shows");
        } else if (!level.is_wall(decal.tile) && !has_door(decal.tile)) {
            warn("can never be seen: that tile is not a wall");
        } else if (!faces_floor(decal.tile, decal.side) && !(both && faces_floor(decal.tile, 1))) {
            warn(both ? "can never be seen: walls hide it"
                      : fmt::format("can never be seen: walls hide side {}", decal.side));
        }
    }
    return true;
}

void Decals::build(Stage& stage) {
    // Backwards, so that the first decal listed for a face is the one that shows.
    for (int i = count(stage.level.decals) - 1; i >= 0; --i) {
        stage.fixtures[stage.level.decals[i].tile].decal[stage.level.decals[i].side] = static_cast<std::int16_t>(i);
    }
}

} // namespace halflight
