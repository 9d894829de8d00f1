#include "halflight/base/text.hpp"
#include "support/player.hpp"
#include "support/relay.hpp"

#include <fmt/format.h>

namespace halflight::testing {

TEST_CASE("it plays with no flag, whatever SSH delivers", "[environments]") {
    const Capabilities ascii{ColorDepth::indexed, false};
    const auto [options, capabilities] = GENERATE_COPY(table<TerminalOptions, Capabilities>({
        {{.environment = {{"TERM", "xterm-unheard-of"}}}, {}},
        {{.environment = {{"TERM", "xterm"}}}, {}},
        {{.environment = {{"TERM", "screen"}}}, {}},
        {{.environment = {{"TERM", ""}, {"LANG", ""}}}, {}},
        {{.environment = {{"LC_CTYPE", "UTF-8"}, {"LANG", "xx_XX.UTF-8"}}}, {}},
        {{.environment = {{"LC_ALL", "C"}}}, ascii},
        {{.environment = {{"NO_COLOR", "1"}}}, {ColorDepth::mono}},
        {{.environment = {{"TERM", "vt100"}}}, {ColorDepth::mono}},
        {{.reports_size = false}, {}},
        {{.wide_blocks = true}, ascii},
        {{.answers = false}, {}},
    }));
    Person person;
    Terminal& terminal = person.start({"--level", "maze"}, options);
    check_turning(terminal, "maze", {}, capabilities);
    person.quit();
    CHECK(terminal.damage().empty());
}

TEST_CASE("a terminal that is not ANSI is painted by ncurses, and asked nothing", "[environments]") {
    Person person;
    Terminal& terminal = person.start({"--level", "maze"}, {.environment = {{"TERM", "vt52"}}, .answers = false});
    REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, "THE MAZE") > 0; }));
    person.quit();
    CHECK(count_of(terminal.received, "\x1bY") > 0);
    CHECK(count_of(terminal.received, "\x1b[") == 0);
}

TEST_CASE("it plays inside tmux", "[tmux]") {
    if (!can_use({"tmux"})) return;
    Person person;
    const std::string config = person.home.write("tmux.conf", "set -g status off\nset -g destroy-unattached on\n");
    Terminal& terminal = person.start_command(
        {"tmux", "-u", "-S", person.home / "socket", "-f", config, "new", "halflight --level lamplight"});
    check_turning(terminal, "lamplight");
    // People take screenshots this way, and it must not stop short where a row was only erased.
    const std::string captured = run({{"tmux", "-u", "-S", person.home / "socket", "capture-pane", "-N", "-p"}}).out;
    for (const std::string_view row : split(std::string_view(captured).substr(0, captured.size() - 1), '\n')) {
        CHECK(columns(row) == 80);
    }
    CHECK(person.quit().world.player.angle == Approx(1.2));
}

TEST_CASE("it plays inside GNU screen", "[screen]") {
    if (!can_use({"screen"})) return;
    Person person;
    const std::string config = person.home.write("screenrc", "startup_message off\nautodetach off\n");
    Terminal& terminal = person.start_command({"screen", "-U", "-c", config, "halflight", "--level", "lamplight"},
                                              {.environment = {{"SCREENDIR", person.home / "sockets"}}});
    check_turning(terminal, "lamplight");
    CHECK(person.quit().world.player.angle == Approx(1.2));
}

TEST_CASE("it plays through mosh", "[mosh]") {
    if (!can_use({"mosh-server", "mosh-client"})) return;
    Person person;
    const std::string connect = "set -- $(mosh-server new -i 127.0.0.1 -c 256 -- halflight --level lamplight "
                                "2>/dev/null | tr -d '\\r' | grep CONNECT);"
                                "MOSH_KEY=$4 exec mosh-client 127.0.0.1 \"$3\"";
    Terminal& terminal = person.start_command(
        {"/bin/sh", "-c", connect},
        {.environment = {{"MOSH_SERVER_NETWORK_TMOUT", "30"}, {"MOSH_PREDICTION_DISPLAY", "never"}}});
    check_turning(terminal, "lamplight");
    CHECK(person.quit().world.player.angle == Approx(1.2));
}

TEST_CASE("it plays through ssh, and without -t says to add it", "[ssh]") {
    if (!can_use({"sshd", "ssh", "ssh-keygen"})) return;
    Person person;
    const Sshd sshd(person.home, "");
    const Arguments remote{
        fmt::format("HOME={} {} --level lamplight", person.home.path().string(), game_program().string())};
    Terminal& terminal = person.start_command(sshd.ssh("first", {"-t", "-q"}, remote));
    check_turning(terminal, "lamplight");
    CHECK(person.quit().world.player.angle == Approx(1.2));
    CHECK(terminal.damage().empty());

    const Outcome outcome = run({sshd.ssh("first", {}, remote), {}, {}});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has("ssh -t"));
}

TEST_CASE("on leaving, a player whose link was too slow is told of ssh -C", "[ssh]") {
    if (!can_use({"sshd", "ssh", "ssh-keygen"})) return;
    const double rate = GENERATE(16'000, 1e7);
    const TempFolder home;
    const Sshd sshd(home, "");
    const Relay relay(sshd, rate);
    Terminal terminal(
        relay.ssh(fmt::format("LANG=C.UTF-8 HOME={} {} --level stacks", home.path().string(), game_program().string())),
        {});
    REQUIRE(terminal.wait_for("go on"));
    terminal.type("\r");
    REQUIRE(terminal.wait_for("left"));
    terminal.hold(kRightKey, 5);
    terminal.type("q");
    terminal.wait_for_exit();
    CHECK(count_of(terminal.received, "`ssh -C`") == (rate < 1e6 ? 1 : 0));
}

namespace {

void check_remote_multiplexer(const std::string& program) {
    if (!can_use({program.c_str(), "sshd", "ssh", "ssh-keygen"})) return;
    constexpr double kRate = 32'000;
    const WindowSize size{160, 50};
    RemoteGame game(program);
    Terminal& hidden = game.attach(kRate, size, "SSH_CONNECTION=unknown ");
    const Turn cautious = measure_turn(hidden, 3);
    CHECK(cautious.bytes_after < kRate); // Under a second of the link.

    Terminal& fast = game.attach(kForever, size);
    const Turn full = measure_turn(fast, 2);
    CHECK(full.bytes_per_second > 2 * cautious.bytes_per_second);

    Terminal& narrow = game.attach(kRate, size);
    const Turn slow = measure_turn(narrow, 4);
    CHECK(slow.bytes_after < kRate);
}

} // namespace

TEST_CASE("inside a remote tmux, frames keep to the link by which it is attached", "[tmux]") {
    check_remote_multiplexer("tmux");
}

TEST_CASE("inside a remote GNU screen, frames keep to the link by which it is attached", "[screen]") {
    check_remote_multiplexer("screen");
}

TEST_CASE("ncurses paints in 256 colours where TERM understates them", "[environments]") {
    Person person;
    Terminal& terminal = person.start({"--level", "maze", "--painter", "ncurses"},
                                      {.environment = {{"TERM", GENERATE("xterm", "screen", "screen-bce", "tmux")}}});
    CHECK(terminal.wait_until([&] { return count_of(terminal.received, "48;5;") > 0; }));
}

} // namespace halflight::testing
