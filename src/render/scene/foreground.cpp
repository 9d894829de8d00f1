#include "halflight/render/art/creature_art.hpp"
#include "halflight/render/art/night_art.hpp"
#include "night_light.hpp"

#include <map>

namespace halflight {
namespace {

void fill_pixels(Frame& frame, Pixel corner, Pixel end, ScenePixel pixel) {
    for (int x = pixel_from(corner.x); x < pixel_from(end.x); ++x) {
        std::fill(frame.scene[x].begin() + pixel_from(corner.y), frame.scene[x].begin() + pixel_from(end.y), pixel);
    }
}

struct Nearness {
    int index = 0;
    double closeness = 0; ///< From 0 at the limit of what matters, to 1.
    int side = 1;         ///< -1 for the left.
};

std::optional<Nearness> nearest_roused(const World& world, CreatureKind kind) {
    constexpr double kLimit = 6;
    std::optional<Nearness> nearest;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 offset = world.creature_at[i] - world.player.at;
        const double closeness = 1 - distance(offset, {}) / kLimit;
        if (world.level().creatures[i].kind != kind || world.creature_roused[i] == kNever ||
            closeness <= (nearest ? nearest->closeness : 0)) {
            continue;
        }
        nearest = {i, closeness, cross(heading(world.player.angle), offset) > 0 ? 1 : -1};
    }
    return nearest;
}

/// Wings that are out of view throw their shadow ahead, and grit falls on the side where a statue is moving.
void draw_omens(const View& view, Frame& frame) {
    const World& world = view.world;
    const auto moth = nearest_roused(world, CreatureKind::moth);
    if (moth && is_threat(world, moth->index) && !is_in_view(world, world.creature_at[moth->index])) {
        const double side = 30 + 40 * moth->closeness;
        const Square square{kHorizon + 26.0 * moth->side - side / 2, kHorizon + 10 - side / 2, side};
        each_texel(
            view, moth_art(world.ticks / 12 % 2 == 0, 4), square, [](int /*x*/) { return true; },
            [&](int x, int y, Color /*color*/) {
                // It only dims what is behind it. Any darker, it would pass for a creature and hide real ones.
                ScenePixel& pixel = frame.scene[x][y];
                if (!pixel.is_on_ramp() || pixel.is_goal) return;
                pixel = swatch_pixel(static_cast<SwatchId>(pixel.glow - (pixel.glow - kColorCount) % kRampSteps / 2));
            });
    }
    const auto statue = nearest_roused(world, CreatureKind::statue);
    if (!statue || !is_threat(world, statue->index) || is_watched(world, statue->index)) return;
    for (int speck = 0; speck < 4 + static_cast<int>(14 * statue->closeness); ++speck) {
        const int x = kHorizon + statue->side * (20 + speck * 17 % 42);
        const int y = 20 + static_cast<int>((world.ticks / 3 * (3 + speck % 3) + Ticks{29} * speck) % 80);
        fill_pixels(frame, {x, y}, {x + 2, y + 2}, ramp_pixel(Ramp::pale, 0.6F));
    }
}

bool is_beating_back(const World& world) {
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (is_recoiling(world, i)) return true;
    }
    return false;
}

