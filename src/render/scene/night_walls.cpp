#include "halflight/render/art/night_art.hpp"
#include "halflight/world/collision.hpp"
#include "night.hpp"

namespace halflight {
namespace {

constexpr double kPlainInDark = 4;
constexpr double kPlainInLight = 9;
constexpr ColorSet kBrightColors{color::red, color::yellow, color::green, color::blue, color::pink};

Texel commonest_texel(const Texture& texture) {
    std::array<int, kColorCount> votes{};
    // A sample is enough, and this runs for every column.
    for (int i = 0; i < count(texture); i += 7) {
        if (texture[i] != kClear) ++votes.at(static_cast<Color>(texture[i]));
    }
    return static_cast<Texel>(std::ranges::max_element(votes) - votes.begin());
}

/// One column of a wall's face, from the top down.
class Face {
public:
    struct Spot {
        Texel texel = kClear;
        int least_step = 0; ///< What must be found in the dark has some light of its own.
    };

    /// A plain wall has only its main colour, and what shines or hangs on it.
    Face(const World& world, const RayHit& hit, bool is_plain) : hit_(hit) {
        const Level& level = world.level();
        const Stage& stage = *world.stage;
        const Fixture& fixture = stage.fixtures[hit.tile];
        if (fixture.door != Fixture::kNone) {
            lay(night_door_art(level.doors[fixture.door].color), 4,
                {color::red, color::yellow, color::green, color::blue, color::white, color::orange}, kShiningStep);
        } else if (fixture.gate != Fixture::kNone) {
            const Gate& gate = level.gates[fixture.gate];
            const auto wire = stage.wires.find(gate.wire);
            const Color jewel = wire != stage.wires.end() && !wire->second.lamps.empty() ? color::pink : color::orange;
            lay(gate_art(gate.needs, power_on(world, gate.wire), jewel), 4, {jewel, color::green}, kShiningStep);
        } else if (fixture.secret != Fixture::kNone) {
            lay_wall(level.sprites[level.secrets[fixture.secret].sprite.value_or(0)].frame_at(world.ticks), is_plain);
            lay(cracks_art());
        } else {
            lay_wall(level.sprites[level.walls[hit.tile] - 1].frame_at(world.ticks), is_plain);
        }
        if (fixture.decal[hit.side] != Fixture::kNone) {
            const Decal& decal = level.decals[fixture.decal[hit.side]];
            lay(level.sprites[decal.sprite].frame_at(world.ticks), 0, decal.opacity < 1 ? ColorSet{} : kBrightColors,
                kFirstLitStep + 1, decal.opacity);
        }
        if (stage.sign_on.at(hit.tile)) lay(plaque_art(), kFirstLitStep);
        if (const auto lever = stage.switch_on.at(hit.tile)) {
            lay(lever_art(is_pulled(world, *lever)), kFirstLitStep, {color::orange, color::green}, kShiningStep);
        }
    }

    std::array<Spot, kFineTextureSize> spots;

private:
    void lay_wall(const Texture& wall, bool is_plain) {
        lay(wall, 0, {color::red, color::yellow}, kFirstLitStep + 1);
        if (!is_plain) return;
        const Texel main = commonest_texel(wall);
        for (Spot& spot : spots) {
            if (spot.texel != kClear && spot.least_step == 0) spot.texel = main;
        }
    }

    void lay(const Texture& picture, int least_step = 0, ColorSet bright = {}, int bright_step = 0,
             double opacity = 1) {
        const int x = hit_.texture_x(picture.side());
        for (int y = 0; y < kFineTextureSize; ++y) {
            const Texel over = picture.at(x, y * picture.side() / kFineTextureSize);
            if (over == kClear) continue;
            const Texel under = spots[y].texel;
            spots[y] = {under == kClear ? over : static_cast<Texel>(blend(under, over, opacity)),
                        bright.has(over) ? bright_step : least_step};
        }
    }

    const RayHit& hit_;
};

} // namespace

void draw_night_walls(View& view, const NightLights& lights, Frame& frame) {
    const bool is_night = view.world.stage->is_night;
    for (int x = 0; x < kScreenSize; ++x) {
        const Vec2 ray = view.ray(x);
        const RayHit hit = cast_ray(view.world, view.eye, ray);
        view.depth[x] = hit.distance;
        const double height = kScreenSize / hit.distance;
        const double top = view.horizon - height / 2;
        const int first = static_cast<int>(std::max(0.0, std::round(top)));
        const int end = static_cast<int>(std::min<double>(kScreenSize, std::round(top + height)));

        const Shine shine = lights.at(view.eye + ray * (hit.distance * 0.999), x);
        // Far off, a pattern is only noise, and noise is what costs bytes.
        const double away = distance(hit.point, view.eye);
        const Face face(view.world, hit, is_night && away > (shine.depth > 0 ? kPlainInLight : kPlainInDark));
        const bool has_holes = std::ranges::count(face.spots, kClear, &Face::Spot::texel) > 0;
        Frame::Column& column = frame.scene[x];
        draw_night_ground(view, lights, x, has_holes ? view.horizon : first, has_holes ? view.horizon : end, column);

        // Corners show by a step of shade in the dark. In the light, the light's own bands show them.
        const int dimmer = hit.side == 0 && shine.gloom > 2 ? 1 : 0;
        int lit_row = -1;
        ScenePixel lit;
        for (int y = first; y < end; ++y) {
            const int row =
                std::clamp(static_cast<int>((y + 0.5 - top) * kFineTextureSize / height), 0, kFineTextureSize - 1);
            const Face::Spot spot = face.spots[row];
            if (spot.texel == kClear) continue;
            if (row != lit_row) {
                const auto color = static_cast<Color>(spot.texel);
                lit_row = row;
                lit = spot.least_step > 0 ? lights.paint_at_least(spot.least_step, color, shine)
                                          : lights.paint(is_night || hit.side != 0 ? color : kDarken[color], shine,
                                                         1 - (row + 0.5) / kFineTextureSize, dimmer);
            }
            column[y] = lit;
        }
    }
}

} // namespace halflight
