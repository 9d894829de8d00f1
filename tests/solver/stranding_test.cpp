#include "halflight/app/script/script_player.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/base/random.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/generator/night.hpp"
#include "halflight/solver/reach.hpp"
#include "halflight/solver/walk.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

/// Being caught does not count as a way back, since no player would think of it.
bool can_still_win(const World& world, const FloorPlan& plan) {
    return find_reach(world, plan, {.is_never_caught = true}).is_everything();
}

void play_on(World& world, const Tape& tape) {
    for (const Hold hold : tape) play_hold(hold, [&](Input input) { step(world, input); });
}

/// Random buttons alone seldom leave a room, so this also walks somewhere near, or to a lever, and strikes.
void wander(World& world, Random& random) {
    const Tile offset{random.between(-7, 7), random.between(-7, 7)};
    Tile goal = tile_at(world.player.at) + offset;
    Vec2 mark = centre(goal);
    if (!world.level().switches.empty() && random.percent(40)) {
        const Tile lever = random.pick(world.level().switches).tile;
        mark = centre(lever);
        goal = lever + random.pick(kNeighbours);
    }
    play_on(world, find_walk(world, centre(goal), 600).tape);
    for (int tick = 0; tick < 70; ++tick) {
        if (const auto turn = turn_towards(world.player, mark)) step(world, {{*turn}, true});
    }
    step(world, {{Button::strike}, true});
    play_on(world, random_tape(random, 8, Button::throw_torch));
}

std::string traps_in(std::string_view map) {
    constexpr std::string_view kLegend = R"(
A = { is = "gate", wire = "a" }
t = { is = "switch", wire = "a", seconds = 4 }
B = { is = "gate", wire = "b" }
b = { is = "switch", wire = "b" }
l = { is = "lamp", lit = "torch", wire = "b", radius = 1.5 }
r = { is = "key", color = "red" }
R = { is = "door", color = "red" }
)";
    return report_text(check_level("", read_level_file(map_text(map, "throwing = false", kLegend))), false);
}

} // namespace

TEST_CASE("after random play in a shipped or generated night, what it takes to win is still in reach", "[solver]") {
    const int seed = GENERATE(range(0, 24));
    CAPTURE(seed);
    const CampaignRef nightfall = Catalog().choose({{"nightfall"}}).campaign;
    World on_the_way(seed < nightfall->size() ? *nightfall->level(seed) : generate_night_level(seed, 7 + seed));
    const FloorPlan plan(on_the_way.stage);
    Random random(seed);
    // It sets out from places all along the solver's way, so that the last rooms are played too.
    const Tape way = solve(on_the_way).tape;
    REQUIRE_FALSE(way.empty());
    for (int hold = 0; hold < count(way); ++hold) {
        World world = on_the_way;
        for (int walk = 0; walk < 4 && hold % (count(way) / 6) == 0; ++walk) {
            wander(world, random);
            CAPTURE(hold, walk, world.player.at.x, world.player.at.y);
            REQUIRE(can_still_win(world, plan));
        }
        play_on(on_the_way, {way[hold]});
    }
}

TEST_CASE("the play that strands a player in edition 1 of bones finds no lever in the newest", "[solver]") {
    const std::string edition = GENERATE("1", "2");
    ScriptSource source(source_path("tests/cases/bones-softlock.script"));
    ScriptReader reader = source.read();
    Game game = game_with_settings({{"level", "bones"}, {"edition", edition}});
    ScriptPlayer player(reader, game, {});
    while (const auto input = player.next()) tick(game, *input);
    CHECK(Switches::is_on(game.world, 0) == (edition == "1"));
    CHECK(can_still_win(game.world, FloorPlan(game.world.stage)) == (edition == "2"));
}

TEST_CASE("check finds a gate that shuts on whatever could have been left behind", "[solver]") {
    const auto report_on = [](const std::string& file) {
        return report_text(check_level("", read_level_file(contents(source_path(file)))), false);
    };
    CHECK_THAT(report_on("tests/cases/coloured-key-trap.toml"), has("no way back to the key at 1.5,1.5"));
    CHECK_THAT(report_on("levels/edition-1/bones.toml"),
               has("the gate at 10,25 can shut behind the player, with no way back to the key at 26.5,19.5") &&
                   has("with creatures off the level cannot be won"));
    CHECK_THAT(traps_in("#b#t######\n#S..A.B.E#\n##########"), has("the gate at 4,1 can shut behind the player"));
    CHECK_THAT(traps_in("#####t######\n#l..S.A.B.E#\n############"), has("the gate at 6,1 can shut behind"));
    // These are needed to get to the gate, so they cannot be left.
    CHECK_THAT(traps_in("#####t####\n#SrR..A.E#\n##########"), !has("warning"));
    CHECK_THAT(traps_in("#b###t####\n#S.B..A.E#\n##########"), !has("warning"));
}

TEST_CASE("with creatures off, the hint of bones sends nobody looking for a statue", "[solver]") {
    CHECK_THAT(game_with_settings({{"level", "bones"}, {"no-creatures"}}).world.level().hint, has("stand open"));
    CHECK_THAT(game_with_settings({{"level", "bones"}}).world.level().hint, has("a statue"));
}

TEST_CASE("every built-in level is won at every setting that the options offer", "[solver]") {
    const Danger danger = GENERATE(Danger::normal, Danger::easy, Danger::hard, Danger::off);
    const Catalog catalog;
    for (const CampaignRef& campaign : catalog.campaigns()) {
        for (const auto& [id, level, earlier] : campaign->levels) {
            CAPTURE(id, danger);
            if (danger != Danger::normal && level->creatures.empty()) continue;
            CHECK(solve(World(with_overrides(*level, {.danger = danger}))).verdict == Verdict::won);
        }
    }
}

} // namespace halflight::testing
