#pragma once

#include "halflight/world/barrier.hpp"

namespace halflight {

inline constexpr Ticks kSecretTicks = 30;

/// A cracked wall that slides away when it is struck or pushed.
struct Secret {
    Tile tile;
    std::optional<SpriteId> sprite; ///< Once it is in a level, always set: by default to the wall that it stands in.

    static void fields(auto& secret, auto field) { field("kind", secret.sprite, SpriteName{"brick"}); }
    bool operator==(const Secret&) const = default;
};

struct Secrets : Kind<Secrets> {
    using Thing = Secret;
    static constexpr std::string_view kName = "secret", kListName = "secrets";
    static constexpr auto kPlace = &Secret::tile;
    static constexpr bool kHangsOnWall = true;

    struct List {
        std::vector<Secret> secrets;
        bool operator==(const List&) const = default;
    };
    struct State {
        std::vector<Ticks> found; ///< By secret: when it began to open, or kNever.

        static void fields(auto& state, auto field) { field("found", state.found); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.secrets; }
    static constexpr std::string_view noun() { return "secret wall"; }
    static Barrier barrier(const Secret& /*secret*/) { return {Barrier::Opener::push}; }
    static double openness(const auto& world, int secret) {
        return progress_since(world, world.found[secret], kSecretTicks);
    }
    static void add(Level& level, Secret thing);
    static void act(World& world, Input input, Events& events);
    static void tick(World& world, Vec2 from, Events& events);
};

int secrets_found(const World& world);
/// The shut secret wall that the player faces, within `reach`.
std::optional<int> secret_in_reach(const World& world, double reach);

} // namespace halflight
