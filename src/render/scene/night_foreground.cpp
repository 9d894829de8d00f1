#include "../notices/notices.hpp"
#include "halflight/render/art/night_art.hpp"
#include "night.hpp"

namespace halflight {
namespace {

/// Fills the dots whose middles lie in the pixels from `corner` to before `end`.
void fill_pixels(Frame& frame, Pixel corner, Pixel end, ScenePixel pixel) {
    const Raster& raster = frame.raster;
    for (int x = raster.column_from(corner.x); x < raster.column_from(end.x); ++x) {
        Frame::Column& column = frame.scene[x];
        std::fill(column.begin() + raster.line_from(corner.y), column.begin() + raster.line_from(end.y), pixel);
    }
}

void lay_on_top(Frame& frame, const Texture& texture, const Square& square, auto step_of) {
    each_texel(
        frame.raster, texture, square, [](int /*x*/) { return true; },
        [&](int x, int y, Color color) { frame.scene[x][y] = night_pixel(color, step_of(color)); });
}

/// Low and to the right, with its head inside the rows that a wide window shows. A strike swings it to the middle.
void draw_torch_in_hand(const World& world, Frame& frame) {
    constexpr Ticks kSwingTicks = 16;
    const Ticks since = world.torch.swung == kNever ? kSwingTicks : world.ticks - world.torch.swung;
    const int swing = since < kSwingTicks / 2 ? 2 : since < kSwingTicks ? 1 : 0;
    const Pixel head{106 - 18 * swing, 88 - 7 * swing};
    const double flame = flame_left(world);
    for (int down = 0; head.y + down < frame.raster.first_row() + frame.raster.rows; ++down) {
        const bool is_cup = down < 4;
        const int middle = head.x + down * (1 + swing) / 4;
        const int half = is_cup ? 4 : 2;
        const ScenePixel pixel = is_cup ? night_pixel(color::silver, flame > 0 ? 5 : 4) : night_pixel(color::brown, 4);
        fill_pixels(frame, {middle - half, head.y + down}, {middle + half, head.y + down + 1}, pixel);
    }
    if (flame == 0) {
        return fill_pixels(frame, {head.x - 2, head.y - 2}, {head.x + 2, head.y}, night_pixel(color::red, 6));
    }
    const double side = 6 + 2 * std::ceil(flame * 6);
    const int beat = world.level().fog.flicker > 0 ? static_cast<int>(world.ticks / 20 % 2) : 0;
    lay_on_top(frame, flame_art(beat), {head.x - side / 2, head.y - side, side},
               [](Color /*color*/) { return kShiningStep; });
}

/// For each threat out of view, an arrowhead at the edge of the picture, on the side to turn to. It grows as that
/// nears.
void draw_warnings(const World& world, Frame& frame) {
    constexpr double kNear = 7;
    constexpr std::array kColors{color::red, color::white, color::blue};
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        const CreatureKind kind = world.level().creatures[i].kind;
        const double away = distance(at, world.player.at);
        if (away > kNear || !is_threat(world, i) || is_in_view(world, at)) continue;
        const bool is_right = cross(heading(world.player.angle), at - world.player.at) > 0;
        const int size = away < kNear / 2 ? 8 : 5;
        // Each kind has its own height, and all are below the corner map.
        const int middle = kHorizon + std::array{13, 27, -1}.at(static_cast<int>(kind));
        for (int in = 0; in <= size + 1; ++in) {
            const int x = is_right ? kScreenSize - 1 - in : in;
            fill_pixels(frame, {x, middle - in - 2}, {x + 1, middle + in + 3}, {});
            if (in > size) continue;
            fill_pixels(frame, {x, middle - in}, {x + 1, middle + in + 1},
                        night_pixel(kColors.at(static_cast<int>(kind)), kShiningStep));
        }
    }
}

void dim(Frame& frame, int brightest_step) {
    for (Frame::Column& column : frame.scene) {
        for (ScenePixel& pixel : column) {
            if (night_step(pixel) > brightest_step) pixel = night_pixel(pixel.color, brightest_step);
        }
    }
}

/// The creature's face, which fades; darkness while the player is moved; and the new place coming out of it.
void draw_being_caught(const World& world, Frame& frame) {
    constexpr int kTicksAStep = 6;
    constexpr int kMoved = kSentBackTicks;
    const auto since = static_cast<int>(world.ticks - world.caught_tick);
    if (since >= kMoved) return dim(frame, std::max(0, kShiningStep - (2 * kMoved - since) / kTicksAStep));
    dim(frame, std::max(0, 3 - since / kTicksAStep));
    const CreatureKind kind = world.level().creatures[world.caught_by].kind;
    const Texture& face = kind == CreatureKind::hunter ? hunter_art(HunterPose::snarling)
                          : kind == CreatureKind::moth ? moth_art(true)
                                                       : statue_art(true);
    const int step = std::clamp((kMoved - since) / 3 - 1, 0, kShiningStep);
    const Square square = kind == CreatureKind::moth ? Square{24, 30, 80} : Square{8, 24, 112};
    lay_on_top(frame, face, square, [&](Color color) {
        const bool is_dim = kind == CreatureKind::hunter && color == color::lavender;
        return is_dim ? std::min(step, kFirstLitStep - 1) : step;
    });
}

} // namespace

void draw_night_foreground(const View& view, Frame& frame) {
    const World& world = view.world;
    if (world.torch.state == TorchState::held && world.level().fog.torch > 0) draw_torch_in_hand(world, frame);
    if (is_stunned(world)) return draw_being_caught(world, frame);
    if (!world.won) draw_warnings(world, frame);
}

} // namespace halflight