/// Low and to the right, with its head inside the rows that a wide window shows. A strike swings it to the middle.
void draw_torch_in_hand(const View& view, Frame& frame) {
    const World& world = view.world;
    const Ticks since = world.torch.swung == kNever ? kSwingTicks : world.ticks - world.torch.swung;
    const int swing = since < kSwingTicks / 2 ? 2 : since < kSwingTicks ? 1 : 0;
    const Pixel head{106 - 18 * swing, 86 - 7 * swing};
    const double flame = flame_left(world);
    for (int down = 0; head.y + down < view.end_row; ++down) {
        const int middle = head.x + down * (1 + swing) / 4;
        // A head of wound rags on a shaft, lit from above and rounded by a darker side.
        const int half = down < 6 ? 4 : 2;
        const float level = down < 2 ? 0.6F : down < 4 ? 0 : down < 6 ? 0.3F : 0.1F;
        fill_pixels(frame, {middle - half - 1, head.y + down}, {middle + half + 2, head.y + down + 1},
                    ramp_pixel(Ramp::cold, 0));
        fill_pixels(frame, {middle - half, head.y + down}, {middle + half - 1, head.y + down + 1},
                    ramp_pixel(flame > 0 ? Ramp::slate : Ramp::pale, level));
    }
    if (world.torch.is_hooded) {
        for (int up = 0; up < 9; ++up) {
            fill_pixels(frame, {head.x - 6 + up / 2, head.y - up - 1}, {head.x + 6 - up / 2, head.y - up},
                        ramp_pixel(Ramp::pale, 0.22F));
        }
        return fill_pixels(frame, {head.x - 5, head.y}, {head.x + 5, head.y + 2},
                           flame > 0 ? swatch_pixel(color::orange) : ScenePixel{});
    }
    if (flame == 0) {
        return fill_pixels(frame, {head.x - 2, head.y - 2}, {head.x + 2, head.y}, ramp_pixel(Ramp::red, 0.5F));
    }
    // It gutters, small and red, for as long as the bar warns. A swing fans it.
    const bool gutters = is_torch_failing(world) && swing == 0;
    double side = gutters ? 6 + 2 * std::ceil(flame * 3) : 8 + 2 * std::ceil(fuel_left(world) * 5);
    // It swells as it is fed, since sparks from the lamp would be taken for fireflies.
    if (fuel_left(world) < 0.99 && pouring_lamp(world)) side += 8;
    if (swing > 0 && is_beating_back(world)) side = 24.0 + 8 * swing;
    const int beat = world.level().fog.flicker > 0 ? static_cast<int>(world.ticks / 20 % 3) : 0;
    // It leans away from a hunter, and the more as that nears.
    const std::optional<Nearness> hunter = nearest_roused(world, CreatureKind::hunter);
    const double lean = hunter ? -hunter->side * std::min(1.0, 1.6 * hunter->closeness) : 0;
    each_texel(
        view, flame_art(beat), {head.x - side / 2, head.y - side, side}, [](int /*x*/) { return true; },
        [&](int x, int y, Color color) {
            const auto blown = static_cast<int>(lean * (head.y - y) * (head.y - y) / side);
            frame.scene[std::clamp(x + blown, 0, kScreenSize - 1)][y] =
                gutters ? ramp_pixel(Ramp::gold, 2.4F * kMaterials[color].paleness - 2.1F) : swatch_pixel(color);
        });
}

/// At the edge of the picture, as if from eyes just beyond it.
struct Glow {
    bool is_bright = false;
    double size = 0;
    bool operator<(const Glow& other) const {
        return is_bright == other.is_bright ? size < other.size : other.is_bright;
    }
};

/// It hides nothing that shines.
void draw_glow(const View& view, Frame& frame, CreatureKind kind, bool is_right, Glow glow) {
    const auto [is_bright, size] = glow;
    // Each kind has the colour of its eyes or wings, and its own row below the corner map. The hunter is met most, so
    // it has the horizon, which is clear of the torch.
    constexpr std::array kColors{color::red, color::white, color::blue, color::pink};
    const double middle = std::array{64, 53, 77, 91}.at(static_cast<int>(kind));
    const Color own = kColors.at(static_cast<int>(kind));
    // It has only two shades, since a row that slides in a turn must have it painted again.
    const ScenePixel halo = ramp_pixel(own == color::white ? Ramp::pale : kMaterials[own].ramp, 0.26F);
    const ScenePixel core = is_bright ? swatch_pixel(shining(own)) : halo;
    for (int y = view.first_row; y < view.end_row; ++y) {
        const double width = 0.33 * size * (1 - std::pow((y - middle) / size, 2));
        for (int in = 0; in < width; ++in) {
            ScenePixel& pixel = frame.scene[is_right ? kScreenSize - 1 - in : in][y];
            if (!pixel.is_on_ramp() || pixel.is_goal) continue;
            pixel = in < width - 0.2 * size ? core : halo;
        }
    }
}

