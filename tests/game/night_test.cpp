#include "halflight/app/live/calendar.hpp"
#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/game/par.hpp"
#include "halflight/game/streak.hpp"
#include "halflight/generator/night.hpp"
#include "halflight/solver/solver.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"
#include "support/simulated_tty.hpp"

#include <sstream>

namespace halflight::testing {
namespace {

const std::string kStory =
    "intro = \"It was a dark night, and the lamps were out.\"\noutro = \"Dawn came.\"\nnight = true";
const std::string kHunter = "par = 9\ncreatures = [{ x = 9.5, y = 2.5 }]\n[fog]\ntorch = 0";

Level short_hall(const std::string& more) {
    return level_from(map_text("###########\n#S.K.E....#\n#.........#\n###########", more));
}

std::string window_text(const Game& game, WindowSize size = {}) {
    const Cells cells = compose(*frame_of(game), {}, size, {});
    std::string text;
    cells.each_place([&](CellPlace at) { append_utf8(text, cells[at].glyph); });
    return text;
}

Profile through_file(const Game& game) {
    return read_save_file(write_save_file(profile_now(game)));
}

/// Plays the script, and gives its recording without the header.
std::string recorded(Game& game, const std::string& script) {
    Recording recording({}, game, std::identity());
    recording.take_text();
    for (const Hold hold : read_tape(script)) {
        play_hold(hold, [&](Input input) { recording.add(game, input, tick(game, input)); });
    }
    settle_par(game);
    recording.finish(game);
    return recording.take_text();
}

} // namespace

TEST_CASE("an intro stops the clock until any button, and does not come again", "[game]") {
    Game game = game_in({short_hall(kStory)});
    play(game, "wait 100");
    CHECK(game.world.ticks == 0);
    CHECK(shows_text(game, "dark night, and the lamps were out"));
    CHECK_THAT(window_text(game), has("It was a dark night, and the lamps were out."));
    CHECK_THAT(window_text(game, {28, 14}), has("out."));
    play(game, "tap " + GENERATE(as<std::string>(), "z", "x", "up", "enter", "menu") + "\nhold up 5");
    CHECK(game.world.ticks == 5);

    Game continued = game_in({short_hall(kStory)}, {.start_level = 0, .profile = through_file(game)});
    play(continued, "tap continue\nwait 32");
    CHECK(continued.screen() == Screen::playing);
    CHECK(continued.world.player == game.world.player);
    play(game, "choose restart\nwait 32");
    CHECK(game.screen() == Screen::playing);
}

TEST_CASE("a level's end shows its figures, outlasts a repeating key, and leads to the next intro", "[game]") {
    Game game = game_in({short_hall(kStory), short_hall(kStory)});
    Game replayed = game;
    std::string script = "tap z\nhold up 80\n";
    for (int i = 0; i < 60; ++i) script += "hold up 2\n";
    play(replayed, recorded(game, script + "wait 40"));
    REQUIRE(game.screen() == Screen::outro);
    CHECK_THAT(window_text(game), has("Time 0:01.1") && has("Par 0:0") && has("Stars 3/3") && has("Secrets 0/0") &&
                                      has("Treasure 0/0") && has("Caught 0") && has("Dawn came.") && !has("E N D"));
    play(replayed, recorded(game, "tap up\nwait 32"));
    CHECK(game.screen() == Screen::outro);
    play(replayed, recorded(game, "tap enter\nwait 32\ntap x\nhold up 120"));
    CHECK(shows_text(game, "THE END"));
    CHECK(replayed.screen() == Screen::outro);
    CHECK(replayed.playthrough == game.playthrough);
    CHECK(profile_now(game).games.empty());
    play(game, "tap z\nwait 32");
    CHECK(game.screen() == Screen::victory);
}

TEST_CASE("difficulty scales creatures, and without them it is still night", "[game]") {
    const auto [name, pace] = GENERATE(table<std::string, double>({{"easy", 0.8}, {"normal", 1}, {"hard", 1.2}}));
    Game game =
        game_in({short_hall(kHunter)}, {.start_level = 0, .overrides = make_setup({{"difficulty", name}}).overrides});
    play(game, "wait 80");
    const Vec2 from = game.world.creature_at.at(0);
    play(game, "wait 1");
    CHECK(distance(from, game.world.creature_at[0]) == Approx(0.031 * pace));
    const Level off =
        with_overrides(short_hall(kHunter), make_setup({{"no-creatures"}, {"difficulty", name}}).overrides);
    CHECK(off.creatures.empty());
    CHECK(off.is_night());
}

TEST_CASE("a remembered or changed difficulty is recorded and saved, and is unranked", "[game]") {
    Game game = game_in({short_hall(kHunter)}, {.start_level = 0, .is_live = true});
    game.preferences.difficulty = static_cast<int>(Danger::hard);
    Game replayed = game_in({short_hall(kHunter)});
    play(replayed, recorded(game, "hold left 100"));
    CHECK(danger_in_level(game) == Danger::hard);
    CHECK(game.playthrough.tape);
    play(replayed,
         recorded(game, "tap menu\ntap down\ntap down\ntap z\ntap up\ntap up\ntap up\ntap up\ntap up\ntap right\n"
                        "tap menu\ntap menu\nwait 20"));
    CHECK(game.world.level().pace == 0.8);
    CHECK_FALSE(game.playthrough.tape);
    CHECK(static_cast<const WorldState&>(replayed.world) == game.world);

    Game continued = game_in({short_hall(kHunter)}, {.profile = through_file(game)});
    play(continued, "tap continue\nwait 32\nwait 30");
    play(game, "wait 30");
    CHECK(static_cast<const WorldState&>(continued.world) == game.world);
}

TEST_CASE("creatures stop when the picture stops for an idle player, and go on at a key", "[game]") {
    Game game = game_in({short_hall(kHunter)});
    SimulatedTty tty;
    Ticks paused_at = 0;
    tty.at(59, [&] { paused_at = game.world.ticks; });
    tty.type(60, "w");
    tty.play(game, 61, {.animate_for = 3});
    CHECK(paused_at == Approx(2.5 * kTicksPerSecond).margin(2));
    CHECK(game.world.ticks == Approx(paused_at + kTicksPerSecond).margin(2));
}

TEST_CASE("--torch and --no-lamps change the rules of a night, but not in a script of format 2", "[game]") {
    const std::string steps = "set level wick\nset torch 0\nset no-lamps\nchoose resume\nwait 1\n";
    CHECK(run_game({"run", "-"}, steps + "expect torch_strength == 0\nexpect lamps_lit == 0").status == 0);
    CHECK(run_game({"run", "-"}, "format 2\n" + steps + "expect torch_strength > 0\nexpect lamps_lit > 0").status == 0);
}

TEST_CASE("a night is still won with its lamps put out, and a game goes on with or without them", "[game]") {
    const Level level = short_hall("night = true\nlamps = [{ x = 2.5, y = 1.5, kind = 'cresset' }]\n[fog]\nburn = 9");
    const bool no_lamps = GENERATE(false, true);
    Game game = game_in({level}, {.start_level = 0, .overrides = {.no_lamps = no_lamps}});
    CHECK((steady_radius(game.world, 0) == 0) == no_lamps);
    CHECK(is_as_made(game) == !no_lamps);
    play(game, "hold up 20");
    CHECK(fuel_left(game.world) == 1);
    Game next = game_in({level}, {.overrides = {.no_lamps = !no_lamps}, .profile = through_file(game)});
    play(next, "tap continue\nwait 32");
    CHECK(next.world.player == game.world.player);
}

TEST_CASE("the title offers nightfall first", "[game]") {
    Game game = game_with_settings({});
    Game by_enter = game;
    play(by_enter, "tap enter\nwait 32");
    CHECK(by_enter.campaign->id == "nightfall");
    play(game, "tap menu\ntap left\ntap z\nwait 32");
    CHECK(game.campaign->id == "tonight");
    CHECK(Catalog().find_level("12").value().campaign->id == "descent");
}

TEST_CASE("generated night levels have everything, read back whole, and are won within par", "[game]") {
    const int seed = GENERATE(range(1, 13));
    CAPTURE(seed);
    const Level level = generate_night_level(seed, 19 + seed % 5 * 3);
    CHECK_FALSE((level.creatures.empty() || level.secrets.empty() || level.treasures.empty() || level.gates.empty()));
    const LevelFile file = read_level_file(write_level_file(level));
    CHECK(file.diagnostics.all().empty());
    CHECK(fingerprint(file.level.value()) == fingerprint(level));
    const Solution solution = solve(World(level));
    CHECK(solution.verdict == Verdict::won);
    CHECK(solution.ticks < level.par);
}

TEST_CASE("a seed and a date always give the same night", "[game]") {
    CHECK(fingerprint(*abyss_campaign(7).level(5, 1)) == "2-8bf178ceec1c52d7");
    CHECK(fingerprint(*tonight_campaign("2027-03-01").level(0, 1)) == "2-edb6eb8696cb2d2b");
    CHECK(fingerprint(*tonight_campaign("2027-03-01").level(0)) == "2-1b5343f291dce239");
}

TEST_CASE("solve gets past the pages", "[game]") {
    const Outcome solved = run_game({"solve", "--level", "abyss", "--depth", "2", "--difficulty", "hard"});
    CHECK(
        run_game({"run", "-", "--level", "abyss", "--difficulty", "hard"}, solved.out + "expect level == \"ABYSS 3\"\n")
            .status == 0);
}

TEST_CASE("a streak counts days in a row, and is in the line to share", "[game]") {
    const std::string series = GENERATE("daily", "tonight");
    Profile profile;
    for (const char* day : {"-2028-02-26", "-2028-02-28", "-2028-02-29"}) profile.progress[series + day] = {60, 3};
    CHECK(streak_on(profile.progress, series, "2028-03-01") == 2);
    CHECK(streak_on(profile.progress, series, "2028-03-02") == 0);
    Game game = game_with_settings({{"level", series}, {"date", "2028-03-01"}}, {.profile = profile});
    win_level(game);
    CHECK_THAT(game.to_share, has("Halflight " + series + " 2028-03-01 **") && has("streak 3"));
    CHECK_THAT(window_text(game), has(game.to_share));
}

TEST_CASE("at midnight the new day's levels are offered, a game in the old day's goes on, and all of it replays",
          "[game]") {
    using namespace std::chrono;
    const Assignments settings{{"level", "tonight"}, {"date", "2027-01-31"}};
    Game game = game_with_settings(settings, {.is_live = true});
    Recording recording(settings, game, std::identity());
    SimulatedTty tty;
    struct Recorder final : SessionHook {
        explicit Recorder(Recording& kept) : recording(kept) {}
        void after_tick(const Game& now, Input input, Events events) override { recording.add(now, input, events); }
        Recording& recording;
    } recorder(recording);
    system_clock::time_point wall = sys_days(2027y / January / 31) + 23h + 59min + 30s;
    Calendar calendar([&] { return wall; });
    tty.type(1, "d");
    tty.type(2, "m");
    for (int second = 1; second < 40; ++second) tty.at(second, [&] { wall += 1s; });
    tty.play(game, 40, {}, {&recorder, &calendar});
    CHECK(date_on_offer(*game.library) == "2027-02-01");
    CHECK(game.level->name == "NIGHT OF 2027-01-31");

    for (const char* step : {"choose title", "tap z", "wait 32", "choose title", "tap continue", "wait 32"}) {
        std::stringbuf text(step);
        const Step next = ScriptReader(text, "").next().value();
        const auto one_tick = [&](Input input) { recording.add(game, input, tick(game, input)); };
        if (const auto* choice = std::get_if<Choose>(&next)) one_tick(input_for(*choice, game));
        if (const auto* hold = std::get_if<Hold>(&next)) play_hold(*hold, one_tick);
    }
    CHECK(game.level->name == "NIGHT OF 2027-01-31");
    recording.finish(game);
    std::string script = recording.take_text();
    script.insert(script.rfind("choose title"), "expect level == NIGHT OF 2027-02-01\n");
    const Outcome replayed = run_game({"run", "-"}, script);
    CHECK(replayed.err.empty());
    CHECK(replayed.status == 0);
}

TEST_CASE("the best run comes back as a ghost that touches nothing", "[game]") {
    const Level hall = short_hall("");
    const auto after = [&](const Profile& profile, const std::string& script, bool is_live = true) {
        Game game = game_in({hall}, {.start_level = 0, .profile = profile, .is_live = is_live});
        play(game, script);
        return game;
    };
    const Profile first = through_file(after({}, "wait 10\nhold up 120"));
    const Profile profile = through_file(after(first, "wait 30\nhold up 120"));
    CHECK(profile.runs == first.runs);
    CHECK(length_of(after(profile, "hold up 120").profile.runs.at(0).tape) == length_of(first.runs.at(0).tape) - 10);

    Game raced = after(profile, "wait 60");
    const Game scripted = after(profile, "wait 60", false);
    CHECK(ghost_pose(raced).value().at.x == Approx(1.5 + 50 * kMoveSpeed));
    CHECK(static_cast<const WorldState&>(raced.world) == scripted.world);
    CHECK(pixels_of(raced) != pixels_of(scripted));
    raced.preferences.ghost = 1;
    CHECK(pixels_of(raced) == pixels_of(scripted));
    CHECK_FALSE(ghost_pose(after(profile, "wait 200")));
    CHECK_FALSE(game_in({short_hall(kHunter)}, {.start_level = 0, .profile = profile, .is_live = true}).ghost);
}

TEST_CASE("best runs are bounded, and merge", "[game]") {
    Profile profile;
    for (int i = 0; i < 50; ++i) profile.keep_run({std::to_string(i), Danger::normal, {{{}, 5}}});
    CHECK(count(profile.runs) == kMostBestRuns);
    CHECK(profile.runs.back().fingerprint == "10");
    Profile other;
    other.keep_run({"long", Danger::normal, Tape(kMostBestHolds - 2, Hold{{}, 1})});
    CHECK(merge(profile, {}, other).runs.size() == 3);
}

} // namespace halflight::testing
