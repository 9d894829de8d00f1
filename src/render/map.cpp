#include "halflight/render/map.hpp"

#include "halflight/render/art/art.hpp"
#include "halflight/render/art/night_art.hpp"
#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

bool looks_like_wall(const World& world, Tile tile) {
    const auto secret = Secrets::on(*world.stage, tile);
    return world.level().walls[tile] != kFloor || (secret && world.found[*secret] == kNever);
}

/// At night these are seen by their own light, well beyond the floor that has been explored.
bool shines_from_afar(const World& world, Vec2 at, MarkKind kind) {
    constexpr double kFurthest = 14;
    const bool shines = kind == MarkKind::cold_lamp || kind == MarkKind::plate || kind == MarkKind::key ||
                        kind == MarkKind::torch || kind == MarkKind::exit;
    return shines && world.stage->is_firelit && !world.torch.is_hooded && distance(at, world.player.at) < kFurthest &&
           can_see(world, world.player.at, at);
}

void mark_fittings(const World& world, auto mark) {
    const Level& level = world.level();
    const auto on_or_off = [](bool is_on) { return is_on ? color::green : color::orange; };
    const bool is_flooded = world.stage->is_firelit;
    for (const Pit& pit : level.pits) {
        mark(centre(pit.tile), is_flooded ? MarkKind::water : MarkKind::pit, is_flooded ? color::blue : color::slate);
    }
    for (const Sign& sign : level.signs) mark(centre(sign.tile), MarkKind::sign, color::peach);
    for (int i = 0; i < count(level.plates); ++i) {
        mark(centre(level.plates[i].tile), MarkKind::plate, on_or_off(Plates::is_on(world, i)));
    }
    for (int i = 0; i < count(level.switches); ++i) {
        mark(centre(level.switches[i].tile), MarkKind::lever, on_or_off(Switches::is_on(world, i)));
    }
    for (int i = 0; i < count(level.gates); ++i) {
        if (world.raised[i] < kGateTicks) mark(centre(level.gates[i].tile), MarkKind::gate, color::silver);
    }
    for (int i = 0; i < count(level.treasures); ++i) {
        if (!world.pocketed[i]) mark(level.treasures[i].at, MarkKind::treasure, color::yellow);
    }
}

void mark_things(const World& world, auto mark) {
    const Level& level = world.level();
    for (const Tile tile : way_to_pack(world)) mark(centre(tile), MarkKind::way, color::pink);
    mark_fittings(world, mark);
    for (int i = 0; i < count(level.lamps); ++i) {
        const Vec2 at = lamp_position(level.lamps[i], world.ticks);
        // At night the mark promises a flame to feed the torch at, which a bare glow has not.
        if (world.stage->is_firelit && !has_flame(level.lamps[i])) continue;
        if (steady_radius(world, i) > 0) {
            if (!level.fog.lamps_run_low()) {
                mark(at, MarkKind::lamp, color::yellow);
            } else if (oil_left(world, i) > 0) {
                mark(at, MarkKind::oil_lamp, color::yellow);
            } else if (level.lamps[i].lit == Lit::by_torch) {
                mark(at, MarkKind::own_lamp, color::orange);
            } else {
                mark(at, MarkKind::dry_lamp, color::brown);
            }
        } else if (is_cold(world, i)) {
            mark(at, MarkKind::cold_lamp, ember_color(level, level.lamps[i]));
        }
    }
    for (int i = 0; i < count(level.props); ++i) {
        const Prop& prop = level.props[i];
        if (!is_broken(world, i)) mark(prop.at, prop.health > 0 ? MarkKind::breakable : MarkKind::prop, color::orange);
    }
    for (int i = 0; i < count(level.doors); ++i) {
        const KeyArt& art = key_art(level.doors[i].color);
        if (world.opened[i] == kNever) mark(centre(level.doors[i].tile), MarkKind::door, art.color, art.emblem);
    }
    if (world.torch.state != TorchState::held) mark(world.torch.at, MarkKind::torch, color::peach);
    for (int i = 0; i < count(world.stage->keys); ++i) {
        const KeyArt& art = key_art(world.stage->keys[i].color);
        if (is_lying(world, i)) mark(world.stage->keys[i].at, MarkKind::key, art.color, art.emblem);
    }
    if (world.exit_open || world.stage->is_firelit) {
        mark(level.exit, MarkKind::exit, world.can_leave() ? color::green : color::silver);
    }
    if (world.pack) mark(*world.pack, MarkKind::pack, color::pink);
}

} // namespace

