#include "halflight/base/random.hpp"
#include "support/player.hpp"
#include "support/simulated_tty.hpp"

#include <fmt/format.h>

#include <numbers>

namespace halflight::testing {

namespace {

/// A game on a simulated terminal, and what that shows.
struct Desk {
    explicit Desk(const Assignments& settings = {{"level", "courtyard"}}) : game(game_with_settings(settings)) {
        tty.on_write = [this](std::string_view bytes) {
            screen.feed(bytes);
            written += bytes;
        };
    }

    void promise_releases() { tty.replies["\x1b[?u"] = "\x1b[?15u"; }
    Ending::Reason play(Seconds end) { return tty.play(game, end, options).reason; }
    double turned() const { return std::remainder(game.world.player.angle - start.angle, 2 * std::numbers::pi); }
    double walked() const { return dot(game.world.player.at - start.at, heading(start.angle)); }
    void expect(Seconds time, const std::string& text, bool is_shown = true) {
        tty.at(time, [=, this] {
            CAPTURE(time, text, screen.text());
            CHECK((screen.text().find(text) != std::string::npos) == is_shown);
        });
    }
    void hold(std::string_view press, std::string_view repeat, std::string_view release, Seconds from, Seconds to) {
        tty.type(from, press);
        for (int i = 15; from + i / 30.0 < to; ++i) tty.type(from + i / 30.0, repeat);
        tty.type(to, release);
    }
    void expect_input_modes(Seconds time, bool are_set) {
        tty.at(time, [=, this] {
            CAPTURE(time);
            for (const auto& [set, reset] : {std::pair{"[>15u", "[<u"}, {"?9001h", "?9001l"}, {"?1002h", "?1002l"}}) {
                CHECK(count_of(written, set) - count_of(written, reset) == (are_set ? 1 : 0));
            }
        });
    }
    void click(Seconds time, const std::string& text) {
        tty.at(time, [=, this] {
            const std::string shown = screen.text();
            REQUIRE_THAT(shown, has(text));
            const auto row = std::ranges::count(shown.substr(0, shown.find(text)), '\n') + 1;
            tty.type(time, fmt::format("\x1b[<0;30;{0}M\x1b[<0;30;{0}m", row));
        });
    }

