#include "halflight/render/art/art.hpp"
#include "halflight/render/art/creature_art.hpp"
#include "halflight/render/art/night_art.hpp"
#include "halflight/world/light/darkness.hpp"
#include "scene.hpp"

namespace halflight {
namespace {

constexpr ColorSet kFlameColors{color::white, color::red,  color::orange, color::yellow,
                                color::green, color::blue, color::pink};

/// A lamp that is out: a cold body with no flame. Where the torch can light it, the foot of the flame's heart stays as
/// an ember.
Texture put_out(Texture lamp, Texel ember, int embers = 2) {
    const bool has_heart = std::ranges::count(lamp, static_cast<Texel>(color::white)) > 0;
    for (int i = count(lamp) - 1; i >= 0; --i) {
        Texel& texel = lamp[i];
        if (texel == kClear || !kFlameColors.has(texel)) continue;
        const bool stays = !has_heart || (texel == color::white && embers > 0);
        if (stays) --embers;
        texel = stays ? ember : kClear;
    }
    return lamp;
}

/// Lists the figures in the spec's order: keys, exit, props.
class Gatherer {
public:
    Gatherer(const View& view, Figures& figures)
        : view_(view), world_(view.world), level_(world_.level()), is_firelit_(world_.stage->is_firelit),
          figures_(figures), furthest_(*std::ranges::max_element(view.depth)),
          inverse_(1 / (view.plane.x * view.direction.y - view.direction.x * view.plane.y)) {}

    void gather() {
        for (int i = 0; i < count(world_.stage->keys); ++i) {
            const Key& key = world_.stage->keys[i];
            if (!is_lying(world_, i)) continue;
            // It shrinks less than it should with distance, so that it keeps its shape.
            const double size = std::min(1.5, 0.42 + 0.11 * distance(key.at, view_.eye));
            add(key.at, 0.1, [&] {
                return pickup(is_firelit_ ? keep(night_key_art(key.color)) : key_art(key.color).key, size,
                              0.5 - size / 2);
            });
        }
        if (world_.pack) add(*world_.pack, 0.1, [&] { return pickup(pack_art(), 0.55, 0); });
        for (const Tile tile : way_to_pack(world_)) {
            if (distance(centre(tile), view_.eye) >= 6) continue;
            // They lie to each side in turn, like footprints. A straight row would be taken for a post.
            const double aside = (tile.x + tile.y) % 2 == 0 ? 0.17 : -0.17;
            add(centre(tile) + Vec2{aside, aside}, 0.7, [&] { return pickup(spill_art(), 0.1, 0); });
        }
        if (world_.can_leave()) {
            add(level_.exit, 0.1, [&] { return pickup(is_firelit_ ? way_out_art(true) : exit_art(), 1.2, 0); });
        } else if (is_firelit_) {
            add(level_.exit, 0.7,
                [&] { return Figure{&way_out_art(false), {}, Figure::Kind::prop, 1.2, 0, 0.1F, {color::green}}; });
        }
        for (int i = 0; i < count(level_.props); ++i) {
            const bool stands = !is_broken(world_, i) || (is_blow_showing(world_) && world_.blow.prop == i);
            if (stands) add(level_.props[i].at, 0.1, [&] { return prop(i); });
        }
        for (int i = 0; i < count(level_.lamps); ++i) {
            if (has_flame(level_.lamps[i])) add(view_.lighting.lamps[i].at, 0.01, [&] { return lamp(i); });
        }
        // Right in front of the eye, a torch just thrown would be a flash over the whole screen.
        if (world_.torch.state != TorchState::held && distance(world_.torch.at, view_.eye) > kPickupRadius) {
            const double lift = world_.torch.state == TorchState::flying ? 0.35 : 0;
            add(world_.torch.at, 0.3, [&] { return pickup(torch_art(), 0.45, lift); });
        }
        for (int i = 0; i < count(level_.treasures); ++i) {
            const Treasure& treasure = level_.treasures[i];
            if (world_.pocketed[i]) continue;
            add(treasure.at, 0.1,
                [&] { return pickup(level_.sprites[treasure.sprite].frame_at(world_.ticks), 0.4, 0.1); });
        }
        for (int i = 0; i < count(world_.creature_at); ++i) {
            if (!is_abroad(world_, i)) continue;
            add(world_.creature_at[i], 0.01, [&] {
                Figure figure = creature(i);
                if (const auto own = level_.creatures[i].sprite) {
                    figure.texture = &level_.sprites[*own].frame_at(world_.ticks);
                }
                return figure;
            });
        }
    }

private:
    /// At night, what can be walked through is left out when it is within `nearest`, or it would blot out the view.
    void add(Vec2 at, double nearest, auto make) {
        const Vec2 offset = at - view_.eye;
        const double depth = inverse_ * (-view_.plane.y * offset.x + view_.plane.x * offset.y);
        if (depth <= (is_firelit_ ? nearest : 0) || depth >= furthest_) return;
        const double across = inverse_ * (view_.direction.y * offset.x - view_.direction.x * offset.y);
        if (std::abs(across) > 1.1 * depth + 1) return; // Well off the screen, at any size.
        Figure& figure = figures_.all.emplace_back(make());
        figure.at = at;
        figure.across = across;
        figure.depth = depth;
    }

    const Texture& keep(const Texture& texture) { return figures_.made.emplace_back(texture); }

