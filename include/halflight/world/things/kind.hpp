#pragma once

#include "halflight/base/error.hpp"
#include "halflight/base/geometry.hpp"
#include "halflight/base/input.hpp"
#include "halflight/base/words.hpp"
#include "halflight/world/events.hpp"
#include "halflight/world/level/tile_index.hpp"

#include <functional>

namespace halflight {

struct Level;
struct Stage;
struct World;

/// An index into `Level::sprites`.
using SpriteId = int;
inline constexpr Ticks kNever = -1;

// What a field of a level's file may hold. Each kind's `fields` calls `field(name, value, one of these)`, and the
// reader, the writer and the fingerprint each pass their own `field`.

/// A number, whole if the value's type is.
struct Between {
    double low = 0;
    double high = 0;
    bool is_always_written = false; ///< Even at its default, so that an author sees that it is there to change.
    bool is_only_for_looks = false;
};
/// An enum, by its names from `first` on.
struct OneOf {
    Words names;
    int first = 0;
    bool is_required = false;
    std::string_view needs;  ///< Another field, without which this one is a mistake.
    std::string_view reason; ///< What to say then.
    bool is_always_written = is_required;
    bool is_only_for_looks = false;
};
struct SpriteName {
    std::string_view fallback;
    bool is_always_written = true;
};
struct TintName {};
struct Stops {
    int most = 0;
    bool is_always_written = false;
};

/// Words for the screen.
struct Text {
    int longest = 0;
    bool is_required = false; ///< And it may not be empty.
    bool has_lines = false;
    bool is_name = false; ///< It joins things together, so its letter case does not count.
    bool is_always_written = is_required;
};
inline constexpr Text kWireName{.longest = 32, .is_required = true, .is_name = true};

/// Takes a fault of the thing at this index in its kind's list.
using ReportFault = std::function<void(Severity severity, int index, const std::string& message)>;

/// For `restore`: whether none of the moments is still to come.
bool are_past(const World& world, const std::vector<Ticks>& moments);
/// How far a change that began at that moment, or at kNever, has got: from 0 to 1.
double progress_since(const World& world, Ticks moment, Ticks length);

/// For `check`: the message for something inside a wall, or nothing.
std::optional<std::string> inside_wall(const Level& level, std::string_view what, Vec2 at);

/// For `check`: reports each thing that is not on a wall, or is in the map's border or on a tile that is taken.
bool check_tiles(const Level& level, std::string_view what, const std::vector<Tile>& tiles, bool on_wall,
                 const ReportFault& report);
std::vector<Tile> tiles_of(const auto& things) {
    std::vector<Tile> tiles(things.size());
    std::ranges::transform(things, tiles.begin(), [](const auto& thing) { return thing.tile; });
    return tiles;
}

/// What every kind of thing has unless it says otherwise. A kind adds `kName`, `kListName`, `Thing`, `kPlace`, `List`
/// and `in`; door.hpp shows them all. A barrier also has `barrier` and `openness`, as a door does. A trigger has
/// `trigger`, `is_on` and `kMoments`, as a plate does.
template <class Self>
struct Kind {
    static constexpr bool kHangsOnWall = false;
    static constexpr Severity kInWall = Severity::refusal;

    static constexpr std::string_view noun() { return Self::kName; } ///< For messages.
    static constexpr bool fills_tile() { return std::is_same_v<decltype(Self::kPlace), Tile Self::Thing::*const>; }
    static constexpr bool is_barrier() {
        return requires(typename Self::Thing thing) {
            Self::barrier(thing);
        };
    }

    /// Its part of `Stage`: tables that are worked out once from the level.
    struct Lookup {
        TileIndex by_tile;
    };

    /// Which thing of this kind fills the tile.
    static std::optional<int> on(const Lookup& stage, Tile tile) { return stage.by_tile.at(tile); }

    static Vec2 place(const auto& level, int index) {
        if constexpr (fills_tile()) {
            return centre(Self::in(level)[index].tile);
        } else {
            return Self::in(level)[index].at;
        }
    }

    /// Its part of `WorldState`: all that playing changes. `fields` names each part for the save.
    struct State {
        static void fields(auto& /*state*/, auto /*field*/) {}
        bool operator==(const State&) const = default;
    };

    static void add(auto& level, auto thing) {
        if constexpr (is_barrier()) {
            if (!level.is_border(thing.tile)) level.walls[thing.tile] = 0;
        }
        Self::in(level).push_back(std::move(thing));
    }
    /// Whether things of this kind can change how a game in this level goes, and so count in its fingerprint. A field
    /// counts only where it differs from its default, so a released default must never change.
    static bool affects_play(const Level& /*level*/) { return true; }
    /// Reports things that stand where they cannot. False if the level is not safe to walk about in.
    static bool check(const auto& level, const ReportFault& report) {
        if constexpr (fills_tile()) {
            return check_tiles(level, Self::noun(), tiles_of(Self::in(level)), Self::kHangsOnWall && !is_barrier(),
                               report);
        }
        for (int i = 0; i < count(Self::in(level)); ++i) {
            if (auto fault = inside_wall(level, Self::kName, place(level, i))) report(Self::kInWall, i, *fault);
        }
        return true;
    }

    static void build(auto& stage) {
        if constexpr (fills_tile()) static_cast<Lookup&>(stage).by_tile = TileIndex(tiles_of(Self::in(stage.level)));
    }

    /// Each list in its state gets an item for each thing: 0, false, or kNever for a moment.
    static void start(auto& world) {
        Self::State::fields(world, [&]<class Part>(const char* /*name*/, Part& part) {
            if constexpr (std::is_same_v<Part, std::vector<Ticks>>) {
                part.assign(Self::in(world.level()).size(), kNever);
            } else if constexpr (requires { part.size(); }) {
                part.assign(Self::in(world.level()).size(), {});
            }
        });
    }

    /// After a saved state has been put in place. False if it could not have come from this level.
    static bool restore(auto& world) {
        bool fits = true;
        Self::State::fields(world, [&]<class Part>(const char* /*name*/, const Part& part) {
            if constexpr (requires { part.size(); }) fits = fits && part.size() == Self::in(world.level()).size();
            if constexpr (std::is_same_v<Part, std::vector<Ticks>>) fits = fits && are_past(world, part);
        });
        return fits;
    }

    /// Answers the player's buttons. Every kind acts before any ticks.
    static void act(World& /*world*/, Input /*input*/, Events& /*events*/) {}
    /// `from` is where the player stood before this tick.
    static void tick(World& /*world*/, Vec2 /*from*/, Events& /*events*/) {}
};

} // namespace halflight