MapView map_view(const World& world) {
    const Level& level = world.level();
    const int width = std::min(level.walls.width(), kMinimapSize);
    const int height = std::min(level.walls.height(), kMinimapSize);
    const Tile here = tile_at(world.player.at);
    const Tile corner{std::clamp(here.x - width / 2, 0, level.walls.width() - width),
                      std::clamp(here.y - height / 2, 0, level.walls.height() - height)};
    const Vec2 origin{static_cast<double>(corner.x), static_cast<double>(corner.y)};

    MapView map{{width, height}, {}, world.player.at - origin, world.player.angle, world.stage->is_firelit};
    map.tiles.each_place([&](Tile tile) {
        const Tile there = corner + tile;
        if (world.has_seen(there)) map.tiles[tile] = looks_like_wall(world, there) ? MapTile::wall : MapTile::floor;
    });
    const auto mark = [&](Vec2 at, MarkKind kind, Color color, Emblem emblem = Emblem::diamond) {
        // At night the map has much to tell, and scenery would be taken for one more thing to find.
        if (kind == MarkKind::prop && world.stage->is_firelit) return;
        const Vec2 place = at - origin;
        if (place.x < 0 || place.y < 0 || place.x >= width || place.y >= height) return;
        if (map.tiles.at(static_cast<int>(place.x), static_cast<int>(place.y)) != MapTile::unseen ||
            kind == MarkKind::way || kind == MarkKind::pack || shines_from_afar(world, at, kind)) {
            map.marks.push_back({place, kind, color, emblem});
        }
    };
    map.marks.reserve(std::min(level.pits.size(), map.tiles.values().size()) + kMinimapSize);
    mark_things(world, mark);
    return map;
}

std::vector<MapMark> all_marks(const World& world) {
    std::vector<MapMark> marks;
    mark_things(world, [&](Vec2 at, MarkKind kind, Color color, Emblem emblem = Emblem::diamond) {
        marks.push_back({at, kind, color, emblem});
    });
    return marks;
}

Grid<Color, Pixel> minimap_pixels(const MapView& map) {
    const int side = std::max(map.tiles.width(), map.tiles.height());
    const int cell = std::min(4, kMinimapSize / side);
    const int margin = (kMinimapSize - cell * side) / 2;
    Grid<Color, Pixel> pixels(kMinimapSize, kMinimapSize, color::black);
    const auto fill = [&](Tile tile, Color color) {
        const Pixel corner{margin + tile.x * cell, margin + tile.y * cell};
        for (int i = 0; i < cell * cell; ++i) pixels.at(corner.x + i % cell, corner.y + i / cell) = color;
    };
    const auto pixel_at = [&](Vec2 place) {
        return Pixel{margin + static_cast<int>(place.x * cell), margin + static_cast<int>(place.y * cell)};
    };
    const auto plot = [&](Pixel pixel, Color color) {
        if (pixels.contains(pixel)) pixels[pixel] = color;
    };
    map.tiles.each_place([&](Tile tile) {
        if (map.tiles[tile] != MapTile::unseen) {
            fill(tile, map.tiles[tile] == MapTile::wall ? color::lavender : color::navy);
        }
    });
    for (const MapMark& mark : map.marks) {
        if (mark.kind == MarkKind::door) fill(tile_at(mark.at), mark.color);
        plot(pixel_at(mark.at), mark.color);
    }
    const Pixel player = pixel_at(map.player);
    for (const double length : {1.0, 2.0}) {
        const Tile nose = tile_at(centre({player.x, player.y}) + heading(map.angle) * length);
        plot({nose.x, nose.y}, color::red);
    }
    plot(player, color::white);
    return pixels;
}

} // namespace halflight