    Game game;
    Pose start = game.world.player;
    SimulatedTty tty;
    SessionOptions options;
    Emulator screen{tty.window};
    std::string written;
};

constexpr auto kPlayedOn = Ending::Reason::hang_up;

} // namespace

TEST_CASE("AZERTY's Q turns left and its A does nothing, and the help says so", "[session][keyboards]") {
    const auto [keys, layout] = GENERATE(table<std::string, std::string>({
        {"\x1b[97::113u\x1b[113::97u\x1b[113::97;1:3u", "wasd"},                    // kitty
        {"\x1b[65;16;97;1;0;1_\x1b[81;30;113;1;0;1_\x1b[81;30;113;0;0;1_", "wasd"}, // Windows
        {"\x1b[81;0;97;1;0;1_\x1b[65;0;113;1;0;1_\x1b[65;0;113;0;0;1_", "wasd"},    // Konsole
        {"aq", "azerty"},
    }));
    Desk desk;
    desk.options.flags["keys"] = layout;
    desk.tty.type(1, keys);
    desk.tty.type(2, "?");
    desk.expect(2.5, "Left Right Q D");
    desk.expect(2.5, "Ctrl-C         quit");
    CHECK(desk.play(3) == kPlayedOn);
    CHECK(desk.turned() < -0.1);
}

TEST_CASE("the key that types Z starts on any layout", "[session][keyboards]") {
    Desk desk(Assignments{});
    desk.options.flags["keys"] = GENERATE("wasd", "azerty", "vi");
    desk.tty.type(1, GENERATE("z", "я", "\x1b[122::119u", "\x1b[122::121u", "\x1b[89;21;122;1;0;1_"));
    desk.play(2);
    CHECK(desk.game.screen() == Screen::playing);
}

TEST_CASE("each keyboard has a quarter turn", "[session][keyboards]") {
    Desk desk;
    desk.tty.type(1, GENERATE(">", "Ю", "\x1b[1;2C", "\x1b[c", "\x1b[46:62;2u\x1b[46;1:3u", "\x1b[39;77;0;1;16;1_",
                              "\x1b[190;52;62;1;16;1_\x1b[190;52;46;0;0;1_"));
    desk.play(3);
    CHECK(desk.turned() == Approx(std::numbers::pi / 2).margin(0.04));
}

TEST_CASE("the help names Shift with an arrow only where that is known to arrive", "[session][keyboards]") {
    const auto [name, arrives] = GENERATE(table<std::string, bool>({{"XTerm(379)", true},
                                                                    {"kitty(0.26.5)", true},
                                                                    {"Konsole 22.12.3", false},
                                                                    {"tmux 3.3a", false},
                                                                    {"", false}}));
    Desk desk;
    desk.options.display.type.term = "xterm"; // As PuTTY has it, which gives no name.
    if (!name.empty()) desk.tty.replies["\x1b[>0q"] = "\x1bP>|" + name + "\x1b\\";
    desk.tty.type(1, "?");
    desk.expect(1.5, "turn a corner");
    desk.expect(1.5, "Shift", arrives);
    desk.play(2);
}

TEST_CASE("a release ends its key though Shift has gone down since", "[session][keyboards]") {
    Desk desk;
    desk.promise_releases();
    desk.tty.type(0.5, "\x1b[120;1:3u");
    desk.tty.type(1, GENERATE("\x1b[46u", "\x1b[C"));
    desk.tty.type(1.2, "\x1b[46:62;2:3u\x1b[1;2:3C");
    Pose at_rest;
    desk.tty.at(1.5, [&] { at_rest = desk.game.world.player; });
    desk.play(3);
    CHECK(at_rest != desk.start);
    CHECK(at_rest == desk.game.world.player);
}

TEST_CASE("a key that Konsole repeats as a release and a press is one held key", "[session][keyboards]") {
    const auto turned = [](const std::string& codes) {
        const std::string press = "\x1b[" + codes + ";1;0;1_";
        const std::string release = "\x1b[" + codes + ";0;0;1_";
        Desk desk;
        desk.tty.type(0.5, "\x1b[80;0;112;0;0;1_");
        desk.hold(press, release + press, release, 1, 2.5);
        desk.play(6);
        return desk.game.world.player.angle - desk.start.angle;
    };
    CHECK(turned("39;0;0") == Approx(1.5 * kTicksPerSecond * kTurnSpeed).margin(0.2));
    CHECK(turned("82;0;114") == Approx(std::numbers::pi).margin(0.04)); // R
}

TEST_CASE("the first key that is held turns without a stall", "[session][keyboards]") {
    Desk desk;
    if (GENERATE(true, false)) {
        desk.promise_releases();
        desk.hold(kRightKey, "\x1b[1;1:2C", "\x1b[1;1:3C", 1, 2);
    } else {
        desk.hold("\x1b[39;77;0;1;0;1_", "\x1b[39;77;0;1;0;1_", "\x1b[39;77;0;0;0;1_", 1, 2);
    }
    desk.play(3);
    CHECK(desk.game.world.player.angle - desk.start.angle == Approx(kTicksPerSecond * kTurnSpeed).margin(0.2));
}

TEST_CASE("in iTerm2, which may promise releases and send none, the first arrow is a tap", "[session][keyboards]") {
    Desk desk;
    desk.promise_releases();
    desk.tty.replies["\x1b[>0q"] = "\x1bP>|iTerm2 3.5.6\x1b\\";
    desk.tty.type(1, kRightKey);
    desk.play(3);
    CHECK(desk.turned() == Approx(0.4).margin(0.2));
}

TEST_CASE("taps that the link has bunched together are not repeats", "[session][keyboards]") {
    const std::string tap = "\x1b[190;52;62;1;16;1_\x1b[190;52;62;0;16;1_";
    Desk desk;
    desk.tty.type(1, tap + tap);
    desk.play(3);
    CHECK(std::abs(desk.turned()) == Approx(std::numbers::pi).margin(0.04));
}

TEST_CASE("no key with Alt costs the key after it", "[session][keyboards]") {
    const bool is_mute = GENERATE(false, true);
    for (const char with_alt : std::string_view("[]OPX^_\\ (,.a1")) {
        CAPTURE(with_alt, is_mute);
        Desk desk;
        desk.tty.round_trip = 0.3;
        desk.tty.loses_replies = is_mute;
        desk.tty.type(1, std::string{'\x1b', with_alt});
        desk.tty.type(1.2, "q");
        CHECK(desk.play(2) == Ending::Reason::quit);
    }
}

TEST_CASE("Esc opens the menu and goes back", "[session][keyboards]") {
    Desk desk;
    desk.tty.round_trip = GENERATE(0.0, 0.4);
    desk.tty.loses_replies = GENERATE(false, true);
    desk.tty.type(1, "\x1b");
    desk.expect(1.9, "Restart level");
    desk.tty.type(2, "\x1b");
    desk.play(3);
    CHECK(desk.game.screen() == Screen::playing);
}

TEST_CASE("an arrow that a stall splits is no Esc", "[session][keyboards]") {
    Desk desk;
    desk.tty.stall(1.501, 3.5);
    desk.tty.type(1.5, "\x1b");
    desk.tty.type(1.502, "[C");
    desk.play(4);
    CHECK(desk.game.screen() == Screen::playing);
    CHECK(desk.turned() > 0.1);
}

TEST_CASE("a walk goes on through a key that does nothing", "[session][keyboards]") {
    const auto walked = [](std::string_view key) {
        Desk desk;
        desk.tty.hold(kUpKey, 1, 1.7);
        desk.tty.type(1.7, key);
        desk.play(2.5);
        return desk.walked();
    };
    CHECK(walked(GENERATE("\t", "p", "\x1b[15~")) > walked("") + 0.5);
}

TEST_CASE("the mouse walks and steers until it is let go, and the wheel never walks", "[session][keyboards]") {
    Desk desk;
    desk.tty.type(0.5, "\x1b[<64;40;10M\x1b[<64;40;10M");
    desk.tty.at(0.99, [&] { CHECK(desk.game.world.player == desk.start); });
    desk.tty.type(1, "\x1b[<0;40;10M");
    desk.tty.type(1.3, "\x1b[<32;2;10M");
    desk.tty.type(1.6, "\x1b[<0;2;10m");
    Pose at_rest;
    desk.tty.at(2, [&] { at_rest = desk.game.world.player; });
    desk.play(3);
    CHECK(desk.walked() > 0.8);
    CHECK(desk.turned() < -0.5);
    CHECK(at_rest == desk.game.world.player);
}

TEST_CASE("a click takes a row", "[session][keyboards]") {
    Desk desk(Assignments{});
    desk.click(1, "Options");
    desk.click(2, "Keys");
    desk.expect(2.5, "Ctrl-C quit");
    desk.tty.type(3, "\x1b[<2;1;1M");
    desk.click(4, "Play ");
    desk.play(5);
    CHECK(static_cast<KeyLayout>(desk.game.preferences.keys) == KeyLayout::azerty);
    CHECK(desk.game.screen() == Screen::intro);
}

TEST_CASE("only the input modes that are wanted are set", "[session][keyboards]") {
    Desk desk;
    desk.promise_releases();
    desk.tty.replies["\x1b[?1007$p"] = "\x1b[?1007;1$y";
    desk.options.display.input = {.releases = false, .mouse = false};
    desk.play(1);
    CHECK_THAT(desk.written, has("?1007l") && !has("?1002h") && !has("?9001h") && !has(">15u"));
}

TEST_CASE("on any screen, releases and the mouse are given up from 20 idle seconds until a key",
          "[session][keyboards]") {
    const auto [level, input] = GENERATE(table<bool, std::string>(
        {{false, "p"}, {true, "p"}, {true, "m"}, {true, "?"}, {true, "\x1b[<0;40;10M"}, {true, "\x1b[119u"}}));
    CAPTURE(level, input);
    const Assignments in_maze{{"level", "maze"}};
    Desk desk(level ? in_maze : Assignments{});
    desk.promise_releases();
    desk.tty.type(10, input);
    desk.expect_input_modes(29, true);
    desk.expect(29, "Idle", false);
    desk.expect_input_modes(30, false);
    desk.expect(30, "Idle: mouse and key releases off until a key");
    std::pair<std::size_t, int> settled;
    desk.tty.at(30, [&] { settled = {desk.tty.sent, desk.tty.waits}; });
    desk.tty.at(99, [&] { CHECK(settled == std::pair(desk.tty.sent, desk.tty.waits)); });
    desk.tty.type(100, "p");
    desk.expect_input_modes(100.01, true);
    desk.expect(100.2, "Idle", false);
    desk.expect_input_modes(120, false);
    desk.play(121);
}

TEST_CASE("the idle note names only what the terminal had", "[session][keyboards]") {
    Desk desk;
    const bool has_mouse = desk.options.display.input.mouse = GENERATE(true, false);
    desk.expect(21, has_mouse ? "Idle: mouse off" : "Idle", has_mouse);
    desk.play(22);
}

TEST_CASE("a key that repeats is not idle", "[session][keyboards]") {
    Desk desk;
    desk.options.display.most_frames_per_second = 1;
    desk.promise_releases();
    desk.hold(kRightKey, "\x1b[1;1:2C", "\x1b[1;1:3C", 1, 25);
    desk.play(25);
    CHECK_THAT(desk.written, !has("[<u"));
}

TEST_CASE("the key that ends an idle spell acts, whether or not its release comes", "[session][keyboards]") {
    Desk desk;
    desk.promise_releases();
    desk.tty.type(1, "\x1b[112u\x1b[112;1:3u");
    SECTION("a tap") {
        desk.tty.type(30, kRightKey);
        desk.tty.type(30.1, GENERATE("", "\x1b[1;1:3C"));
        desk.play(33);
        CHECK(desk.turned() == Approx(0.4).margin(0.2));
    }
    SECTION("a walk that is held through another key") {
        desk.tty.type(30, kUpKey);
        desk.tty.type(30.2, "\x1b[112u\x1b[112;1:3u");
        desk.tty.type(31, "\x1b[1;1:3A");
        desk.play(33);
        CHECK(desk.walked() == Approx(kTicksPerSecond * kMoveSpeed).margin(0.3));
    }
    SECTION("a walk that is let go just after it repeats") {
        desk.hold(kUpKey, "\x1b[1;1:2A", "\x1b[1;1:3A", 30, 30.55);
        Pose at_rest;
        desk.tty.at(30.57, [&] { at_rest = desk.game.world.player; });
        desk.play(33);
        CHECK(desk.walked() > 0.8);
        CHECK(at_rest == desk.game.world.player);
    }
}

TEST_CASE("the moves are taught a line at a time, once", "[session][keyboards]") {
    const TempFolder folder;
    const auto options = [&] {
        return SessionOptions{.preferences = PreferenceStore([&] { return folder.path(); }), .teaches = true};
    };
    Desk first;
    first.options = options();
    first.expect(0.9, "Hold Up or W to walk");
    first.tty.type(1, "w");
    first.expect(1.5, "Hold Up", false);
    first.expect(1.5, "Tap Left or Right");
    first.tty.type(2, "d");
    first.play(3);
    Desk second;
    second.options = options();
    second.expect(0.9, "turn a corner");
    second.play(1);
}

TEST_CASE("a lesson that a player can do without goes once it has been read", "[session][keyboards]") {
    Desk desk;
    desk.options.teaches = true;
    desk.tty.type(1, "w");
    desk.tty.type(2, ">");
    desk.expect(8, "to step sideways");
    desk.expect(11, "mouse button");
    desk.expect(18, "mouse button", false);
    desk.play(19);
}

TEST_CASE("a lesson waits while a creature's rule is shown", "[session][keyboards]") {
    Desk desk;
    desk.game = game_in({level_from(room_text("stakes = true\ncreatures = [{ x = 4.5, y = 3.5 }]"))});
    desk.options.teaches = true;
    desk.expect(1, "A hunter.");
    desk.expect(1, "Hold Up", false);
    desk.expect(12, "Hold Up");
    desk.play(13);
}

TEST_CASE("no stream of bytes leaves the player moving 15 seconds after its end", "[session][keyboards]") {
    constexpr auto kPieces = std::to_array<std::string_view>({"w",
                                                              "d",
                                                              ",",
                                                              ">",
                                                              "\t",
                                                              "p",
                                                              "\x1b[A",
                                                              "\x1b[C",
                                                              "\x1b[1;1:1D",
                                                              "\x1b[1;1:2A",
                                                              "\x1b[1;1:3A",
                                                              "\x1b[119u",
                                                              "\x1b[100;1:2u",
                                                              "\x1b[120;1:3u",
                                                              "\x1b[87;17;119;1;0;1_",
                                                              "\x1b[68;32;100;0;0;1_",
                                                              "\x1b[<0;70;9M",
                                                              "\x1b[<32;5;9M",
                                                              "\x1b[<0;1;1m",
                                                              "\x1b[?15u",
                                                              "\x1b]",
                                                              "\x1b[",
                                                              "\x1b[200~",
                                                              "\x1b[201~",
                                                              "ц"});
    int moved = 0;
    for (int seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Game game = game_with_settings({{"level", "courtyard"}});
        SimulatedTty tty;
        if (seed % 2 == 0) tty.replies["\x1b[?u"] = "\x1b[?15u";
        Seconds end = 1;
        for (int left = random.between(1, 30); left > 0; --left) {
            const std::string_view piece = random.pick(kPieces);
            tty.type(end += random.between(0, 120) / 1000.0, piece.substr(0, random.between(0, 9) == 0 ? 3 : 99));
        }
        Pose at_rest;
        // The loop runs its ticks when it wakes, so a stray reply wakes it.
        tty.type(end + 14.99, "\x1b[0n");
        tty.at(end + 15, [&] { at_rest = game.world.player; });
        tty.play(game, end + 16.3, {.display = {.most_frames_per_second = 1}});
        CHECK(game.world.player == at_rest);
        moved += at_rest != game.world.level().spawn ? 1 : 0;
    }
    CHECK(moved > 20);
}

} // namespace halflight::testing
