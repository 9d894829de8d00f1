#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/base/palette.hpp"

#include <string>

namespace halflight {

enum class MapTile : std::uint8_t { unseen, floor, wall };
/// From the least useful to the most.
enum class MarkKind {
    prop,
    dry_lamp,
    own_lamp, ///< Lit by the player, where that gives shelter but no oil.
    lamp,
    oil_lamp, ///< With oil to give, where not every lamp has.
    sign,
    pit,
    water,
    breakable,
    plate,
    lever,
    treasure,
    cold_lamp,
    gate,
    door,
    torch,
    key,
    exit,
    way, ///< A step of the way to the pack, which bars the exit and may lie anywhere.
    pack,
};
/// Keys and doors differ in shape as well as in colour.
enum class Emblem { diamond, triangle, square, cross, ring };

struct MapMark {
    Vec2 at;
    MarkKind kind = MarkKind::key;
    Color color = color::yellow;
    Emblem emblem = Emblem::diamond;

    /// It takes up its whole tile, since nobody can walk there.
    bool fills_tile() const {
        return kind == MarkKind::door || kind == MarkKind::gate || kind == MarkKind::pit || kind == MarkKind::water;
    }
};

/// The part of the map around the player. Places are counted from the corner of `tiles`.
struct MapView {
    Grid<MapTile> tiles;
    std::vector<MapMark> marks; ///< Later ones lie on top.
    Vec2 player;
    double angle = 0;
    bool is_roomy = false; ///< Its ways are wide, so a few tiles of it would mostly be bare floor.
};

char32_t emblem_glyph(Emblem emblem, bool unicode);
char32_t mark_glyph(const MapMark& mark, bool unicode);
/// These marks by name, in at most so many lines of this width. The least useful are the ones left out.
std::vector<std::string> legend_of(const std::vector<MapMark>& marks, bool unicode, int width, int most_lines);

} // namespace halflight
