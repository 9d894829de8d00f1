#include "halflight/render/art/art.hpp"
#include "halflight/render/scene/view.hpp"

namespace halflight {
namespace {

enum class Stature {
    pickup,  ///< Half height. Never lost in shrinking, and never tinted, since its colour means something.
    prop,    ///< Full height.
    target,  ///< Full height, but never larger than the screen, so that it can be made out while it is struck.
    glowing, ///< Full height, and a light itself.
};

struct Billboard {
    Texture texture;
    Vec2 at;
    Stature stature;
    double across; ///< The spec's transformX.
    double depth;  ///< The spec's transformY.
    double distance_squared;
};

Texture prop_texture(const World& world, int index) {
    const Prop& prop = world.level().props[index];
    const Texture& whole = world.level().sprites[prop.sprite].frame_at(world.ticks);
    if (world.damage[index] == 0) return whole;
    const Ticks since = world.blow.prop == index ? world.ticks - world.blow.tick : kBlowTicks;
    if (is_broken(world, index)) return crumbled(whole, static_cast<double>(since) / kBlowTicks);
    return since < kBlowTicks / 2 ? struck(whole)
                                  : cracked(whole, static_cast<double>(world.damage[index]) / prop.health);
}

/// All that may show, in the spec's order: keys, exit, props.
std::vector<Billboard> gather(const View& view) {
    const World& world = view.world;
    const Level& level = world.level();
    const double furthest = *std::ranges::max_element(view.depth);
    const double inverse = 1 / (view.plane.x * view.direction.y - view.direction.x * view.plane.y);
    std::vector<Billboard> billboards;
    const auto add = [&](Vec2 at, Stature stature, auto texture) {
        const Vec2 offset = at - view.eye;
        const double depth = inverse * (-view.plane.y * offset.x + view.plane.x * offset.y);
        if (depth <= 0 || depth >= furthest) return;
        const double across = inverse * (view.direction.y * offset.x - view.direction.x * offset.y);
        if (std::abs(across) > 1.1 * depth + 1) return; // Well off the screen, at any size.
        billboards.push_back({texture(), at, stature, across, depth, dot(offset, offset)});
    };
    for (int i = 0; i < count(world.stage->keys); ++i) {
        const Key& key = world.stage->keys[i];
        if (is_lying(world, i)) add(key.at, Stature::pickup, [&] { return key_art(key.color).key; });
    }
    if (world.exit_open) add(level.exit, Stature::pickup, exit_art);
    for (int i = 0; i < count(level.props); ++i) {
        const bool stands = !is_broken(world, i) || (Props::is_moving(world) && world.blow.prop == i);
        const Stature stature = level.props[i].health > 0 ? Stature::target : Stature::prop;
        if (stands) add(level.props[i].at, stature, [&] { return prop_texture(world, i); });
    }
    for (int i = 0; i < count(level.lamps); ++i) {
        if (const auto sprite = level.lamps[i].sprite) {
            add(view.lighting.lamps[i].at, Stature::glowing,
                [&] { return level.sprites[*sprite].frame_at(world.ticks); });
        }
    }
    // Right in front of the eye, a torch just thrown would be a flash over the whole screen.
    if (world.torch.state != TorchState::held && distance(world.torch.at, view.eye) > kPickupRadius) {
        add(world.torch.at, Stature::pickup, torch_art);
    }
    return billboards;
}

/// Sizes outgrow every integer type as the depth nears 0, so they stay doubles until they are clipped.
int clip(double position) {
    return position > 0 ? static_cast<int>(std::min<double>(position, kScreenSize)) : 0;
}

/// Which texel an offset into a sprite falls on. Anything far outside the sprite gives some index that is too.
int texel_at(double offset, double size, int side) {
    constexpr double kFarOutside = 1000;
    const double index = std::floor(offset * side / size);
    return static_cast<int>(std::abs(index) < kFarOutside ? index : kFarOutside);
}

void draw_billboard(const View& view, const Billboard& billboard, Frame& frame) {
    const bool small = billboard.stature == Stature::pickup;
    const double nearest = billboard.stature == Stature::target ? 1 : 0;
    const double size = std::floor((small ? kHorizon : kScreenSize) / std::max(billboard.depth, nearest));
    const double middle = std::floor(kHorizon * (1 + billboard.across / billboard.depth));
    const int left = clip(std::floor(middle - size / 2));
    const int right = clip(std::floor(middle + size / 2));
    const auto is_in_front = [&](double wall) { return billboard.depth < wall; };
    if (left >= right || std::none_of(&view.depth[left], &view.depth[right - 1] + 1, is_in_front)) return;

    // The two tutorials project differently, and each is kept to the letter, odd as the small one's origin is.
    const double base = kHorizon + (small ? kHorizon / billboard.depth : size) / 2;
    const int top = clip(std::floor(small ? base - size : kHorizon - size / 2));
    const int bottom = clip(std::floor(base));
    const double origin = small ? top + size - (bottom - top) : kHorizon - size / 2;
    const int side = billboard.texture.side();
    std::array<int, kScreenSize> rows; // NOLINT(*-member-init): only top to bottom is read, and zeroing all is slow.
    for (int y = top; y < bottom; ++y) {
        rows[y] = texel_at(y - origin, size, side);
        if (small && (rows[y] < 0 || rows[y] >= side)) rows[y] = -kScreenSize * kScreenSize;
    }

    Glow glow = billboard.stature == Stature::glowing ? Glow{.brightness = 1} : view.lighting.glow_at(billboard.at);
    if (small) glow.tint = nullptr;
    for (int x = left; x < right; ++x) {
        if (!is_in_front(view.depth[x])) continue;
        const int column = texel_at(x - (middle - size / 2), size, side);
        const Shade shade = view.shade(billboard.depth, x, glow.brightness);
        for (int y = top; y < bottom; ++y) {
            // With an odd size the column or row is -1 at first, and the spec uses the flat index as it comes.
            const int index = rows[y] * side + column;
            if (index < 0 || index >= count(billboard.texture) || billboard.texture[index] == kClear) continue;
            frame.scene[x][y] = lit_pixel(billboard.texture[index], shade, glow);
            frame.scene[x][y].is_goal = small;
        }
    }
}

} // namespace

void draw_billboards(const View& view, Frame& frame) {
    const std::vector<Billboard> billboards = gather(view);
    std::vector<std::pair<double, int>> far_to_near; // The index breaks ties, as the spec's stable sort does.
    far_to_near.reserve(billboards.size());
    for (const Billboard& billboard : billboards) {
        far_to_near.emplace_back(-billboard.distance_squared, count(far_to_near));
    }
    std::ranges::sort(far_to_near);
    for (const auto& entry : far_to_near) draw_billboard(view, billboards[entry.second], frame);
}

} // namespace halflight
