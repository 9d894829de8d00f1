#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/host/database.hpp"
#include "halflight/solver/solver.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

const std::string kReleasedBones = "2-c057188a89eb3716";

} // namespace

TEST_CASE("a saved game goes on in its own edition, and a restart takes the newest", "[game]") {
    const Profile profile = read_save_file(contents(source_path("tests/fixtures/save-2-bones.json")));
    Game game = game_with_settings({}, {.profile = profile});
    play(game, "tap continue\nwait 32");
    CHECK(game.screen() == Screen::playing);
    CHECK(game.level_fingerprint == kReleasedBones);
    CHECK(static_cast<const WorldState&>(game.world) == profile.games.at(0).world);
    play(game, "choose restart\nwait 32");
    CHECK(game.level_fingerprint == fingerprint(*game.campaign->level(game.playthrough.index)));
    CHECK(game.level_fingerprint != kReleasedBones);
}

TEST_CASE("a fingerprint line picks its edition, and otherwise --edition does", "[game]") {
    CHECK(run_game({"run", source_path("tests/fixtures/recording-2-bones.script")}).status == 0);
    CHECK(game_with_settings({{"level", "bones"}, {"edition", "1"}}).level_fingerprint == kReleasedBones);
    // Once play has begun it is too late.
    const std::string late = "set level bones\nchoose resume\nwait 1\nfingerprint " + kReleasedBones;
    CHECK(run_game({"run", "-"}, late).status == 2);
    CHECK(run_game({"run", "-"}, "set edition 1\n" + late).status == 0);
}

TEST_CASE("stars and locks carry over from one edition to the next", "[game]") {
    Game old = game_with_settings({{"level", "bones"}, {"edition", "1"}});
    play(old, "choose resume");
    win_level(old);
    const Game game = game_with_settings({{"level", "bones"}}, {.profile = profile_now(old)});
    CHECK(game.profile.progress.at("bones").stars == 3);
    CHECK(is_unlocked(game.profile.progress, *game.campaign, game.playthrough.index + 1));
}

TEST_CASE("the board of an earlier edition is still read, verified and edited", "[game]") {
    const TempFolder state;
    const LevelRef bones = game_with_settings({{"level", "bones"}, {"edition", "1"}}).level;
    const Solution win = solve(World(*bones));
    HostDatabase database(state.path(), HostDatabase::Access::write);
    database.offer({{"bones", bones}});
    database.submit({"id", "ace"}, {"bones", kReleasedBones, win.ticks,
                                    attempt_script({{"level", "bones"}}, kReleasedBones, win.tape)});
    const auto scores = [&](const std::string& words) {
        return run_shell("halflight scores --state . " + words, state.path());
    };
    CHECK_THAT(scores("bones").out, has("No scores yet") && has("add --edition 1"));
    CHECK_THAT(scores("maze").out, !has("--edition"));
    CHECK_THAT(scores("bones --edition 1").out, has("ace"));
    CHECK_THAT(run_shell("SSH_ORIGINAL_COMMAND='scores --edition 1 bones' halflight host --state .", state.path()).out,
               has("ace"));
    CHECK(scores("bones 1 --edition 1 | halflight run -").status == 0);
    CHECK(scores("bones 1 --delete").status == 2);
    CHECK(scores("bones 1 --edition 1 --delete").status == 0);
    CHECK_THAT(scores("bones --edition 1").out, has("No scores yet"));
}

} // namespace halflight::testing
