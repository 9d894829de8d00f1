#include "halflight/check/level_check.hpp"
#include "halflight/generator/night.hpp"
#include "halflight/solver/reach.hpp"
#include "halflight/world/collision.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace halflight::testing {
namespace {

constexpr std::string_view kNightLegend = R"(
H = { is = "creature", kind = "hunter" }
M = { is = "creature", kind = "moth" }
T = { is = "creature", kind = "statue" }
O = { is = "pit" }
X = { is = "secret" }
o = { is = "prop" }
c = { is = "prop", health = 3, drops = "red" }
R = { is = "door", color = "red" }
A = { is = "gate", wire = "a" }
B = { is = "gate", wire = "b" }
3 = { is = "gate", wire = "a", needs = 3 }
a = { is = "switch", wire = "a" }
b = { is = "switch", wire = "b" }
t = { is = "switch", wire = "a", seconds = 4 }
p = { is = "plate", wire = "a" }
q = { is = "plate", wire = "a", seconds = 3 }
l = { is = "lamp", lit = "torch", wire = "a", radius = 1.5 }
d = { is = "lamp", lit = "torch", wire = "a", radius = 1.5, seconds = 8 }
f = { is = "lamp", kind = "lantern", radius = 1.5 }
)";

std::string night_text(std::string_view map, const std::string& more = "") {
    return map_text(map.substr(map.find('#')), "night = true\n" + more, kNightLegend);
}

Level night_level(std::string_view map, const std::string& more = "") {
    return level_from(night_text(map, more));
}

Level without_throwing(Level level) {
    level.allows_throwing = false;
    return level;
}

/// The solution, with all that it claims checked by playing its tape.
Solution proven(const Level& level, Effort effort = {}) {
    World world(level);
    Solution solution = solve(world, {}, effort);
    int throws = 0;
    for (const Hold hold : solution.tape) {
        play_hold(hold, [&](Input input) {
            if (world.won) FAIL("the tape goes on after the win");
            throws += step(world, input).has(Event::torch_thrown) ? 1 : 0;
        });
    }
    CHECK(world.won == (solution.verdict == Verdict::won));
    CHECK(world.ticks == solution.ticks);
    CHECK(world.caught == solution.caught);
    CHECK(throws == solution.throws);
    return solution;
}

Solution clean_win(const Level& level) {
    Solution solution = proven(level);
    CHECK(solution.verdict == Verdict::won);
    CHECK(solution.caught == 0);
    return solution;
}

std::string findings_in(std::string_view map, const std::string& more = "") {
    return report_text(check_level("", read_level_file(night_text(map, more))), false);
}

constexpr std::string_view kPlateAndGate = R"(
############
#S.....#...#
#...p..A.K.#
#......#..E#
############)";

} // namespace

