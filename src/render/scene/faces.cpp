#include "halflight/render/art/art.hpp"
#include "halflight/render/art/night_art.hpp"
#include "scene.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr ColorSet kBrightColors{color::red, color::yellow, color::green, color::blue, color::pink};

int lightness(Texel texel) {
    return texel == kClear ? -1 : kPalette[texel].r + 2 * kPalette[texel].g + kPalette[texel].b;
}

/// Sixteen colours often give brick and mortar the same blend, and the decal would look solid. So where a darker part
/// of the wall would come out as its lightest does, it is taken one shade down.
Texel seen_through(Texel wall, Texel decal, double opacity, Texel lightest) {
    const Color mixed = blend(wall, decal, opacity);
    const bool is_lost = lightest != kClear && wall != lightest && mixed == blend(lightest, decal, opacity);
    return static_cast<Texel>(is_lost ? kDarken[mixed] : mixed);
}

/// Only the middle tile of a wide gate has jewels, so that they can be counted.
bool is_middle_of_gate(const Stage& stage, const Barrier& gate) {
    const auto run = [&](Tile step) {
        int length = 0;
        for (Tile at = gate.tile + step; stage.fixtures.contains(at); at = at + step, ++length) {
            const Barrier* next = stage.barrier_on(at);
            if (next == nullptr || next->wire != gate.wire) break;
        }
        return length;
    };
    const int more_after = run({1, 0}) + run({0, 1}) - run({-1, 0}) - run({0, -1});
    return more_after == 0 || more_after == 1;
}

} // namespace

WallFace::WallFace(const World& world, Tile tile, int side) : tile_(tile), side_(side) {
    const Level& level = world.level();
    const Stage& stage = *world.stage;
    const Fixture& fixture = stage.fixtures[tile];
    const Barrier* barrier = stage.barrier_on(tile);
    if (barrier != nullptr && barrier->opener == Barrier::Opener::key) {
        const KeyColor color = barrier->key;
        add({stage.is_firelit ? &made_.emplace(night_door_art(color)) : &key_art(color).door,
             Glimmer::faint,
             {color::red, color::yellow, color::green, color::blue, color::white, color::orange}});
    } else if (barrier != nullptr && barrier->opener == Barrier::Opener::wire) {
        const Color jewel = stage.wiring.has(barrier->wire, Trigger::Use::flame) ? color::pink : color::orange;
        add({&made_.emplace(gate_art(is_middle_of_gate(stage, *barrier) ? barrier->needs : 0,
                                     power_on(world, barrier->wire), jewel, distance(centre(tile), world.player.at))),
             Glimmer::faint,
             {jewel, color::green}});
    } else {
        const auto secret = Secrets::on(stage, tile);
        const int sprite = secret ? level.secrets[*secret].sprite.value_or(0) : std::max(0, level.walls[tile] - 1);
        add({&level.sprites[sprite].frame_at(world.ticks),
             Glimmer::none,
             {color::red, color::yellow},
             Glimmer::glowing});
        if (secret) add({&cracks_art()});
    }
    if (fixture.decal[side] != Fixture::kNone) {
        const Decal& decal = level.decals[fixture.decal[side]];
        add({&level.sprites[decal.sprite].frame_at(world.ticks), Glimmer::none,
             decal.opacity < 1 ? ColorSet{} : kBrightColors, Glimmer::glowing, decal.opacity});
    }
    if (Signs::on(stage, tile)) add({&plaque_art(), Glimmer::faint});
    if (const auto lever = Switches::on(stage, tile)) {
        add({&lever_art(Switches::is_on(world, *lever)), Glimmer::faint, {color::orange, color::green}});
    }
}

const Strip& WallFace::strip(const RayHit& hit) {
    const int fine_x = hit.texture_x(kFineTextureSize);
    if (std::exchange(laid_, fine_x) == fine_x) return strip_;
    const Layer& base = layers_[0];
    const int side = base.picture->side();
    strip_.has_holes = false;
    for (int y = 0; y < kFineTextureSize; ++y) {
        const Texel texel = base.picture->at(fine_x * side / kFineTextureSize, y * side / kFineTextureSize);
        strip_.texels[y] = texel;
        strip_.glimmers[y] = texel != kClear && base.bright.has(texel) ? base.bright_glimmer : base.glimmer;
        strip_.has_holes = strip_.has_holes || texel == kClear;
    }
    for (int i = 1; i < depth_; ++i) lay_over(layers_.at(i), fine_x);
    strip_.has_glimmer = strip_.glimmers != decltype(strip_.glimmers){};
    return strip_;
}

void WallFace::lay_over(const Layer& layer, int fine_x) {
    const int side = layer.picture->side();
    const Texel lightest = layer.opacity < 1 ? *std::ranges::max_element(wall(), {}, lightness) : kClear;
    for (int y = 0; y < kFineTextureSize; ++y) {
        const Texel over = layer.picture->at(fine_x * side / kFineTextureSize, y * side / kFineTextureSize);
        if (over == kClear || strip_.texels[y] == kClear) continue;
        strip_.texels[y] = seen_through(strip_.texels[y], over, layer.opacity, lightest);
        strip_.glimmers[y] = layer.bright.has(over) ? layer.bright_glimmer : layer.glimmer;
    }
}

} // namespace halflight
