#include "halflight/render/art/art.hpp"
#include "halflight/render/art/night_art.hpp"
#include "halflight/world/light/darkness.hpp"
#include "night.hpp"

namespace halflight {
namespace {

constexpr ColorSet kFlameColors{color::white, color::red,  color::orange, color::yellow,
                                color::green, color::blue, color::pink};

/// Anything that stands, lies or flies in the level.
struct Figure {
    Texture texture;
    Vec2 at;
    double size = 1; ///< In tiles.
    double lift = 0;
    int least_step = 0;
    ColorSet shining; ///< These colours show in any darkness, and are never lost in shrinking.
    bool is_goal = false;
};

Figure prop_figure(const World& world, int index) {
    const Prop& prop = world.level().props[index];
    Figure figure{world.level().sprites[prop.sprite].frame_at(world.ticks), prop.at};
    figure.least_step = prop.health > 0 ? 4 : 3;
    if (world.damage[index] == 0) return figure;
    const Ticks since = world.blow.prop == index ? world.ticks - world.blow.tick : kBlowTicks;
    if (is_broken(world, index)) {
        figure.texture = crumbled(figure.texture, static_cast<double>(since) / kBlowTicks);
    } else {
        figure.texture = since < kBlowTicks / 2
                             ? struck(figure.texture)
                             : cracked(figure.texture, static_cast<double>(world.damage[index]) / prop.health);
    }
    return figure;
}

/// A lamp that is out: a cold body with no flame. Where the torch can light it, the heart of the flame stays as an
/// ember.
Texture put_out(Texture lamp, Texel ember, Color floor) {
    const bool has_heart = std::ranges::count(lamp, static_cast<Texel>(color::white)) > 0;
    for (Texel& texel : lamp) {
        if (texel == kClear) continue;
        if (!kFlameColors.has(texel)) {
            texel = floor == color::lavender ? color::brown : color::lavender; // Or it would be lost against it.
        } else {
            texel = texel == color::white || !has_heart ? ember : kClear;
        }
    }
    return lamp;
}

Figure lamp_figure(const World& world, int index, Vec2 at) {
    constexpr double kSize = 0.7;
    const Lamp& lamp = world.level().lamps[index];
    const Sprite& sprite = lamp.sprite ? world.level().sprites[*lamp.sprite] : *find_builtin_sprite("cresset");
    const Texture& first = sprite.frames[0];
    const bool stands =
        std::any_of(first.end() - first.side(), first.end(), [](Texel texel) { return texel != kClear; });
    const double lift = stands ? 0 : 1 - kSize;
    if (steady_radius(world, index) > 0) return {sprite.frame_at(world.ticks), at, kSize, lift, 0, kFlameColors};
    const Color floor = world.level().floor;
    if (!is_cold(world, index)) return {put_out(first, kClear, floor), at, kSize, lift, kFirstLitStep - 1};
    const Color ember = ember_color(world.level(), lamp);
    return {put_out(first, static_cast<Texel>(ember), floor), at, kSize, lift, kFirstLitStep, {ember}};
}

Figure creature_figure(const World& world, int index) {
    const Creature& creature = world.level().creatures[index];
    const Vec2 at = world.creature_at[index];
    const bool is_roused = world.creature_roused[index] != kNever;
    const auto beat = [&](Ticks period) { return (world.ticks / period + index) % 2 == 0; };
    if (creature.kind == CreatureKind::moth) {
        const bool is_up = beat(is_roused ? 12 : 24);
        return {moth_art(is_up), at, 0.55, is_up ? 0.25 : 0.28, 0, ColorSet::all()};
    }
    if (creature.kind == CreatureKind::statue) {
        // It stands out in full for just as long as the gaze holds it.
        const bool is_seen = is_watched(world, index);
        return {statue_art(is_roused && (!is_seen || at != creature.at)),
                at,
                1,
                0,
                is_seen ? kShiningStep : kFirstLitStep - 2,
                {color::blue}};
    }
    const HunterPose pose = is_lit(world, at)           ? HunterPose::cowering
                            : beat(is_roused ? 20 : 60) ? HunterPose::stalking
                                                        : HunterPose::snarling;
    return {hunter_art(pose), at, 0.9, 0, 4, {color::red}};
}

std::vector<Figure> figures_in(const View& view) {
    const World& world = view.world;
    const Level& level = world.level();
    const double furthest = *std::ranges::max_element(view.depth);
    std::vector<Figure> figures;
    // What can be walked through is left out from `nearest` on, or it would blot out the view.
    const auto shows = [&](Vec2 at, double nearest) {
        const double depth = depth_of(view, at);
        if (depth <= nearest || depth >= furthest) return false;
        const Square most = square_of(view, at);
        return std::any_of(view.depth.begin() + view.raster.column_from(most.left - 1),
                           view.depth.begin() + view.raster.column_from(most.left + most.side + 1),
                           [&](double wall) { return depth < wall; });
    };
    const auto add_goal = [&](const Texture& texture, Vec2 at, double size, double lift) {
        figures.push_back({texture, at, size, lift, 0, ColorSet::all(), true});
    };
    for (int i = 0; i < count(world.stage->keys); ++i) {
        const Key& key = world.stage->keys[i];
        if (is_lying(world, i) && shows(key.at, 0.1)) add_goal(night_key_art(key.color), key.at, 0.6, 0.1);
    }
    for (int i = 0; i < count(level.treasures); ++i) {
        const Treasure& treasure = level.treasures[i];
        if (!world.pocketed[i] && shows(treasure.at, 0.1)) {
            add_goal(level.sprites[treasure.sprite].frame_at(world.ticks), treasure.at, 0.35, 0.1);
        }
    }
    if (world.exit_open && shows(level.exit, 0.1)) add_goal(way_out_art(true), level.exit, 1, 0);
    if (!world.exit_open && shows(level.exit, 0.7)) {
        figures.push_back({way_out_art(false), level.exit, 1, 0, kFirstLitStep - 1, {color::green}});
    }
    for (int i = 0; i < count(level.props); ++i) {
        const bool stands = !is_broken(world, i) || (Props::is_moving(world) && world.blow.prop == i);
        if (stands && shows(level.props[i].at, 0.1)) figures.push_back(prop_figure(world, i));
    }
    for (int i = 0; i < count(level.lamps); ++i) {
        const Vec2 at = view.lighting.lamps[i].at;
        if (!has_flame(level.lamps[i]) || !shows(at, 0.45)) continue;
        const Figure lamp = lamp_figure(world, i, at);
        // A hanging one is at the height of a statue's face, so it passes overhead sooner.
        if (lamp.lift == 0 || is_cold(world, i) || shows(at, 1.3)) figures.push_back(lamp);
    }
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (shows(world.creature_at[i], 0.01)) figures.push_back(creature_figure(world, i));
    }
    if (world.torch.state != TorchState::held && shows(world.torch.at, kPickupRadius)) {
        add_goal(torch_art(), world.torch.at, 0.4, world.torch.state == TorchState::flying ? 0.25 : 0);
    }
    return figures;
}

void draw_figure(const View& view, const NightLights& lights, const Figure& figure, Frame& frame) {
    const double depth = depth_of(view, figure.at);
    const Square square = square_of(view, figure.at, figure.size, figure.lift);
    std::optional<Shine> shine;
    const Raster& raster = view.raster;
    const auto shows = [&](int x) { return depth < view.depth[x]; };
    const auto put = [&](int x, int y, Color color) {
        if (figure.shining.has(color)) {
            frame.scene[x][y] = figure.is_goal ? ScenePixel{.color = color} : night_pixel(color, kShiningStep);
            // From close by nothing can be lost, and what is kept in shrinking comes out fatter. A goal
            // keeps a mark across its middle, by which a screen without colour tells it.
            const bool is_middle = figure.is_goal && std::abs(y - raster.line_of(square.top + square.side / 2)) < 1;
            frame.scene[x][y].is_goal = is_middle || square.side < (figure.is_goal ? 14 : 28);
            return;
        }
        if (!shine) shine = lights.at(figure.at, x);
        frame.scene[x][y] = lights.paint_at_least(figure.least_step, color, *shine);
    };
    each_texel(raster, figure.texture, square, shows, put);

    // Far off, a texel is less than a dot, and an eye could fall between two.
    const int side = figure.texture.side();
    if (std::min(raster.column_of(square.side), square.side * raster.height / raster.rows) >= side) return;
    for (int column = 0; column < side; ++column) {
        const double x = raster.column_of(square.left + (column + 0.5) * square.side / side);
        if (x < 0 || x >= raster.width || !shows(static_cast<int>(x))) continue;
        for (int row = 0; row < side; ++row) {
            const Texel texel = figure.texture.at(column, row);
            if (texel == kClear || !figure.shining.has(texel)) continue;
            const double y = raster.line_of(square.top + (row + 0.5) * square.side / side);
            if (y >= 0 && y < raster.height) put(static_cast<int>(x), static_cast<int>(y), texel);
        }
    }
}

} // namespace

void draw_night_figures(const View& view, const NightLights& lights, Frame& frame) {
    std::vector<Figure> figures = figures_in(view);
    std::ranges::stable_sort(figures, std::greater{}, [&](const Figure& figure) { return depth_of(view, figure.at); });
    for (const Figure& figure : figures) draw_figure(view, lights, figure, frame);
}

} // namespace halflight