TEST_CASE("the solver pulls the switches that it needs, in order, and no others", "[solver]") {
    const Level level = night_level(R"(
######b######
#S..A...#...#
#...#...B.KE#
##a##########)");
    CHECK(clean_win(level).strikes == 2);
    CHECK(clean_win(night_level("#a#######\n#S...E#.#\n#.....A.#\n#########")).strikes == 0);
}

TEST_CASE("the solver beats a timer that can be beaten, both ways", "[solver]") {
    clean_win(night_level("##t######t##\n#S.....A..K#\n#E.....#...#\n############"));
    clean_win(night_level("###########\n#S.....A.E#\n#..q...#..#\n###########"));
    CHECK(proven(night_level("#t#####################\n#S..................AE#\n#######################")).verdict ==
          Verdict::gave_up);
}

TEST_CASE("the solver holds a plate down with the torch, and does not pick it up in passing", "[solver]") {
    CHECK(clean_win(night_level(kPlateAndGate)).throws == 1);
    CHECK(proven(without_throwing(night_level(kPlateAndGate))).verdict != Verdict::won);
}

TEST_CASE("the solver throws at a lamp across a pit, which is proven to be the only way", "[solver]") {
    const Level level = night_level("###########\n#S...OOO.l#\n#....OOO..#\n##A########\n#.E########\n###########");
    CHECK(clean_win(level).throws == 1);
    CHECK(proven(without_throwing(level)).verdict == Verdict::unwinnable);
}

TEST_CASE("the solver lights several lamps before the first burns out", "[solver]") {
    const Level level = night_level(R"(
##################
#d......S......d.#
#................#
#.......d........#
###############3##
###############E##
##################)");
    clean_win(level);
    clean_win(without_throwing(level));
}

TEST_CASE("the solver opens a secret wall if it must, and does not count on one as a short cut", "[solver]") {
    clean_win(night_level("#########\n#S..X..E#\n#########"));
    CHECK(clean_win(night_level("#######\n#S.X.E#\n#.###.#\n#.....#\n#######")).ticks > 140);
}

TEST_CASE("the solver breaks crates and opens doors at night", "[solver]") {
    CHECK(clean_win(night_level("###########\n#S.o..#...#\n#..o.cR.oE#\n#.....#...#\n###########")).strikes == 3);
}

TEST_CASE("a gap beside a wall that can be walked by day is proven shut at night", "[solver]") {
    Level level = night_level("#######\n#S.o.E#\n#######");
    CHECK(proven(level).verdict == Verdict::unwinnable);
    level.night = false;
    clean_win(level);
}

TEST_CASE("the solver passes a moth in a blind passage with bait, and is caught without", "[solver]") {
    const Level level = night_level("##############\n#S.......M..E#\n##############");
    CHECK(clean_win(level).throws == 1);
    const Solution empty_handed = proven(without_throwing(level));
    CHECK((empty_handed.verdict == Verdict::gave_up || empty_handed.caught > 0));
}

TEST_CASE("the solver draws a creature out of a passage, and goes round it", "[solver]") {
    std::string map = R"(
###################
#.....#############
#.....#############
#S............?..E#
#.....#############
#.....#############
###################)";
    map[map.find('?')] = GENERATE('M', 'T');
    CAPTURE(map);
    const Solution solution = clean_win(without_throwing(night_level(map)));
    CHECK(solution.dodging > 0);
    CHECK(par_for(solution, night_level(kPlateAndGate)) > solution.ticks * 5 / 4 + solution.dodging);
}

TEST_CASE("the solver crosses a room of statues", "[solver]") {
    clean_win(night_level(R"(
###############
#......T.....K#
#S.......T....#
#.....T.....T.#
#K...........E#
###############)"));
}

TEST_CASE("the solver leads a statue onto a plate, and backs through the gate", "[solver]") {
    clean_win(without_throwing(night_level(R"(
#############
#.......#####
#.T.p..SA..E#
#.......#####
#############)")));
}

TEST_CASE("the solver lights a row of lamps with one throw", "[solver]") {
    CHECK(clean_win(night_level("############\n#S.OOd.d.d.#\n#.##########\n#3##########\n#E##########\n############"))
              .throws == 1);
}

TEST_CASE("the solver goes out of its way to feed the torch before a passage with a hunter", "[solver]") {
    clean_win(night_level(R"(
############################
#S.........................#
##########################.#
##########################.#
#E.H.......................#
########################.###
########################f###
############################)",
                          "[fog]\nburn = 14"));
}

TEST_CASE("the solver wins a level with everything in it", "[solver]") {
    const Level level = night_level(R"(
#########################
#S..f..#......H...#..OOl#
#......#..........#..OO.#
#..c...R....##....B..OO.#
#......#....##..M.#..OO.#
####X###..........#.T####
#K..f..#.f..H.....#....##
############b#######A####
#E.............M.......K#
#...........f...........#
#.......................#
#########################)",
                                    "[fog]\nburn = 40");
    const Solution solution = clean_win(level);
    CHECK(solution.throws > 0);

    Tape joined;
    CHECK(solve(World(level), [&](const Tape& part) {
              joined.insert(joined.end(), part.begin(), part.end());
          }).tape.empty());
    CHECK(joined == solution.tape);
    CHECK(proven(level, {.ticks = solution.ticks / 4}).verdict == Verdict::gave_up);
}

TEST_CASE("on any small night a win replays, and no play gets to what is proven out of reach", "[solver]") {
    int wins = 0;
    int proofs = 0;
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Grid<char> tiles(11, 7, '#');
        constexpr std::string_view kScatter = "....................#####OOoXAAplHMT";
        for (int y = 1; y < 6; ++y) {
            for (int x = 1; x < 10; ++x) tiles.at(x, y) = kScatter[random.between(0, count(kScatter) - 1)];
        }
        tiles.at(1, 1) = 'S';
        tiles.at(9, 5) = 'E';
        tiles[Tile{random.between(2, 8), random.between(1, 5)}] = 'K'; // Braces fix the order of the two draws.
        tiles.at(random.between(1, 9), 0) = 'a';
        std::string map;
        tiles.each_place([&](Tile tile) { map += std::string(tile.x == 0 && tile.y > 0 ? "\n" : "") + tiles[tile]; });
        CAPTURE(seed, map);
        const Level level = night_level(map);
        const Verdict verdict = proven(level, {.ticks = 8000}).verdict;
        wins += verdict == Verdict::won ? 1 : 0;
        proofs += verdict == Verdict::unwinnable ? 1 : 0;

        World world(level);
        const Reach reach = find_reach(world, FloorPlan(world.stage));
        bool has_escaped = false;
        for (const Hold hold : random_tape(random, 150, Button::throw_torch)) {
            play_hold(hold, [&](Input input) { step(world, input); });
            for (int i = 0; i < count(reach.barriers); ++i) {
                has_escaped = has_escaped || (world.stage->barriers[i].openness(world) > 0 && !reach.barriers[i]);
            }
            has_escaped = has_escaped || (world.collected[0] && !reach.keys[0]) || (world.won && !reach.exit);
        }
        CHECK_FALSE(has_escaped);
    }
    CHECK(wins >= 30);
    CHECK(proofs >= 3);
    CHECK(wins + proofs >= 54);
}

TEST_CASE("check names what keeps a night from being won", "[solver]") {
    CHECK_THAT(findings_in("######a#\n#SE.A.K#\n########"),
               has("the key at 6.5,1.5 is unreachable: it is behind the gate at 4,1, whose switch is behind it too"));
    CHECK_THAT(findings_in("#########\n#S.A.E#l#\n#########"),
               has("behind the gate at 3,1, whose lamp is out of reach"));
    CHECK_THAT(findings_in("#######\n#S.O.E#\n#######"),
               has("the exit at 5.5,1.5 is unreachable: a pit is in the way"));
    CHECK_THAT(findings_in("#######b#\n#S.A.B.E#\n######a##"), has("behind gates that cannot be opened"));
}

TEST_CASE("check warns of what is of no use, or unfair", "[solver]") {
    const std::string found = findings_in("#######a#\n#SE#.pl.#\n#########", R"(treasures = [{ x = 4.5, y = 1.5 }]
signs = [{ x = 8, y = 1, text = "Lost" }])");
    CHECK_THAT(found, has("the switch at 7,0 is out of reach"));
    CHECK_THAT(found, has("the plate at 5,1 can never be pressed"));
    CHECK_THAT(found, has("the lamp at 6.5,1.5 can never be lit"));
    CHECK_THAT(found, has("the treasure at 4.5,1.5 is out of reach"));
    CHECK_THAT(found, has("the sign at 8,1 cannot be read"));
    CHECK_THAT(found, has("the wire \"a\" powers no gate or lamp"));
    const auto with_patrol = [](const std::string& kind) {
        return findings_in("##########\n#ES....O.#\n##########",
                           "creatures = [{ x = 8.5, y = 1.5, kind = '" + kind + "', path = [{ x = 6.5, y = 1.5 }] }]");
    };
    CHECK_THAT(with_patrol("hunter"), has("the hunter at 8.5,1.5 cannot get to its stop at 6.5,1.5"));
    CHECK_THAT(with_patrol("moth"), !has("cannot get"));
    CHECK_THAT(findings_in("#######\n#ES.H.#\n#######", "[fog]\ntorch = 0"), has("hunter at 4.5,1.5 sees the spawn"));
    CHECK_THAT(findings_in("#######\n#ES.H.#\n#######"), !has("warning"));
    CHECK_THAT(findings_in(kPlateAndGate), !has("warning"));
}

TEST_CASE("check warns of a gate that can strand the player", "[solver]") {
    CHECK_THAT(findings_in("##t######\n#SE.A.K.#\n#########"),
               has("the gate at 4,1 can shut behind the player, with no way to open it again"));
    CHECK_THAT(findings_in("##t######\n#SK.A.E.#\n#########"), has("with no way back to the key at 2.5,1.5"));
    CHECK_THAT(findings_in("##t###t##\n#SE.A.K.#\n#########"), !has("warning"));
    CHECK_THAT(findings_in("##a######\n#SE.A.K.#\n#########"), !has("warning"));
}

TEST_CASE("a torch thrown over a pit comes back by day too", "[solver]") {
    Level level = night_level("#########\n#S.OO..l#\n#.#######\n#..OO..l#\n#.#######\n#l.3E####\n#########");
    level.night = false;
    CHECK(clean_win(level).throws == 2);
}

TEST_CASE("nobody is sent back to where a gate may have shut", "[solver]") {
    Game game = game_in({night_level("#######\n#SlA.E#\n#######")});
    play(game, "hold up 70", [&] {
        if (game.world.checkpoint) REQUIRE(game.world.checkpoint->at.x < 3 - kWallMargin);
    });
    CHECK(game.world.player.at.x > 3.4);
    CHECK(game.world.checkpoint.has_value());
}

TEST_CASE("nobody is sent back to a lamp that goes out", "[solver]") {
    Game game = game_in({night_level("#########\n#Sl..d.E#\n#########")});
    play(game, "hold up 90");
    CHECK(game.world.player.at.x > 5.5);
    CHECK(game.world.checkpoint.value_or(game.world.player).at.x < 3.5);
}

TEST_CASE("a torch in a pit is counted back by the shorter wait", "[solver]") {
    Game game = game_in({night_level("######\n#S..O#\n#E####\n######")});
    game.world.player.angle = 0;
    play(game, "tap x\nwait 40");
    const Ticks wait = torch_wait(game.world);
    CHECK(wait < kTicksPerSecond);
    play(game, "wait " + std::to_string(wait - 1));
    CHECK(game.world.torch.state == TorchState::landed);
    play(game, "wait 2");
    CHECK(game.world.torch.state == TorchState::held);
}

TEST_CASE("nightfall takes the solver twelve minutes, uncaught, and needs the torch thrown", "[solver]") {
    const CampaignRef nightfall = Catalog().choose({{"nightfall"}}).campaign;
    Ticks ticks = 0;
    int closed_without_throws = 0;
    for (const auto& [id, level, earlier] : nightfall->levels) {
        INFO(id);
        const Solution solution = clean_win(*level);
        ticks += solution.ticks;
        if (solution.throws == 0) continue;
        closed_without_throws += solve(World(without_throwing(*level))).verdict == Verdict::unwinnable ? 1 : 0;
    }
    CHECK(nightfall->size() >= 10);
    CHECK(ticks >= 12 * 60 * kTicksPerSecond);
    CHECK(closed_without_throws >= 3);
}

TEST_CASE("the solver wins a large generated night", "[solver]") {
    CHECK(proven(generate_night_level(GENERATE(1, 2), GENERATE(82, 130))).verdict == Verdict::won);
}

TEST_CASE("the solver keeps to one long walk in a large night where lamps run low", "[solver]") {
    CHECK(proven(with_stakes(generate_night_level(6, 255), kTonightDepth)).verdict == Verdict::won);
}

TEST_CASE("the solver throws at the corner of a plate whose middle is hidden", "[solver]") {
    CHECK(clean_win(night_level("#######\n#KO.OE#\n#..SAp#\n#######")).throws == 1);
}

TEST_CASE("check draws a night's things, and tells how the solver fared", "[solver]") {
    const CheckReport report = check_level("", read_level_file(night_text(kPlateAndGate)));
    CHECK_THAT(report_text(report, true), has("_ plate") && has("with 1 throw;"));
    CHECK_THAT(report_json({report}, false), has("\"solver_throws\": 1") && has("\"solver_caught\": 0"));
    CHECK_THAT(check_level("", read_level_file(night_text("##a##########\n#SE#OXApHMT.#\n#############"))).drawing,
               has("####/ ##") && has("##::~~HH_ h m s   ##"));
}

} // namespace halflight::testing
