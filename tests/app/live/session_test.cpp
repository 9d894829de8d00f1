#include "halflight/app/live/autosaver.hpp"
#include "support/nights.hpp"
#include "support/picture_error.hpp"
#include "support/player.hpp"
#include "support/simulated_tty.hpp"

namespace halflight::testing {

namespace {

Game foggy_courtyard() {
    return game_with_settings({{"level", "courtyard"}, {"fog", "dither"}});
}

} // namespace

TEST_CASE("a still game sends only its clock, and after 20 seconds nothing", "[session]") {
    Game game = game_with_settings({{"level", "maze"}});
    SimulatedTty tty;
    std::pair<std::size_t, int> settled;
    std::vector<std::string> writes;
    tty.at(1.5, [&] { tty.on_write = [&](std::string_view bytes) { writes.emplace_back(bytes); }; });
    tty.at(20, [&] { settled = {tty.sent, tty.waits}; });
    tty.play(game, 600);
    REQUIRE(writes.size() == 20); // The seconds from 2 to 19, the modes, and then the resting clock with its note.
    writes.pop_back();
    for (const std::string& bytes : writes) CHECK(bytes.size() < 60);
    CHECK(settled == std::pair(tty.sent, tty.waits));
    CHECK(game.tick == Approx(600 * kTicksPerSecond).margin(1));
}

TEST_CASE("the clock does not bring on all the animation that a narrow link has held back", "[session]") {
    Game game = game_with_settings({{"level", "marsh"}});
    game.view = LevelView{};
    SimulatedTty tty;
    tty.window = {160, 45};
    tty.rate = 8000;
    Emulator screen(tty.window);
    std::size_t largest = 0;
    tty.on_write = [&](std::string_view bytes) {
        screen.feed(bytes);
        if (tty.now > 8) largest = std::max(largest, bytes.size());
    };
    tty.at(12.5, [&] { CHECK(screen.text().find("0:12") != std::string::npos); });
    tty.play(game, 13);
    CHECK(largest > 30);
    CHECK(largest < 300);
}

TEST_CASE("the clock of a still night keeps time on a narrow link, in any picture", "[session]") {
    Game game = game_with_settings({{"level", "dusk"}});
    game.view = LevelView{};
    SimulatedTty tty;
    tty.rate = 8000;
    const PictureKind picture = GENERATE(PictureKind::half, PictureKind::pixels);
    CAPTURE(picture);
    Seconds last_frame = 5;
    tty.on_write = [&](std::string_view /*bytes*/) {
        CHECK(tty.now - last_frame < 1.2);
        last_frame = std::max(last_frame, tty.now);
    };
    std::optional<Ticks> began;
    tty.type(5, "z");
    tty.at(7, [&] { began = game.world.ticks; });
    tty.play(game, 17, {.display = {.capabilities = {.picture = picture}}});
    CHECK(game.world.ticks - began.value() > 9 * kTicksPerSecond);
}

TEST_CASE("an attack on a player who stands still is not rationed like a flicker", "[session]") {
    const std::string kind = GENERATE("hunter", "moth");
    CAPTURE(kind);
    Game game = at_night("creatures = [{ x = 8.5, y = 3.5, kind = \"" + kind + "\" }]\n[fog]\nburn = 8\nlunge = 0.5\n");
    game.view = LevelView{};
    SimulatedTty tty;
    tty.rate = 32'000;
    tty.round_trip = 0.1;
    tty.ssh.emplace(true);
    Witness witness(tty.window, {}, false);
    tty.on_write = [&](std::string_view bytes) { witness.feed(bytes); };
    std::vector<double> errors;
    for (int look = 0; look < 200; ++look) {
        tty.at(1 + look * 0.043, [&] {
            const World& world = game.world;
            if (is_stunned(world) || (world.caught == 0 && distance(world.creature_at[0], world.player.at) < 2)) {
                errors.push_back(witness.error(game));
            }
        });
    }
    tty.play(game, 10);
    REQUIRE(errors.size() > 50);
    CHECK(std::ranges::max(errors) < 1); // Too little to see. A step of the fade may take two frames.
}

TEST_CASE("a hunter that prowls in view keeps the game awake, and one that stays away does not", "[session]") {
    Game game = at_night("creatures = [{ x = 8.5, y = 3.5 }]\n[fog]\nburn = 100\nlunge = 0.3\n");
    play(game, "wait 30");
    CHECK_FALSE(is_busy(game));
    while (distance(game.world.creature_at[0], game.world.player.at) > 3.4) play(game, "wait 1");
    REQUIRE_FALSE(is_threat(game.world, 0));
    CHECK(is_busy(game));
}

TEST_CASE("the title is drawn several times a second, until the player is idle", "[session]") {
    Game game = game_with_settings({});
    SimulatedTty tty;
    std::pair<std::size_t, int> idle;
    tty.at(20, [&] { idle = {tty.sent, tty.waits}; });
    tty.play(game, 600);
    REQUIRE(game.screen() == Screen::title);
    CHECK(idle.second > 3 * 19);
    CHECK(idle == std::pair(tty.sent, tty.waits));
}

TEST_CASE("a held key turns as far at any frame rate, on any link", "[session]") {
    const auto angle_after = [](int fps, double rate) {
        Game game = game_with_settings({{"level", "courtyard"}});
        SimulatedTty tty;
        tty.rate = rate;
        tty.hold(kRightKey, 1.005, 2.5);
        tty.play(game, 4, {.display = {.most_frames_per_second = fps}});
        return game.world.player.angle;
    };
    const double angle = angle_after(60, kForever);
    CHECK(angle > 3);
    CHECK(angle_after(2, kForever) == angle);
    CHECK(angle_after(60, 8000) == angle);
}

TEST_CASE("the help stops the clock, and the key that closes it does nothing else", "[session]") {
    Game game = game_with_settings({{"level", "courtyard"}});
    const Pose start = game.world.player;
    SimulatedTty tty;
    tty.type(1, "?");
    tty.type(50, GENERATE("w", "f", "?"));
    tty.play(game, 51);
    CHECK(game.tick == Approx(2 * kTicksPerSecond).margin(2));
    CHECK(game.world.player == start);
}

TEST_CASE("the idle limit counts from the last key", "[session]") {
    Game game = game_with_settings({{"level", "maze"}});
    SimulatedTty tty;
    tty.type(20, "x");
    CHECK(tty.play(game, 100, {.idle_limit = 30}).reason == Ending::Reason::idle);
    CHECK(tty.now == Approx(50).margin(0.01));
}

TEST_CASE("a script plays at game speed, and its end stays in view for a second", "[session]") {
    Game game = game_with_settings({{"level", "courtyard"}});
    SimulatedTty tty;
    const auto script = [](const Game& now) {
        return now.tick < 120 ? std::optional(Input{{Button::up}}) : std::nullopt;
    };
    CHECK(tty.play(game, 100, {.script = script}).reason == Ending::Reason::quit);
    CHECK(tty.now == Approx(3).margin(0.05));
}

TEST_CASE("a move is saved within five seconds, even while the link takes no frames", "[session]") {
    const TempFolder folder;
    Autosaver saver([&] { return folder.path(); });
    Game game = game_with_settings({{"level", "courtyard"}}, {.first_playthrough_id = 1U << 30U});
    SimulatedTty tty;
    tty.hold(kRightKey, 1, 10);
    tty.at(1.1, [&] { tty.loses_replies = true; });
    double saved_angle = 0;
    tty.at(6, [&] {
        // The simulated clock does not wait for the disk.
        for (int i = 0; i < 500 && !std::filesystem::exists(folder / "save.json"); ++i) sleep_for(0.01);
        saved_angle = read_save_file(contents(folder / "save.json")).games.at(0).world.player.angle;
    });
    const double first_angle = game.world.player.angle;
    tty.play(game, 7, {}, {&saver});
    CHECK(saved_angle != first_angle);
}

TEST_CASE("no frame waits for a slow disk", "[session]") {
    const TempFolder folder;
    std::promise<void> disk;
    Autosaver saver([&] { return folder.path(); }, [&] { disk.get_future().wait_for(std::chrono::seconds(20)); });
    Game game = game_with_settings({{"level", "courtyard"}}, {.first_playthrough_id = 1U << 30U});
    SimulatedTty tty;
    tty.hold(kRightKey, 1, 8);
    tty.at(7, [&] {
        CHECK_FALSE(std::filesystem::exists(folder / "save.json"));
        disk.set_value();
    });
    tty.play(game, 8, {}, {&saver});
    CHECK(read_save_file(contents(folder / "save.json")).games.at(0).world.player == game.world.player);
}

TEST_CASE("after a stall of any length the picture is current within a second, and the game is paused", "[session]") {
    const Seconds back = 3 + GENERATE(5, 30, 3600);
    SimulatedTty tty;
    tty.rate = GENERATE(8000, 32'000);
    tty.outer = GENERATE(OuterLink::State::none, OuterLink::State::seen);
    CAPTURE(back, tty.rate, tty.outer);
    tty.round_trip = 0.1;
    tty.stall(3, back);
    tty.hold(kRightKey, 1, std::min(back + 2, 40.0));
    Emulator screen(tty.window);
    tty.on_write = [&](std::string_view bytes) { screen.feed(bytes); };
    Game game = foggy_courtyard();
    Ticks paused_at = 0;
    tty.at(back + 3, [&] {
        CHECK(tty.free_at < back + 1);
        CHECK_THAT(screen.text(), has("PAUSED"));
        paused_at = game.tick;
    });
    tty.type(back + 4, " ");
    tty.play(game, back + 5);
    CHECK(paused_at < 6.5 * kTicksPerSecond);
    CHECK(game.tick - paused_at == Approx(kTicksPerSecond).margin(2));
}

TEST_CASE("the large map pauses a level that has creatures, and no other, until any key", "[session]") {
    const bool has_creatures = GENERATE(true, false);
    Game game = game_in_room(has_creatures ? "creatures = [{ x = 7.5, y = 1.5 }]" : "");
    SimulatedTty tty;
    tty.type(1, "\t");
    tty.type(4, "a");
    tty.play(game, 5);
    CHECK(game.tick == Approx((has_creatures ? 2 : 5) * kTicksPerSecond).margin(2));
}

TEST_CASE("a brief stall pauses nothing", "[session]") {
    SimulatedTty tty;
    tty.outer = GENERATE(OuterLink::State::none, OuterLink::State::seen);
    tty.stall(2, 3.5);
    tty.hold(kRightKey, 1, 4);
    Game game = foggy_courtyard();
    tty.play(game, 8);
    CHECK(game.tick == Approx(8 * kTicksPerSecond).margin(1));
}

TEST_CASE("a terminal that was away for hours, and lost every query, is painted again at the first key", "[session]") {
    SimulatedTty tty;
    tty.hold(kRightKey, 1, 3);
    tty.at(2, [&] { tty.loses_replies = true; });
    tty.at(10'000, [&] { tty.loses_replies = false; });
    tty.type(10'001, "\x0c");
    Emulator screen(tty.window);
    tty.on_write = [&](std::string_view bytes) { screen.feed(bytes); };
    Game game = foggy_courtyard();
    tty.play(game, 10'002);
    CHECK_THAT(screen.text(), has("PAUSED"));
}

TEST_CASE("beyond a multiplexer, a turn on a narrow link is still within a second", "[session]") {
    const WindowSize window = GENERATE(WindowSize{80, 24}, WindowSize{160, 50});
    const auto frames_of_turn = [&](OuterLink::State outer) {
        CAPTURE(outer, window.columns);
        SimulatedTty tty;
        tty.outer = outer;
        tty.window = window;
        tty.rate = 32'000 / 1.4; // The multiplexer adds bytes of its own.
        tty.round_trip = 0.1;
        tty.hold(kRightKey, 2, 8);
        Seconds still_at = 0;
        double frames = 0;
        tty.on_write = [&](std::string_view bytes) {
            if (bytes.size() > 300) still_at = tty.free_at + tty.round_trip;
            ++frames;
        };
        Game game = foggy_courtyard();
        tty.play(game, 12);
        CHECK(still_at < 9);
        return frames;
    };
    const double direct = frames_of_turn(OuterLink::State::none);
    CHECK(frames_of_turn(OuterLink::State::seen) > 0.75 * direct);
    CHECK(frames_of_turn(OuterLink::State::hidden) > 0.4 * direct); // It is capped at 20 frames a second.
}

TEST_CASE("beyond a multiplexer, a fast link keeps its full rate however long it is", "[session]") {
    const Seconds round_trip = GENERATE(0.001, 0.1, 0.3);
    const auto bytes_sent = [&](OuterLink::State outer) {
        SimulatedTty tty;
        tty.outer = outer;
        tty.rate = 2e6;
        tty.round_trip = round_trip;
        tty.hold(kRightKey, 1, 6);
        std::size_t before = 0;
        tty.at(4, [&] { before = tty.sent; });
        Game game = foggy_courtyard();
        tty.play(game, 6);
        return static_cast<double>(tty.sent - before);
    };
    CHECK(bytes_sent(OuterLink::State::seen) == Approx(bytes_sent(OuterLink::State::none)).epsilon(0.05));
}

} // namespace halflight::testing
