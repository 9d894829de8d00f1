#include "halflight/base/random.hpp"
#include "halflight/solver/reach.hpp"
#include "halflight/solver/solver.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <fmt/format.h>

namespace halflight::testing {

namespace {

/// The verdict, with a win checked by playing its tape.
Verdict verdict_on(const Level& level) {
    World world(level);
    const Solution solution = solve(world);
    for (const Hold hold : solution.tape) play_hold(hold, [&](Input input) { step(world, input); });
    CHECK(world.won == (solution.verdict == Verdict::won));
    return solution.verdict;
}

/// A hallway that two props close, but for a gap between them.
Level hallway_with_gap(double gap, const std::string& extra = "") {
    Level level = level_from(
        map_text("########\n#S....E#\n########",
                 fmt::format("props = [{{ x = 3.5, y = 1.12{1} }}, {{ x = 3.5, y = {0}{1} }}]", 1.72 + gap, extra)));
    level.spawn.angle = 2;
    return level;
}

int floor_tiles(const Level& level) {
    return static_cast<int>(std::ranges::count(level.walls.values(), kFloor));
}

/// Whether there is a way round some wall. Each hole in the floor lowers its Euler number by one.
bool has_loop(const Level& level) {
    const auto open = [&](int x, int y) {
        return level.walls.contains(x, y) && level.walls.at(x, y) == kFloor ? 1 : 0;
    };
    int euler = floor_tiles(level);
    level.walls.each_place([&](Tile t) {
        euler += open(t.x, t.y) * (open(t.x + 1, t.y) * open(t.x, t.y + 1) * open(t.x + 1, t.y + 1) -
                                   open(t.x + 1, t.y) - open(t.x, t.y + 1));
    });
    return euler < 1;
}

} // namespace

TEST_CASE("the solver threads a gap far narrower than a step", "[solver]") {
    CHECK(verdict_on(hallway_with_gap(GENERATE(0.2, 0.05, 0.01, 0.002))) == Verdict::won);
}

TEST_CASE("a closed way is proven closed, unless it can be broken", "[solver]") {
    CHECK(verdict_on(hallway_with_gap(-0.001)) == Verdict::unwinnable);
    CHECK(verdict_on(hallway_with_gap(-0.001, ", health = 5")) == Verdict::won);
    CHECK(verdict_on(level_from(map_text("#####\n#S###\n##.E#\n#####"))) == Verdict::unwinnable);
}

TEST_CASE("a gap too fine for the solver is no proof of anything", "[solver]") {
    CHECK(verdict_on(hallway_with_gap(1e-10)) == Verdict::gave_up);
}

TEST_CASE("the solver takes a key from beside a prop that stands on it", "[solver]") {
    CHECK(verdict_on(level_from(room_text("keys = [{ x = 4.5, y = 1.5 }]\nprops = [{ x = 4.5, y = 1.5 }]"))) ==
          Verdict::won);
}

TEST_CASE("in a clutter of props the solver wins whatever is not proven out of reach", "[solver]") {
    const int seed = GENERATE(range(0, 120));
    CAPTURE(seed);
    Random random(seed);
    Level level = level_from(room_text());
    const auto somewhere = [&] {
        return Vec2{random.between(1000, 7999) / 1000.0 + 1e-4 * seed / 120, random.between(1000, 5999) / 1000.0};
    };
    for (int i = 0; i < 45; ++i) {
        const Prop prop{somewhere(), 0, random.percent(15) ? 2 : 0};
        if (!prop.covers(level.spawn.at)) level.props.push_back(prop);
    }
    level.keys = {{somewhere()}, {somewhere()}};
    CHECK(verdict_on(level) != Verdict::gave_up);
}

TEST_CASE("the solver strikes a crate from where it can see it", "[solver]") {
    CHECK(verdict_on(level_from(map_text("#######\n#S...E#\n#..#..#\n#.....#\n#######",
                                         R"(props = [{ x = 3.1, y = 3.0, health = 1, drops = "key" }])"))) ==
          Verdict::won);
}

TEST_CASE("among pillars the solver gets every key out of props that stand anywhere", "[solver]") {
    const int seed = GENERATE(range(0, 400));
    CAPTURE(seed);
    Random random(seed);
    Level level = level_from(room_text());
    for (int i = 0; i < 9; ++i) {
        const Tile pillar{random.between(2, 7), random.between(1, 5)};
        if (pillar != tile_at(level.exit)) level.walls[pillar] = wall_of(0);
    }
    // Tenths put many a prop on the very edge of a wall.
    while (level.props.size() < 4) {
        const Prop prop{{random.between(10, 79) / 10.0, random.between(10, 59) / 10.0}, 0, 2, KeyColor::plain};
        if (!level.is_wall(tile_at(prop.at)) && !prop.covers(level.spawn.at)) level.props.push_back(prop);
    }
    // A prop in a sealed pocket can be touched but not seen, which the floor's shape alone cannot prove.
    Level opened = level;
    opened.props.clear();
    for (const Prop& prop : level.props) opened.keys.push_back({centre(tile_at(prop.at))});
    if (verdict_on(opened) == Verdict::won) CHECK(verdict_on(level) == Verdict::won);
}

TEST_CASE("a long solution is handed over in parts that join up", "[solver]") {
    Level level = level_from(room_text());
    for (int i = 0; i < 10; ++i) level.props.push_back({{3 + 0.4 * i, 1.5}, 0, 1000, KeyColor::plain});
    Tape joined;
    std::size_t largest = 0;
    const Solution solution = solve(World(level), [&](const Tape& part) {
        joined.insert(joined.end(), part.begin(), part.end());
        largest = std::max(largest, part.size());
    });
    CHECK(solution.strikes == 10'000);
    CHECK(largest < 3100);
    CHECK(joined == solve(World(level)).tape);
}

TEST_CASE("hundreds of generated levels are furnished, have loops, read back cleanly and are won", "[solver]") {
    const int seed = GENERATE(range(0, 300));
    const int size = kSmallestGenerated + seed % 37;
    CAPTURE(seed, size);
    const Level level = generate_level(seed, size, static_cast<Difficulty>(seed % 3));
    CHECK(level.walls.width() == size);
    CHECK(level.walls.height() == size);
    CHECK(std::min({level.keys.size(), level.props.size(), level.decals.size(), level.lamps.size()}) > 0);
    CHECK(has_loop(level));
    const LevelFile file = read_level_file(write_level_file(level));
    CHECK(file.diagnostics.all().empty());
    CHECK(fingerprint_1(file.level.value()) == fingerprint_1(level));
    CHECK(verdict_on(level) == Verdict::won);
}

TEST_CASE("each door of a generated level is the only way on", "[solver]") {
    const Level level = generate_level(GENERATE(range(0, 10)), 35, Difficulty::hard);
    REQUIRE(level.doors.size() == 3);
    for (const Door& door : level.doors) {
        Level bricked = level;
        bricked.walls[door.tile] = wall_of(0);
        const World world(bricked);
        CHECK_FALSE(find_reach(world, FloorPlan(world.stage)).exit);
    }
}

TEST_CASE("a seed's level is the same on every platform and in every release", "[solver]") {
    CHECK(fingerprint_1(generate_level(1, 21, Difficulty::normal)) == "ce0e7ef3883811da");
    CHECK(fingerprint_1(generate_level(INT64_MAX, 255, Difficulty::hard)) == "254a6e15224438dc");
    CHECK(fingerprint_1(*daily_campaign("2027-01-01").level(0)) == "eba9b25f273887e6");
    CHECK(fingerprint_1(*endless_campaign(7, Difficulty::easy).level(4)) == "771b5c735abb096d");
}

TEST_CASE("endless levels grow with depth, and faster when harder", "[solver]") {
    const auto level = [](Difficulty difficulty, int index) { return endless_campaign(1, difficulty).level(index); };
    CHECK(level(Difficulty::easy, 0)->walls.width() == 9);
    CHECK(level(Difficulty::easy, 5)->walls.width() == 19);
    CHECK(level(Difficulty::hard, 5)->walls.width() == 43);
    CHECK(level(Difficulty::hard, 998)->walls.width() == kLargestGenerated);
    CHECK(level(Difficulty::hard, 5)->keys.size() > level(Difficulty::hard, 0)->keys.size());
    CHECK(level(Difficulty::hard, 5)->keys.size() > level(Difficulty::easy, 5)->keys.size());
    CHECK(level(Difficulty::hard, 5)->doors.size() > level(Difficulty::easy, 5)->doors.size());
}

} // namespace halflight::testing
