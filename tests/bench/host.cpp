// Many players at once, and many watchers of one, each through a real ssh and sshd on loopback.

#include "bench.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/host/feed.hpp"
#include "support/sshd.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cmath>
#include <list>
#include <regex>

namespace halflight::testing {
namespace {

using Players = std::list<Terminal>;

/// The games that serve from this state folder.
std::vector<pid_t> find_games(const std::string& state, const Path& program = game_program()) {
    std::vector<pid_t> games;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::error_code error;
        if (!std::filesystem::equivalent(entry.path() / "exe", program, error)) continue;
        if (contents(entry.path() / "cmdline").find(state) != std::string::npos) {
            games.push_back(std::stoi(entry.path().filename()));
        }
    }
    return games;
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

/// Every process between these games and the listening sshd, which is this one's child.
std::vector<pid_t> sshds_of(const std::vector<pid_t>& games) {
    std::vector<pid_t> sshds;
    for (const pid_t game : games) {
        for (pid_t process = parent_of(game); parent_of(process) != getpid(); process = parent_of(process)) {
            sshds.push_back(process);
        }
    }
    return sshds;
}

/// A host, and those who are connected to it.
class Crowd {
public:
    explicit Crowd(const Path& program = game_program(), bool compresses = false)
        : compresses_(compresses), sshd_(folder_, shipped_sshd_config(folder_, "--max-players 200", program)) {}

    Terminal& join(Players& group, const Arguments& remote, bool emulates = false) {
        Terminal& terminal = group.emplace_back(
            sshd_.ssh(fmt::format("key{}", players.size() + watchers.size()), {compresses_ ? "-tC" : "-t"}, remote),
            TerminalOptions{.emulates = emulates});
        terminal.theme.emplace();
        if (!terminal.wait_until([&] { return terminal.received.find("\x1b[5n") != std::string::npos; })) {
            throw std::runtime_error(terminal.received);
        }
        terminals_.push_back(&terminal);
        files_.push_back({terminal.file(), POLLIN, 0});
        pump();
        return terminal;
    }

    /// Every player gets a repeat of the key 30 times a second, each at their own moment.
    void play_for(Seconds time, std::string_view key) {
        constexpr int kTurns = 4;
        const Seconds start = clock_now();
        for (int beat = 0; clock_now() < start + time; ++beat) {
            pump();
            int index = 0;
            for (Terminal& player : players) {
                if (index++ % kTurns == beat % kTurns) player.type(key);
            }
            sleep_for(start + (beat + 1) / (30.0 * kTurns) - clock_now());
        }
    }

    /// Past the story page, or the pause of one who has waited among creatures, and into a turn on the spot.
    void set_off() {
        for (Terminal& player : players) player.type("\r");
        play_for(0.5, "");
        play_for(0.3, kUpKey);
        play_for(2, kRightKey);
    }

    /// How far the players' clocks are ahead of the real one, on average. A feed is up to date only while watched.
    Seconds lead_of_clocks() {
        std::list<FeedReader> readers;
        for (const LivePlayer& player : live_players(state())) readers.emplace_back(state(), player.visit);
        play_for(0.3, kRightKey);
        const Seconds before = clock_now();
        double ticks = 0;
        for (const LivePlayer& player : live_players(state())) ticks += static_cast<double>(player.ticks);
        return ticks / kTicksPerSecond / count(players) - (before + clock_now()) / 2;
    }

    std::string state() const { return folder_ / "state"; }

private:
    /// Only those that have something, since the time taken here is taken from the host.
    void pump() {
        poll(files_.data(), files_.size(), 0);
        for (int i = 0; i < count(files_); ++i) {
            if (files_[i].revents != 0) terminals_[i]->pump(0);
        }
    }