    static Figure pickup(const Texture& texture, double size, double lift) {
        return {&texture, {}, Figure::Kind::pickup, size, lift, 0, ColorSet::all()};
    }

    Figure prop(int index) {
        const Prop& prop = level_.props[index];
        const Texture& whole = level_.sprites[prop.sprite].frame_at(world_.ticks);
        Figure figure{&whole, {}, prop.health > 0 ? Figure::Kind::target : Figure::Kind::prop, 1.15};
        if (prop.health > 0) figure.least_light = 0.15F;
        if (world_.damage[index] == 0) return figure;
        const Ticks since = world_.blow.prop == index ? world_.ticks - world_.blow.tick : kBlowTicks;
        figure.texture =
            &keep(is_broken(world_, index) ? crumbled(whole, static_cast<double>(since) / kBlowTicks)
                  : since < kBlowTicks / 2 ? struck(whole)
                                           : cracked(whole, static_cast<double>(world_.damage[index]) / prop.health));
        return figure;
    }

    Figure lamp(int index) {
        // It burns down as it gives its oil, so that what is left can be judged from afar.
        const double size = 0.85 - 0.35 * oil_given(world_, index);
        const Lamp& lamp = level_.lamps[index];
        const Sprite& sprite = lamp.sprite ? level_.sprites[*lamp.sprite] : *find_builtin_sprite("cresset");
        const Texture& first = sprite.frames[0];
        const bool stands =
            std::any_of(first.end() - first.side(), first.end(), [](Texel texel) { return texel != kClear; });
        const double lift = stands ? 0 : kWallHeight - size;
        // One that has given its oil keeps one wick alight. Two would pass for eyes.
        if (oil_given(world_, index) == 1 && Lamps::is_on(world_, index)) {
            return {&keep(put_out(first, color::orange, 1)), {}, Figure::Kind::lamp, size, lift, 0.3F, {color::orange}};
        }
        if ((lamp.lit == Lit::always && world_.snuffed.empty()) || steady_radius(world_, index) > 0) {
            return {&sprite.frame_at(world_.ticks), {}, Figure::Kind::lamp, size, lift, 0.5F, kFlameColors};
        }
        if (!is_cold(world_, index)) return {&keep(put_out(first, kClear)), {}, Figure::Kind::prop, size, lift, 0.1F};
        const Color ember = ember_color(level_, lamp);
        const Texture dead = put_out(first, static_cast<Texel>(ember));
        // From afar the edge would be most of it.
        return {&keep(distance(lamp.at, view_.eye) < 5 ? outlined(dead) : dead),
                {},
                Figure::Kind::lamp,
                size,
                lift,
                1.3F, // Paler than the gate that it often stands before.
                {ember}};
    }

    Figure creature(int index) const {
        constexpr Figure::Kind kCreature = Figure::Kind::creature;
        const Creature& creature = level_.creatures[index];
        const Vec2 at = world_.creature_at[index];
        const bool is_roused = world_.creature_roused[index] != kNever;
        const double away = distance(at, view_.eye);
        const auto beat = [&](Ticks period) { return (world_.ticks / period + index) % 2 == 0; };
        if (creature.kind == CreatureKind::moth) {
            const bool is_up = beat(is_roused ? 12 : 24);
            return {&moth_art(is_up, away), {}, kCreature, 0.9, is_up ? 0.2 : 0.25, 0.85F, {color::orange}};
        }
        if (creature.kind == CreatureKind::statue) {
            // It stands out in full for just as long as the gaze holds it.
            const bool is_seen = is_watched(world_, index);
            const bool is_reaching = is_roused && (!is_seen || at != creature.at);
            return {&statue_art(is_reaching, away), {}, kCreature, 1.2, 0, is_seen ? 0.85F : 0.32F, {color::blue}};
        }
        if (creature.kind == CreatureKind::snuffer) {
            const bool stoops = is_snuffing(world_, index);
            return {&snuffer_art(beat(25) && !stoops), {}, kCreature, stoops ? 0.95 : 1.3, 0, 0.4F, {color::pink}};
        }
        constexpr double kStrikesFrom = 1.5;
        const bool cowers = is_lit(world_, at) || is_recoiling(world_, index);
        // One that even a small flame holds off must not seem to spring, or the one that does would be missed.
        const bool pounces =
            !cowers && is_roused && away < kStrikesFrom && can_harm(world_, creature.kind, world_.player.at);
        if (pounces || is_lunging(world_, index)) {
            return {&hunter_art(HunterPose::striking, away), {}, kCreature, 1.15, 0, 0.7F, {color::red}};
        }
        const HunterPose pose = cowers                      ? HunterPose::cowering
                                : beat(is_roused ? 20 : 60) ? HunterPose::stalking
                                                            : HunterPose::stepping;
        return {&hunter_art(pose, away), {}, kCreature, 1.15, 0, 0, {color::red}};
    }

    const View& view_;
    const World& world_;
    const Level& level_;
    bool is_firelit_;
    Figures& figures_;
    double furthest_;
    double inverse_;
};

} // namespace

Figures::Figures(const View& view) {
    Gatherer(view, *this).gather();
    std::ranges::stable_sort(all, std::greater{},
                             [&](const Figure& figure) { return dot(figure.at - view.eye, figure.at - view.eye); });
}

} // namespace halflight
