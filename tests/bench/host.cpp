// Many players at once, each through a real ssh and sshd on loopback, each holding a key.

#include "bench.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "support/sshd.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <list>

namespace halflight::testing {
namespace {

using Players = std::list<Terminal>;

/// The games that serve from this state folder.
std::vector<pid_t> find_games(const std::string& state) {
    std::vector<pid_t> games;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::error_code error;
        if (!std::filesystem::equivalent(entry.path() / "exe", game_program(), error)) continue;
        if (contents(entry.path() / "cmdline").find(state) != std::string::npos) {
            games.push_back(std::stoi(entry.path().filename()));
        }
    }
    return games;
}

/// Every player gets a repeat of the key 30 times a second, each at their own moment.
void play_for(Players& players, Seconds time, std::string_view key) {
    constexpr int kTurns = 4;
    const Seconds start = clock_now();
    for (int beat = 0; clock_now() < start + time; ++beat) {
        int index = 0;
        for (Terminal& player : players) {
            player.pump(0);
            if (index++ % kTurns == beat % kTurns) player.type(key);
        }
        sleep_for(start + (beat + 1) / (30.0 * kTurns) - clock_now());
    }
}

Seconds total_cpu_time(const std::vector<pid_t>& games) {
    Seconds total = 0;
    for (const pid_t game : games) total += proc_cpu_time(game);
    return total;
}

double private_kilobytes(pid_t process) {
    return proc_kilobytes(process, "smaps_rollup", "Private_Dirty") +
           proc_kilobytes(process, "smaps_rollup", "Private_Clean");
}

pid_t parent_of(pid_t process) {
    return static_cast<pid_t>(proc_kilobytes(process, "status", "PPid"));
}

/// With every process between the game and the listening sshd, which is this one's child.
double private_kilobytes_with_sshd(pid_t game) {
    double total = 0;
    for (pid_t process = game; parent_of(process) != getpid(); process = parent_of(process))
        total += private_kilobytes(process);
    return total;
}

/// The level's clock in each player's save, by folder.
std::map<Path, Ticks> saved_ticks(const std::string& state) {
    std::map<Path, Ticks> ticks;
    for (const auto& entry : std::filesystem::directory_iterator(Path(state) / "players")) {
        ticks[entry.path()] = read_save_file(contents(entry.path() / "save.json")).games.at(0).world.ticks;
    }
    return ticks;
}

void measure_load(int crowd) {
    const TempFolder folder;
    const Sshd sshd(folder, shipped_sshd_config(folder, ""));
    Players players;
    Seconds all_joined = 0;
    for (int i = 0; i < crowd; ++i) {
        Terminal& player = players.emplace_back(
            sshd.ssh(fmt::format("player{}", i), {"-t"}, {"--", "--level", "courtyard", "--fog", "dither"}),
            TerminalOptions{.emulates = false});
        if (!player.wait_until([&] { return player.received.find("\x1b[5n") != std::string::npos; })) {
            throw std::runtime_error(player.received);
        }
        all_joined += clock_now();
    }
    const std::vector<pid_t> games = find_games(folder / "state");
    play_for(players, 0.5, kUpKey);
    play_for(players, 2, kRightKey);

    constexpr Seconds kMeasured = 8;
    for (Terminal& player : players) player.received.clear();
    Seconds cpu = total_cpu_time(games);
    play_for(players, kMeasured, kRightKey);
    const double moving = (total_cpu_time(games) - cpu) / kMeasured / crowd;
    double slowest = kForever;
    for (const Terminal& player : players) slowest = std::min(slowest, frames_in(player.received) / kMeasured);
    double memory = 0;
    double with_sshd = 0;
    const bool sees_sshd = geteuid() == 0; // It hides its memory from everyone else.
    for (const pid_t game : games) {
        memory = std::max(memory, private_kilobytes(game));
        if (sees_sshd) with_sshd = std::max(with_sshd, private_kilobytes_with_sshd(game));
    }
    play_for(players, 4.5, "");
    cpu = total_cpu_time(games);
    play_for(players, 2, "");
    const double idle = (total_cpu_time(games) - cpu) / 2 / crowd;

    const Seconds played = clock_now() * crowd - all_joined;
    for (Terminal& player : players) player.type("q");
    for (Terminal& player : players) player.wait_for_exit();
    double ticks = 0;
    for (const auto& saved : saved_ticks(folder / "state")) ticks += static_cast<double>(saved.second);

    const std::string what = fmt::format("{} players: ", games.size());
    report_at_least(what + "game speed, %", std::round(100 * ticks / kTicksPerSecond / played), 100);
    report(what + "frames a second, the slowest", slowest, "the default cap is 20");
    report_at_most(what + "CPU of one that moves, % of a core", 100 * moving, 1, "without sshd");
    report_at_most(what + "CPU of one that is idle, % of a core", 100 * idle, 0, "without sshd");
    report_at_most(what + "private memory, the largest, MB", memory / 1000, 3, "without sshd");
    if (sees_sshd) report(what + "the same with its sshd, MB", with_sshd / 1000, "without PAM");
}

} // namespace

void bench_host() {
    if (const std::string obstacle = sshd_obstacle(); !obstacle.empty()) throw std::runtime_error(obstacle);
    for (const int crowd : {10, 100}) measure_load(crowd);
}

} // namespace halflight::testing