    std::vector<Terminal*> terminals_;
    std::vector<pollfd> files_;
    bool compresses_;
    TempFolder folder_;
    Sshd sshd_;

public:
    Players players;
    Players watchers;
};

/// Reports on `group`, whose processes are `games`, while the players turn.
void measure(Crowd& crowd, Players& group, const std::vector<pid_t>& games, const std::string& what) {
    constexpr Seconds kMeasured = 10;
    const std::vector<pid_t> sshds = sshds_of(games);
    const Seconds lead = crowd.lead_of_clocks();
    crowd.play_for(0.3, kRightKey);
    const Seconds start = clock_now();
    const Seconds game_before = total_cpu_time(games);
    const Seconds sshd_before = total_cpu_time(sshds);
    // While those were read no terminal answered, and a busy host takes a moment to get over that.
    crowd.play_for(1.5, kRightKey);
    for (Terminal& terminal : group) terminal.received.clear();
    const Seconds counted_from = clock_now();
    crowd.play_for(kMeasured, kRightKey);
    const Seconds counted = clock_now() - counted_from;
    const Seconds took = clock_now() - start;
    const double game = (total_cpu_time(games) - game_before) / took / count(games);
    const double sshd = (total_cpu_time(sshds) - sshd_before) / took / count(games);
    double slowest = kForever;
    double bytes = 0;
    for (const Terminal& terminal : group) {
        bytes += static_cast<double>(terminal.received.size());
        slowest = std::min(slowest, frames_in(terminal.received) / counted);
    }
    const double speed = 1 + (crowd.lead_of_clocks() - lead) / (clock_now() - start);
    double memory = 0;
    for (const pid_t process : games) memory = std::max(memory, private_kilobytes(process));

    report_at_least(what + "game speed, %", std::round(100 * speed), 100, "of those who play");
    report_at_least(what + "frames a second, the slowest", std::round(slowest), 20,
                    fmt::format("{:.1f} before rounding", slowest));
    report(what + "sent to one, KB/s", bytes / counted / count(group) / 1000);
    report_at_most(what + "CPU of one, % of a core", 100 * game, 0.8, "without sshd");
    report(what + "CPU of its sshd, % of a core", 100 * sshd);
    report_at_least(what + "as many as two cores hold", std::floor(2 / (game + sshd)), 500, "with sshd");
    report_at_most(what + "private memory, the largest, MB", memory / 1000, 3, "without sshd");
    if (geteuid() != 0) return; // sshd hides its memory from everyone else.
    double sshd_memory = 0;
    for (const pid_t process : sshds) sshd_memory += private_kilobytes(process);
    report(what + "private memory of its sshd, MB", sshd_memory / 1000 / count(games), "without PAM");
}

void spread_over_nightfall(Crowd& crowd, int number) {
    const CampaignRef nightfall = Catalog().choose({.levels = {std::string(kNightfall)}}).campaign;
    for (int i = 0; i < number; ++i) {
        crowd.join(crowd.players, {"--", "--level", nightfall->level_id(i % nightfall->size())});
    }
}

struct Shares {
    double game = kForever; ///< Of a core, in percent.
    double sshd = kForever;
};

Shares shares_of_a_player(const Path& program, bool compresses) {
    constexpr Seconds kMeasured = 5;
    Crowd crowd(program, compresses);
    spread_over_nightfall(crowd, 12);
    crowd.set_off();
    const std::vector<pid_t> games = find_games(crowd.state(), program);
    const std::vector<pid_t> sshds = sshds_of(games);
    const Shares before{total_cpu_time(games), total_cpu_time(sshds)};
    crowd.play_for(kMeasured, kRightKey);
    const double scale = 100 / kMeasured / count(games);
    return {scale * (total_cpu_time(games) - before.game), scale * (total_cpu_time(sshds) - before.sshd)};
}

/// In turns, so that a busy spell on the machine falls on all. The least disturbed try counts.
void compare_shares() {
    const Path baseline = environment("HALFLIGHT_BASELINE");
    std::array<Shares, 3> least;
    for (int turn = 0; turn < 9; ++turn) {
        if (turn % 3 == 2 && baseline.empty()) continue;
        const Shares shares = shares_of_a_player(turn % 3 == 2 ? baseline : game_program(), turn % 3 == 1);
        if (shares.game < least.at(turn % 3).game) least.at(turn % 3) = shares;
    }
    const auto& [plain, compressed, released] = least;
    report("12 players: CPU of one, % of a core", plain.game, fmt::format("its sshd {:.2f}", plain.sshd));
    report("the same with -C", compressed.game, fmt::format("its sshd {:.2f}", compressed.sshd));
    if (baseline.empty()) return;
    report_at_most("the same over the baseline's", plain.game / released.game, 1,
                   fmt::format("{:.2f}; its sshd {:.2f}", released.game, released.sshd));
}

void measure_players(int number) {
    Crowd crowd;
    spread_over_nightfall(crowd, number);
    const std::vector<pid_t> games = find_games(crowd.state());
    const std::string what = fmt::format("{} players: ", games.size());
    crowd.set_off();
    measure(crowd, crowd.players, games, what);

    crowd.play_for(24, ""); // Until the animation has stopped, and the last save is made.
    const Seconds cpu = total_cpu_time(games);
    crowd.play_for(2, "");
    report_at_most(what + "CPU of one that is idle, % of a core", 100 * (total_cpu_time(games) - cpu) / 2 / number, 0,
                   "without sshd");
}

void measure_watchers(int number) {
    Crowd crowd;
    Terminal& star = crowd.join(crowd.players, {"--", "--level", "nightfall", "--name", "star"});
    star.wait_until([&] { return live_players(crowd.state()).at(0).name == "star"; });
    const pid_t player = find_games(crowd.state()).at(0);
    for (int i = 0; i < number; ++i) crowd.join(crowd.watchers, {"watch", "star"}, i + 1 == number);
    std::vector<pid_t> games = find_games(crowd.state());
    std::erase(games, player);
    const std::string what = fmt::format("{} watchers: ", games.size());
    crowd.set_off();
    const Seconds start = clock_now();
    const Seconds cpu = proc_cpu_time(player);
    measure(crowd, crowd.watchers, games, what);
    report_at_most(what + "CPU of the player, % of a core", 100 * (proc_cpu_time(player) - cpu) / (clock_now() - start),
                   0.8);

    const std::string screen = crowd.watchers.back().screen.text();
    std::smatch clock;
    if (!std::regex_search(screen, clock, std::regex(R"((\d+):(\d\d))"))) throw std::runtime_error(screen);
    const Ticks played = live_players(crowd.state()).at(0).ticks / kTicksPerSecond;
    report_at_most(what + "seconds that a watcher's clock is behind",
                   static_cast<double>(played - 60 * std::stol(clock[1]) - std::stol(clock[2])), 1);
}

} // namespace

void bench_host() {
    if (const std::string obstacle = sshd_obstacle(); !obstacle.empty()) throw std::runtime_error(obstacle);
    compare_shares();
    measure_players(150);
    measure_watchers(50);
}

} // namespace halflight::testing
