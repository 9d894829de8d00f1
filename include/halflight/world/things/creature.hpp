#pragma once

#include "halflight/world/things/kind.hpp"

namespace halflight {

/// Each has one rule about light, and all are slower than the player.
enum class CreatureKind {
    hunter,  ///< Comes for a player whom it can see, but will not enter light, and backs out of it.
    moth,    ///< Flies to the torch, held or thrown, and harms only the one who holds it.
    statue,  ///< Comes for a player whom it can see, but cannot move while it is seen by any light.
    snuffer, ///< Wakes at the last key and follows the player's trail, putting out the lamps. No light stops it.
};
inline constexpr std::array<std::string_view, 4> kCreatureKindNames{"hunter", "moth", "statue", "snuffer"};

/// A creature waits this long after noticing the player, so that they are warned before it moves.
inline constexpr Ticks kRousingTicks = kTicksPerSecond;
/// After being caught the screen goes dark, and half way through the player is moved back.
inline constexpr Ticks kStunnedTicks = 150;
inline constexpr Ticks kSentBackTicks = kStunnedTicks / 2;
inline constexpr Ticks kWakingTicks = kSentBackTicks + 30; ///< When the new place begins to show.

struct Creature {
    Vec2 at; ///< Its home, to which it returns.
    CreatureKind kind = CreatureKind::hunter;
    std::vector<Vec2> path;         ///< Walked in turn from home, and back, while it is not roused.
    double speed = 1;               ///< Times that of its kind.
    std::optional<SpriteId> sprite; ///< In place of its kind's drawings.

    static void fields(auto& creature, auto field) {
        field("kind", creature.kind, OneOf{kCreatureKindNames});
        field("path", creature.path, Stops{64});
        field("speed", creature.speed, Between{0.1, 2});
        field("texture", creature.sprite, SpriteName{"statue"});
    }
    bool operator==(const Creature&) const = default;
};

struct Creatures : Kind<Creatures> {
    using Thing = Creature;
    static constexpr std::string_view kName = "creature", kListName = "creatures";
    static constexpr auto kPlace = &Creature::at;

    struct List {
        std::vector<Creature> creatures;
        bool operator==(const List&) const = default;
    };
    struct State {
        // By creature.
        std::vector<Vec2> creature_at;
        std::vector<Vec2> creature_to;       ///< The middle of the tile that it is making for, or else where it is.
        std::vector<int> creature_stop;      ///< Of its path; 0 is home.
        std::vector<bool> creature_stuck;    ///< Its last step could not be taken.
        std::vector<Ticks> creature_roused;  ///< When its chase began, or kNever.
        std::vector<Ticks> creature_sighted; ///< When it last saw what it is after.
        std::vector<Ticks> creature_watched; ///< When it was last held still, stopped or beaten back, or kNever.

        int caught = 0;
        Ticks caught_tick = kNever;
        int caught_by = 0;
        Ticks lunge_tick = kNever; ///< When a hunter last crouched. Only one lunges at a time.
        int lunge_by = 0;

        static void fields(auto& state, auto field) {
            field("creature_at", state.creature_at);
            field("creature_to", state.creature_to);
            field("creature_stop", state.creature_stop);
            field("creature_stuck", state.creature_stuck);
            field("creature_roused", state.creature_roused);
            field("creature_sighted", state.creature_sighted);
            field("creature_watched", state.creature_watched);
            field("caught", state.caught);
            field("caught_tick", state.caught_tick);
            field("caught_by", state.caught_by);
            field("lunge_tick", state.lunge_tick);
            field("lunge_by", state.lunge_by);
        }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.creatures; }
    static bool check(const Level& level, const ReportFault& report);
    static void start(World& world);
    static bool restore(World& world);
    static void tick(World& world, Vec2 from, Events& events);
};

bool has_snuffer(const Level& level);
/// A snuffer is nowhere until it wakes.
bool is_abroad(const World& world, int creature);
/// Whether this hunter has crouched to spring, or is springing.
bool is_lunging(const World& world, int creature);
/// Of a catch that has just happened.
bool was_caught_by_lunge(const World& world);
/// Whether this is a hunter that a strike would drive off. One that is a threat may be on any side, since a turn over a
/// slow link takes longer than its spring.
bool can_beat_back(const World& world, int creature);
/// Whether it has just been driven off.
bool is_recoiling(const World& world, int creature);
/// Whether this is a snuffer that has stopped, on waking or to put out a lamp.
bool is_snuffing(const World& world, int creature);
/// Whether the player has just been caught, and cannot act.
bool is_stunned(const World& world);
/// How far outside the view a thing's middle may be, in tiles, since its side still shows.
inline constexpr double kViewMargin = 0.25;
/// Whether it is within the view, with no wall between. It may still be too dark to make out.
bool is_in_view(const World& world, Vec2 place);
/// Whether a statue is being held still by the player's gaze.
bool is_watched(const World& world, int creature);
/// Whether one of this kind would catch a player who stood there, with the light as it is now.
bool can_harm(const World& world, CreatureKind kind, Vec2 place);
/// Until the torch no longer keeps this kind from catching the player, wherever they go. It may be infinite.
double ticks_to_harm(const World& world, CreatureKind kind);
/// Whether it is after the player and could catch them, now or once the torch has burnt a little lower.
bool is_threat(const World& world, int creature);
/// Whether a threat is close and free to move, or a hunter prowls in view, or a catch or a blow is still being felt.
bool is_under_attack(const World& world);
/// The tiles from the player's to just before the dropped pack's: the shortest way that is open now, or else the
/// shortest through gates. Empty if there is no pack to fetch.
std::vector<Tile> way_to_pack(const World& world);
/// Whether a moth is at the thrown torch, which then cannot be picked up.
bool is_swarmed(const World& world);

} // namespace halflight
