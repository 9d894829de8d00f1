#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

/// A rectangle of floor, inside one tile, that nothing covers for good.
struct Patch {
    Box box;
    Tile tile;
};

/// The edge that two patches share.
struct Opening {
    Vec2 middle;
    double width = 0;
};

/// The floor cut exactly around pits, the props that never break and, at night, the margin along the walls. A step is
/// shorter than any obstacle and is taken one axis at a time, so the player can get from one patch to another only
/// through openings: what no chain of openings reaches is proven out of reach.
class FloorPlan {
public:
    explicit FloorPlan(std::shared_ptr<const Stage> stage);

    int size() const { return count(patches_); }
    const Patch& operator[](int patch) const { return patches_[patch]; }
    /// The place must be one where the player can stand.
    int patch_at(Vec2 place) const;
    double distance_to(int patch, Vec2 place) const { return distance(patches_[patch].box.nearest(place), place); }

    /// Calls `visit(other, opening)` for each patch next to this one, but not those in a door that `ring` leaves shut.
    template <class Visit>
    void each_neighbour(int patch, KeyRing ring, Visit visit) const {
        const auto visit_tile = [&](Tile tile) {
            if (is_locked(tile, ring)) return;
            for (int other = spans_[tile].first; other < spans_[tile].last; ++other) {
                if (const Opening opening = opening_between(patch, other); other != patch && opening.width > 0) {
                    visit(other, opening);
                }
            }
        };
        visit_tile(patches_[patch].tile);
        for (const Tile offset : kNeighbours) visit_tile(patches_[patch].tile + offset);
    }
    /// Its width is not above 0 if they do not meet.
    Opening opening_between(int a, int b) const;

private:
    struct Span {
        int first = 0;
        int last = 0;
    };

    void cut(Tile tile, bool has_margin);
    bool is_locked(Tile tile, KeyRing ring) const;

    std::shared_ptr<const Stage> stage_;
    std::vector<Patch> patches_;
    Grid<Span> spans_;
};

/// What can be reached from where the player is, with each key opening its doors. Every doubt is settled in the
/// player's favour: secret walls are open, timers never run out, and a thrown torch goes round corners.
struct Reach {
    std::vector<bool> keys; ///< By `Stage::keys`.
    bool exit = false;
    KeyRing ring;
    std::vector<bool> tiles; ///< Those that can be walked on.
    // By the level's lists: what could be worked, opened, taken or read.
    std::vector<bool> switches;
    std::vector<bool> plates;
    std::vector<bool> lamps;
    std::vector<bool> gates;
    std::vector<bool> treasures;
    std::vector<bool> signs;

    bool is_everything() const { return exit && std::find(keys.begin(), keys.end(), false) == keys.end(); }
};

enum class GateIs { wired, open, shut };

/// Something that the player can do for good: take a key, pull a lever or light a lamp.
struct Deed {
    enum class Kind { none, key, lever, lamp };

    Kind kind = Kind::none;
    int index = 0;
    auto operator<=>(const Deed&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

/// `given` are keys to assume in hand from the start. `gates`, if any, says by gate what to assume of it, and then
/// being caught does not count as a way to travel. The player is taken never to do the `skipped` deed.
Reach find_reach(const World& world, const FloorPlan& plan, KeyRing given = {}, const std::vector<GateIs>& gates = {},
                 Deed skipped = {});

} // namespace halflight