/// For the threats of each kind that are out of view, a glow on the side to turn to. It grows as the nearest nears, and
/// the snuffer's shrinks while it stops. A hunter's is dull while the flame holds it off, and flares when it crouches.
/// It has no shape: an arrow would be taken for the way to go, a claw for a wound, and eyes for one more creature.
void draw_warnings(const View& view, Frame& frame) {
    const World& world = view.world;
    constexpr double kNear = 7;
    constexpr std::array kRanges{kNear, kNear, kNear, 2.0 * kMaxMapSide}; // The snuffer always knows the way.
    const Vec2 ahead = heading(world.player.angle);
    std::map<std::pair<CreatureKind, bool>, Glow> glows;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        const CreatureKind kind = world.level().creatures[i].kind;
        const double away = distance(at, world.player.at);
        const double aside = cross(ahead, at - world.player.at);
        if (away > kRanges.at(static_cast<int>(kind)) || !is_threat(world, i) || is_recoiling(world, i)) continue;
        // At the rim of the view a far creature is cut off, or under the map. A near one is plain to see.
        const bool is_near = away < kNear / 2;
        if (is_in_view(world, at) && (is_near || std::abs(aside) < 0.45 * away)) continue;
        const double size = is_lunging(world, i) ? 34 : is_snuffing(world, i) ? 12 : is_near ? 24 : 17;
        Glow& glow = glows[{kind, aside > 0}];
        glow = std::max(glow, {is_lunging(world, i) || can_harm(world, kind, world.player.at), size});
    }
    for (const auto& [where, glow] : glows) draw_glow(view, frame, where.first, where.second, glow);
}

/// Leaves this share of the light, and none of its warmth until it is nearly all back.
void dim(const View& view, Frame& frame, float share) {
    if (share >= 0.9F) return;
    for (Frame::Column& column : frame.scene) {
        for (int y = view.first_row; y < view.end_row; ++y) {
            const Rgb rgb = kSwatches[frame.palette.swatch_at(column[y], 0)].rgb;
            column[y] = ramp_pixel(Ramp::cold, share * static_cast<float>(rgb.r + rgb.g + rgb.b) / 280);
        }
    }
}

/// The creature's face, which fades; darkness while the player is moved; and the new place coming out of it.
void draw_being_caught(const View& view, Frame& frame) {
    constexpr int kTicksAStep = 6; // Each step repaints the whole window.
    const World& world = view.world;
    const auto since = static_cast<int>(world.ticks - world.caught_tick);
    const auto share_after = [](int ticks, int whole) {
        const int steps = ticks / kTicksAStep;
        return std::clamp(static_cast<float>(steps * kTicksAStep) / static_cast<float>(whole), 0.0F, 1.0F);
    };
    constexpr int kMoved = kSentBackTicks;
    if (since >= kMoved) return dim(view, frame, share_after(since + kTicksAStep - int{kWakingTicks}, 42));
    dim(view, frame, 0.5F * (1 - share_after(since, 18)));
    const Creature& creature = world.level().creatures[world.caught_by];
    const CreatureKind kind = creature.kind;
    const Texture& face = creature.sprite                 ? world.level().sprites[*creature.sprite].frames.front()
                          : kind == CreatureKind::hunter  ? hunter_art(HunterPose::striking, 0)
                          : kind == CreatureKind::moth    ? moth_art(true, 0)
                          : kind == CreatureKind::snuffer ? snuffer_art(true)
                                                          : statue_art(true, 0);
    const float share = share_after(kMoved - since - 3, 30);
    const Square square =
        kind == CreatureKind::statue || kind == CreatureKind::snuffer ? Square{0, 26, 128} : Square{20, 14, 88};
    const auto faded = [&](Color color) {
        const float paleness = kMaterials[color].paleness;
        if (share == 0 || color == color::black) return ramp_pixel(Ramp::cold, 0);
        if (color == color::red || color == color::blue || color == color::pink) {
            return ramp_pixel(kMaterials[color].ramp, 0.7F * share);
        }
        return ramp_pixel(Ramp::pale, 0.85F * share * paleness * paleness);
    };
    each_texel(
        view, face, square, [](int /*x*/) { return true; },
        [&](int x, int y, Color color) { frame.scene[x][y] = faded(color); });
}

} // namespace

void draw_foreground(const View& view, Frame& frame) {
    const World& world = view.world;
    if (world.torch.state == TorchState::held && world.level().fog.torch > 0) draw_torch_in_hand(view, frame);
    if (is_stunned(world)) return draw_being_caught(view, frame);
    if (world.won) return;
    draw_omens(view, frame);
    draw_warnings(view, frame);
}

} // namespace halflight
