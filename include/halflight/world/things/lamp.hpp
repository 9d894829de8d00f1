#pragma once

#include "halflight/base/palette.hpp"
#include "halflight/world/level/area_index.hpp"
#include "halflight/world/wires.hpp"

namespace halflight {

enum class Wave { noise, sine };
inline constexpr std::array<std::string_view, 2> kWaveNames{"noise", "sine"};

inline constexpr std::array<std::string_view, 5> kTintNames{"warm", "red", "green", "blue", "violet"};
inline constexpr std::array kTints{color_map("224994ff9aaaf9fa"), color_map("228882ef8efee8ef"),
                                   color_map("013bb3ba3baab3ba"), color_map("11ddccc7dc7cc1c7"),
                                   color_map("122ee2efeefeddef")};
inline constexpr const ColorMap& kWarmTint = kTints[0];

enum class Lit { always, by_torch, by_wire };
inline constexpr std::array<std::string_view, 3> kLitNames{"always", "torch", "wire"};

struct Lamp {
    Vec2 at;
    double radius = 4;
    std::optional<ColorMap> tint;
    double flicker = 0;
    Wave wave = Wave::noise;
    Ticks period = 90;      ///< Of the sine.
    std::vector<Vec2> path; ///< Visited in turn from `at`, and back to it.
    double speed = 1;       ///< Tiles a second along the path.
    std::optional<SpriteId> sprite;
    Lit lit = Lit::always;
    std::string wire;   ///< That lights it or, if the torch does, that it powers.
    double seconds = 0; ///< That it burns once the torch or the wire has left it. 0 is for ever for a torch.

    static void fields(auto& lamp, auto field) {
        field("radius", lamp.radius, Between{.low = 0.01, .high = 512, .is_always_written = true});
        field("color", lamp.tint, TintName{});
        field("flicker", lamp.flicker, Between{.high = 1, .is_only_for_looks = true});
        field("wave", lamp.wave, OneOf{.names = kWaveNames, .is_only_for_looks = true});
        field("period", lamp.period, Between{.low = 2, .high = 216'000, .is_only_for_looks = true});
        field("path", lamp.path, Stops{64});
        field("speed", lamp.speed, Between{0.01, 60});
        field("kind", lamp.sprite, SpriteName{"lantern"});
        field("lit", lamp.lit, OneOf{kLitNames});
        field("wire", lamp.wire, Text{.longest = kWireName.longest, .is_name = true});
        field("seconds", lamp.seconds, Between{0, 3600});
    }
    bool operator==(const Lamp&) const = default;
};

struct Lamps : Kind<Lamps> {
    using Thing = Lamp;
    static constexpr std::string_view kName = "lamp", kListName = "lamps";
    static constexpr auto kPlace = &Lamp::at;
    static constexpr Severity kInWall = Severity::fault;

    struct List {
        std::vector<Lamp> lamps;
        bool operator==(const List&) const = default;
    };
    struct Lookup {
        AreaIndex lamps_in_reach;
    };

    struct State {
        std::vector<Ticks> kindled; ///< By lamp: when it was last fed, or kNever. Empty if every lamp is always lit.

        std::vector<int> drawn;    ///< By lamp: the ticks of flame that it has given. Empty if none can run low.
        std::vector<bool> snuffed; ///< By lamp. Empty if there is no snuffer.

        static void fields(auto& state, auto field) {
            field("kindled", state.kindled);
            field("drawn", state.drawn);
            field("snuffed", state.snuffed);
        }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.lamps; }
    static constexpr auto kMoments = &State::kindled;
    static std::optional<Trigger> trigger(const Lamp& lamp);
    static bool is_on(const World& world, int lamp);
    static bool affects_play(const Level& level);
    static bool check(const Level& level, const ReportFault& report);
    static void build(Stage& stage);
    static void start(World& world);
    static bool restore(World& world);
    static void act(World& world, Input input, Events& events);
    static void tick(World& world, Vec2 from, Events& events);
};

/// How near the torch must come to light a lamp, or to be fed at one.
inline constexpr double kKindlingReach = 0.9;
inline constexpr double kPouringReach = 1.3; ///< For feeding at the full rate, where lamps run low.
/// For feeding at half that rate, from a lamp that lights the player or is in view. Its pool seems to reach their feet
/// from so far.
inline constexpr double kFarPouringReach = 3;
/// For a strike, where lighting costs flame. From so far the whole lamp is seen to catch.
inline constexpr double kLightingReach = 2;
/// No reach is longer. A lamp so far off still looks near enough to light.
inline constexpr double kLongestLampReach = 4;

/// How far a lamp shines now, flicker aside; 0 if it is out.
double steady_radius(const World& world, int index);

/// The ticks of flame that it could give a torch now.
Ticks oil_left(const World& world, int index);
/// The share of its oil that it has given, from 0 to 1. It burns the lower for that.
double oil_given(const World& world, int index);
/// The lamp that is pouring its oil into the torch in hand, where lamps run low.
std::optional<int> pouring_lamp(const World& world);
/// The dead lamp that a strike would light, where that costs flame: the nearest that is in view, or right beside the
/// player.
std::optional<int> lamp_in_reach(const World& world, double reach = kLightingReach);
/// Whether a pit would stop a walk straight at a lamp before it came within reach. One at the very edge is not cut off.
bool is_lamp_over_pit(const World& world, Vec2 lamp);
bool opens_gate(const Level& level, const Lamp& lamp);
/// Puts out a flame within reach of the place, unless a wire depends on it. Returns whether there was one.
bool snuff_near(World& world, Vec2 place);
/// Whether it is a thing that can be seen, and not just a glow.
inline bool has_flame(const Lamp& lamp) {
    return lamp.sprite || lamp.lit == Lit::by_torch;
}

/// Whether its light falls on a place, with no wall between.
bool shines_on(const World& world, int index, Vec2 place);

/// Whether it is out, and waits for the torch.
bool is_cold(const World& world, int index);

/// Where a lamp on a path is at a tick.
Vec2 lamp_position(const Lamp& lamp, Ticks tick);

} // namespace halflight
