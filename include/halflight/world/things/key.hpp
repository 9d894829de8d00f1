#pragma once

#include "halflight/world/level/area_index.hpp"
#include "halflight/world/things/kind.hpp"

namespace halflight {

inline constexpr double kPickupRadius = 0.5;

/// Every key counts towards the exit. A coloured one also opens the doors of its colour.
enum class KeyColor { plain, red, blue, green, yellow };
inline constexpr std::array<std::string_view, 5> kKeyColorNames{"plain", "red", "blue", "green", "yellow"};
using KeyRing = Flags<KeyColor>;
inline constexpr KeyRing kEveryKey{KeyColor::red, KeyColor::blue, KeyColor::green, KeyColor::yellow};

/// "red blue"; plain keys are left out.
std::string colors_on(KeyRing ring);

struct Key {
    Vec2 at;
    KeyColor color = KeyColor::plain;

    static void fields(auto& key, auto field) { field("color", key.color, OneOf{kKeyColorNames}); }
    bool operator==(const Key&) const = default;
};

/// A key of the level: one that lies about, or one that a prop drops.
struct Pickup : Key {
    std::optional<int> holder; ///< The prop that must break first.
};

struct Keys : Kind<Keys> {
    using Thing = Key;
    static constexpr std::string_view kName = "key", kListName = "keys";
    static constexpr auto kPlace = &Key::at;

    struct List {
        std::vector<Key> keys;
        bool operator==(const List&) const = default;
    };
    struct Lookup {
        std::vector<Pickup> keys; ///< The level's own first, in their order.
        AreaIndex keys_in_reach;
    };
    struct State {
        std::vector<bool> collected; ///< By `Stage::keys`.

        static void fields(auto& state, auto field) { field("collected", state.collected); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.keys; }
    static void build(Stage& stage);
    static void start(World& world);
    static bool restore(World& world);
    static void tick(World& world, Vec2 from, Events& events);
};

/// Not yet collected, and not still inside a prop.
bool is_lying(const World& world, int key);

} // namespace halflight
