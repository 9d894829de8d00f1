#include "halflight/base/random.hpp"
#include "halflight/base/text.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/host/broadcast.hpp"
#include "halflight/host/lobby.hpp"
#include "halflight/host/shows.hpp"
#include "support/player.hpp"

#include <csignal>

namespace halflight::testing {
namespace {

/// A host with one level of its own, as sshd would start it.
struct SmallHost {
    SmallHost() {
        std::filesystem::create_directories(folder / "state");
        folder.write("levels/hall.toml", hallway_text());
    }

    Arguments command() const {
        return game_with({"host", "--state", folder / "state", "--levels", folder / "levels"});
    }

    Terminal connect(const std::string& key, const std::string& words, WindowSize size = {}) const {
        const std::string auth = key.empty() ? "" : folder.write(key + ".auth", "publickey ssh-ed25519 " + key + "\n");
        return {command(), {size, {{"SSH_ORIGINAL_COMMAND", words}, {"SSH_USER_AUTH", auth}}}};
    }

    Outcome ask(const std::string& words) const { return run({command(), {{"SSH_ORIGINAL_COMMAND", words}}, {}}); }

    TempFolder folder;
};

bool wait_until_gone(Terminal& terminal, std::string_view text) {
    return terminal.wait_until([&] { return terminal.screen.text().find(text) == std::string::npos; });
}

} // namespace

TEST_CASE("a watcher's world is the player's, whenever they join", "[watching]") {
    const TempFolder folder;
    Catalog catalog;
    Game game = game_with_settings({{"level", GENERATE("courtyard", "tonight")}, {"date", "2027-01-01"}});
    const Game viewer = game_with_settings({});
    Broadcast broadcast(folder.path(), [] { return "ace"; });
    broadcast.on_wake(game, 0);
    const Ticks joins_at = GENERATE(0, 700);
    std::unique_ptr<Show> show;
    constexpr std::array kButtons{Button::up,    Button::up,          Button::left,
                                  Button::right, Button::throw_torch, Button::confirm};
    // Long enough for a second take, with a restart on the way.
    for (Ticks now = 0; now < 4500; ++now) {
        if (now == joins_at) show = show_player(viewer, catalog, folder.path(), player_to_watch(folder.path(), "ACE"));
        Input input{{kButtons.at(static_cast<std::size_t>(noise(7, now / 20) * count(kButtons)))}, now % 20 == 0};
        if (now == 300) input.decision = {Decision::Kind::restart};
        broadcast.after_tick(game, input, tick(game, input));
        broadcast.on_wake(game, static_cast<double>(now) / kTicksPerSecond);
        if (show) show->tick();
    }
    for (int i = 0; i < 30; ++i) show->tick();
    REQUIRE_FALSE(show->is_over());
    REQUIRE(game.world.ticks > 3600);
    CHECK(static_cast<const WorldState&>(show->game().world) == static_cast<const WorldState&>(game.world));
    CHECK(live_players(folder.path()).at(0).ticks == game.world.ticks);

    game.preferences.watchers = 1;
    broadcast.on_wake(game, 100);
    for (int i = 0; i < 3; ++i) show->tick();
    CHECK(show->caption() == "ace does not wish to be watched");
    CHECK(broadcast.status().empty());
    CHECK(std::filesystem::file_size(folder / "live/0.feed") == sizeof(FeedHeader));
}

TEST_CASE("looking at a feed neither frees it nor counts as watching, and each watcher counts", "[watching]") {
    const TempFolder folder;
    const Game game = game_with_settings({});
    std::optional<FeedWriter> ace(folder.path());
    ace->describe("ace", game);
    REQUIRE(live_players(folder.path()).size() == 1);
    FeedWriter bee(folder.path());
    bee.describe("bee", game);
    CHECK(live_players(folder.path()).size() == 2);
    CHECK_FALSE(ace->is_watched());

    std::optional<FeedReader> first(std::in_place, folder.path(), ace->visit());
    std::optional<FeedReader> second(std::in_place, folder.path(), ace->visit());
    first.reset();
    CHECK(ace->is_watched());
    CHECK_FALSE(bee.is_watched());
    second.reset();
    CHECK_FALSE(ace->is_watched());

    ace.reset();
    const FeedWriter next(folder.path());
    CHECK_FALSE(std::filesystem::exists(folder / "live/2.feed"));
}

TEST_CASE("a race sets the game aside, saves none of itself, and gives the game back", "[watching]") {
    Game game = game_with_settings({{"level", "maze"}});
    play(game, "hold up 20\ntap menu");
    const Profile before = profile_now(game);
    const auto hall = std::make_shared<const Campaign>(daily_campaign("2027-01-01"));
    begin_race(game, {hall, 0}, {{{Button::left}, 600}});
    play(game, "wait 20\nhold right 30");
    REQUIRE(ghost_pose(game));
    CHECK(ghost_pose(game)->angle != game.world.player.angle);
    CHECK(profile_now(game) == before);
    decide(game, {Decision::Kind::restart});
    play(game, "wait 40");
    CHECK(ghost_pose(game));
    decide(game, {Decision::Kind::title});
    CHECK(game.screen() == Screen::menu);
    CHECK(game.world.level().name == "THE MAZE");
    CHECK(profile_now(game) == before);
}

TEST_CASE("a win shows its rank, and others find it on the title, watch it and race it", "[watching]") {
    const SmallHost host;
    host.folder.write("state/motd", "\xEF\xBB\xBF  Welcome\x1b[2J in\r\n\r\ntwo\r\nthree\r\nfour\r\n");
    Terminal first = host.connect("AAAA", "--level hall --name first");
    REQUIRE(walk_until(first, "ALL LEVELS COMPLETE!"));
    CHECK(first.wait_for("Rank 1 of 1"));

    Terminal second = host.connect("BBBB", "--name second");
    CHECK(second.wait_for("by first"));
    CHECK_THAT(second.screen.text(), has(" Welcome?[2J in") && has("three") && !has("four"));

    Terminal racer = host.connect("CCCC", "--level hall --name racer");
    REQUIRE(racer.wait_for("0:0"));
    racer.type("mx");
    REQUIRE(racer.wait_for("watch or race"));
    racer.type("\r");
    REQUIRE(racer.wait_for("race its ghost"));
    racer.type("\r");
    REQUIRE(racer.wait_for("Watching first's record"));
    CHECK(racer.wait_for("find the exit!"));
    REQUIRE(racer.wait_for("race its ghost"));
    CHECK_THAT(host.ask("scores").out, !has("racer"));
    racer.type("x");
    REQUIRE(wait_until_gone(racer, "race its ghost"));
    REQUIRE(walk_until(racer, "race its ghost"));
    CHECK(racer.wait_for("of 2"));
    racer.type("m");
    CHECK(racer.wait_for("PAUSED"));
}

TEST_CASE("the watcher of a player who is not yet in a level is told only how to leave", "[watching]") {
    const SmallHost host;
    Terminal ace = host.connect("AAAA", "--name ace");
    REQUIRE(ace.wait_until([&] { return host.ask("who").out.starts_with("ace "); }));
    Terminal watcher = host.connect("", "watch ace --ascii");
    REQUIRE(watcher.wait_for("M leaves"));
    CHECK(trim(watcher.screen.text()) == "Watching ace, who is in the menus. M leaves");
    ace.type("z");
    CHECK(watcher.wait_for("THE CORRIDOR"));
}

TEST_CASE("an idle player learns that their watcher was killed", "[watching]") {
    const SmallHost host;
    Terminal ace = host.connect("AAAA", "--name ace");
    REQUIRE(ace.wait_until([&] { return host.ask("who").out.starts_with("ace "); }));
    Terminal watcher = host.connect("", "watch ace");
    REQUIRE(ace.wait_for("You are being watched"));
    REQUIRE(ace.wait_for_quiet());
    watcher.child->signal(SIGKILL);
    CHECK(wait_until_gone(ace, "being watched"));
}

TEST_CASE("players are listed and watched, know of it, and can refuse", "[watching]") {
    const SmallHost host;
    CHECK(host.ask("who").out == "Nobody is playing just now.\n");
    CHECK_THAT(host.ask("watch ace").err, has("is not playing"));
    Terminal ace = host.connect("AAAA", "--level maze --name ace");
    REQUIRE(ace.wait_until([&] { return host.ask("who").out.starts_with("ace "); }));
    CHECK_THAT(host.ask("who").out, has("THE MAZE") && has("0:") && !has("/") && !has("SHA256"));

    SECTION("from the title") {
        Terminal guest = host.connect("", "", {100, 30});
        REQUIRE(guest.wait_for("1 on"));
        guest.type("\x1b[A\x1b[A\r");
        REQUIRE(guest.wait_for("WHO IS PLAYING"));
        guest.type("\r");
        REQUIRE(guest.wait_for("Watching ace"));
        CHECK(ace.wait_for("You are being watched"));
        guest.type("m");
        CHECK(guest.wait_for("WHO IS PLAYING"));
        CHECK(wait_until_gone(ace, "being watched"));
    }
    SECTION("until the player is killed") {
        Terminal watcher = host.connect("AAAA", "watch ace --colors 16");
        REQUIRE(watcher.wait_for("THE MAZE"));
        ace.child->signal(SIGKILL);
        CHECK(watcher.wait_for_exit() == 0);
        CHECK_THAT(watcher.screen.text(), has("ace has left."));
        CHECK(host.ask("who").out == "Nobody is playing just now.\n");
    }
    SECTION("until the player refuses, which is remembered") {
        Terminal watcher = host.connect("", "watch ace");
        REQUIRE(ace.wait_for("You are being watched"));
        ace.type("m");
        REQUIRE(ace.wait_for("PAUSED"));
        ace.type("\x1b[B\x1b[B\r\x1b[A\x1b[A");
        REQUIRE(ace.wait_for("may watch you"));
        CHECK(watcher.wait_for("who is in the menus"));
        ace.type("\r");
        CHECK(watcher.wait_for("ace does not wish to be watched."));
        ace.type("q");
        REQUIRE(ace.wait_for_exit() == 0);
        Terminal again = host.connect("AAAA", "");
        REQUIRE(again.wait_until([&] { return host.ask("who").out.starts_with("ace "); }));
        CHECK_THAT(host.ask("watch ace").err, has("does not wish"));
    }
}

} // namespace halflight::testing
