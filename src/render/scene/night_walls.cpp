#include "halflight/render/art/night_art.hpp"
#include "halflight/world/collision.hpp"
#include "night.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr double kPlainInDark = 4;
constexpr double kPlainInLight = 9;
constexpr ColorSet kBrightColors{color::red, color::yellow, color::green, color::blue, color::pink};

Texel commonest_texel(const Texture& texture) {
    std::array<int, kColorCount> votes{};
    // A sample is enough.
    for (int i = 0; i < count(texture); i += 7) {
        if (texture[i] != kClear) ++votes.at(static_cast<Color>(texture[i]));
    }
    return static_cast<Texel>(std::ranges::max_element(votes) - votes.begin());
}

/// What lies on one side of a tile. A face fills many columns in a row, so it is put together only once.
class Face {
public:
    struct Spot {
        Texel texel = kClear;
        std::int8_t least_step = 0; ///< What must be found in the dark has some light of its own.
    };
    using Strip = std::array<Spot, kFineTextureSize>;

    Face(const World& world, Tile tile, int side) : tile_(tile), side_(side) {
        const Level& level = world.level();
        const Stage& stage = *world.stage;
        const Fixture& fixture = stage.fixtures[tile];
        if (fixture.door != Fixture::kNone) {
            made_ = night_door_art(level.doors[fixture.door].color);
            add({&made_, 4, {color::red, color::yellow, color::green, color::blue, color::white, color::orange}});
        } else if (fixture.gate != Fixture::kNone) {
            const Gate& gate = level.gates[fixture.gate];
            const auto wire = stage.wires.find(gate.wire);
            const Color jewel = wire != stage.wires.end() && !wire->second.lamps.empty() ? color::pink : color::orange;
            made_ = gate_art(gate.needs, power_on(world, gate.wire), jewel);
            add({&made_, 4, {jewel, color::green}});
        } else {
            const bool is_secret = fixture.secret != Fixture::kNone;
            const int sprite = is_secret ? level.secrets[fixture.secret].sprite.value_or(0) : level.walls[tile] - 1;
            add({&level.sprites[sprite].frame_at(world.ticks), 0, {color::red, color::yellow}, kFirstLitStep + 1});
            main_ = commonest_texel(*layers_[0].picture);
            if (is_secret) add({&cracks_art()});
        }
        if (fixture.decal[side] != Fixture::kNone) {
            const Decal& decal = level.decals[fixture.decal[side]];
            add({&level.sprites[decal.sprite].frame_at(world.ticks), 0, decal.opacity < 1 ? ColorSet{} : kBrightColors,
                 kFirstLitStep + 1, decal.opacity});
        }
        if (stage.sign_on.at(tile)) add({&plaque_art(), kFirstLitStep});
        if (const auto lever = stage.switch_on.at(tile)) {
            add({&lever_art(is_pulled(world, *lever)), kFirstLitStep, {color::orange, color::green}});
        }
    }
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() = default;

    bool is_hit_by(const RayHit& hit) const { return hit.tile == tile_ && hit.side == side_; }

    /// From the top down. A plain wall has only its main colour, and what shines or hangs on it.
    const Strip& strip(const RayHit& hit, bool is_plain) {
        const std::pair wanted(hit.texture_x(kFineTextureSize), is_plain);
        if (std::exchange(laid_, wanted) == wanted) return strip_;
        strip_ = {};
        for (int i = 0; i < depth_; ++i) {
            lay(layers_.at(i), wanted.first);
            if (i > 0 || !is_plain || main_ == kClear) continue;
            for (Spot& spot : strip_) {
                // Far red specks would be taken for eyes.
                if (spot.texel != kClear && (spot.least_step == 0 || spot.texel == color::red)) spot = {main_};
            }
        }
        return strip_;
    }

private:
    struct Layer {
        const Texture* picture = nullptr;
        std::int8_t least_step = 0;
        ColorSet bright;
        std::int8_t bright_step = kShiningStep;
        double opacity = 1;
    };

    void add(const Layer& layer) { layers_.at(depth_++) = layer; }

    void lay(const Layer& layer, int fine_x) {
        const int side = layer.picture->side();
        const int x = fine_x * side / kFineTextureSize;
        for (int y = 0; y < kFineTextureSize; ++y) {
            const Texel over = layer.picture->at(x, y * side / kFineTextureSize);
            if (over == kClear) continue;
            const Texel under = strip_[y].texel;
            strip_[y] = {under == kClear || layer.opacity == 1 ? over
                                                               : static_cast<Texel>(blend(under, over, layer.opacity)),
                         layer.bright.has(over) ? layer.bright_step : layer.least_step};
        }
    }

    Tile tile_;
    int side_;
    Texture made_; ///< A door's or a gate's picture, which is made to order.
    Texel main_ = kClear;
    std::array<Layer, 5> layers_;
    int depth_ = 0;
    std::pair<int, bool> laid_{-1, false};
    Strip strip_;
};

} // namespace

void draw_night_walls(View& view, const NightLights& lights, Frame& frame) {
    const bool is_night = view.world.stage->is_night;
    const Raster& raster = view.raster;
    const double dot_height = raster.dot_height();
    NightGround ground(view, lights);
    std::optional<Face> face;
    for (int x = 0; x < raster.width; ++x) {
        const Vec2 ray = view.ray(x);
        const RayHit hit = cast_ray(view.world, view.eye, ray);
        view.depth[x] = hit.distance;
        const double height = kScreenSize / hit.distance;
        const double top = view.horizon - height / 2;
        const int first = raster.line_from(top);
        const int end = raster.line_from(top + height);

        const Shine shine = lights.at(view.eye + ray * (hit.distance * 0.999), x);
        if (!face || !face->is_hit_by(hit)) face.emplace(view.world, hit.tile, hit.side);
        // Far off, a pattern is only noise, and noise is what costs bytes.
        const double away = distance(hit.point, view.eye);
        const Face::Strip& strip =
            face->strip(hit, is_night && away > (shine.depth > 0 ? kPlainInLight : kPlainInDark));
        const bool has_holes = std::ranges::count(strip, kClear, &Face::Spot::texel) > 0;
        Frame::Column& column = frame.scene[x];
        ground.draw_ceiling(x, has_holes ? ground.horizon() : first, column);
        ground.draw_floor(x, has_holes ? ground.horizon() : end, column);

        // Corners show by a step of shade in the dark. In the light, the light's own bands show them.
        const int dimmer = hit.side == 0 && shine.gloom > 2 ? 1 : 0;
        const double texels_a_pixel = kFineTextureSize / height;
        const double first_texel = (raster.y_of(first) - top) * texels_a_pixel;
        const double texels_a_dot = dot_height * texels_a_pixel;
        int lit_row = -1;
        ScenePixel lit;
        for (int y = first; y < end; ++y) {
            const double down = first_texel + (y - first) * texels_a_dot;
            const int row = std::clamp(static_cast<int>(down), 0, kFineTextureSize - 1);
            const Face::Spot spot = strip[row];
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
