#pragma once

#include "halflight/world/things/key.hpp"

namespace halflight {

inline constexpr int kMostHealth = 1000;

inline constexpr double kPropRadius = 0.3;
inline constexpr double kStrikeReach = 1.5;
inline constexpr Ticks kBlowTicks = 12;
/// `drops = "key"` reads better than "plain".
inline constexpr std::array<std::string_view, 5> kDropNames{"key", "red", "blue", "green", "yellow"};

struct Prop {
    Vec2 at;
    SpriteId sprite = 0;
    int health = 0; ///< Strikes that it takes to break; 0 never breaks.
    std::optional<KeyColor> drop;

    static void fields(auto& prop, auto field) {
        field("kind", prop.sprite, SpriteName{"barrel"});
        field("health", prop.health, Between{1, kMostHealth});
        field("drops", prop.drop,
              OneOf{.names = kDropNames,
                    .needs = "health",
                    .reason = "a prop that drops a key needs health, or it never breaks"});
    }
    bool covers(Vec2 place) const {
        return std::abs(at.x - place.x) < kPropRadius && std::abs(at.y - place.y) < kPropRadius;
    }
    bool operator==(const Prop&) const = default;
};

/// The last strike that hit.
struct Blow {
    int prop = 0;
    Ticks tick = kNever;
    bool operator==(const Blow&) const = default;
};

struct Props : Kind<Props> {
    using Thing = Prop;
    static constexpr std::string_view kName = "prop", kListName = "props";
    static constexpr auto kPlace = &Prop::at;

    struct List {
        std::vector<Prop> props;
        bool operator==(const List&) const = default;
    };
    struct Lookup {
        AreaIndex props_in_way;
    };
    struct State {
        std::vector<int> damage; ///< By prop.
        Blow blow;

        static void fields(auto& state, auto field) {
            field("damage", state.damage);
            field("blow_prop", state.blow.prop);
            field("blow_tick", state.blow.tick);
        }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.props; }
    static bool check(const Level& level, const ReportFault& report);
    static void build(Stage& stage);
    static bool restore(World& world);
    static void act(World& world, Input input, Events& events);
};

bool is_blow_showing(const World& world);
int health_left(const World& world, int prop);
bool is_broken(const World& world, int prop);

/// The first unbroken prop that covers the place.
std::optional<int> prop_at(const World& world, Vec2 place);

/// The prop that a strike would hit: the nearest that can break, ahead, within reach and in sight.
std::optional<int> prop_in_reach(const World& world);

} // namespace halflight
