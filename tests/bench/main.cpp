#include "bench.hpp"
#include "halflight/base/words.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ctime>

namespace halflight::testing {
namespace {

int misses = 0;

void print_row(std::string_view what, double value, std::string_view verdict, std::string_view detail) {
    print(fmt::format("  {:<64}{:>10.{}f}  {:<18}{}\n", what, value,
                      value < 10     ? 3
                      : value < 1000 ? 1
                                     : 0,
                      verdict, detail));
}

void report_against(std::string_view what, double value, bool holds, const std::string& target,
                    std::string_view detail) {
    misses += holds ? 0 : 1;
    print_row(what, value, fmt::format("{} {}", holds ? "ok  " : "MISS", target), detail);
}

std::string proc_file(pid_t process, const std::string& file) {
    return contents(fmt::format("/proc/{}/{}", process, file));
}

} // namespace

void report_at_most(std::string_view what, double value, double target, std::string_view detail) {
    report_against(what, value, value <= target, fmt::format("<= {}", target), detail);
}

void report_at_least(std::string_view what, double value, double target, std::string_view detail) {
    report_against(what, value, value >= target, fmt::format(">= {}", target), detail);
}

void report(std::string_view what, double value, std::string_view detail) {
    print_row(what, value, "", detail);
}

void report_frames(std::string_view what, double frames, double least, double error, double most_error) {
    report_at_least(fmt::format("{}: frames a second", what), frames, least, fmt::format("at error {:.2f}", error));
    if (most_error != kForever) report_at_most(fmt::format("{}: error", what), error, most_error);
}

Seconds least_cpu_time(const std::function<void()>& work, int tries) {
    Seconds least = kForever;
    for (int i = 0; i < tries; ++i) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

double proc_kilobytes(pid_t process, const std::string& file, std::string_view field) {
    const std::string text = proc_file(process, file);
    return std::stod(text.substr(text.find(fmt::format("\n{}:", field)) + field.size() + 2));
}

Seconds proc_cpu_time(pid_t process) {
    return std::stod(proc_file(process, "schedstat")) / 1e9;
}

long proc_wake_ups(pid_t process) {
    return std::lround(proc_kilobytes(process, "status", "voluntary_ctxt_switches"));
}

} // namespace halflight::testing

int main(int argc, char** argv) try {
    using namespace halflight;
    using namespace halflight::testing;
    constexpr std::array<std::string_view, 10> kNames{"wire",   "motion",   "link",      "rest",    "scripts",
                                                      "levels", "steering", "creatures", "players", "host"};
    constexpr std::array kSections{bench_wire,   bench_motion,   bench_link,      bench_rest,    bench_scripts,
                                   bench_levels, bench_steering, bench_creatures, bench_players, bench_host};
    const std::vector<std::string_view> given(argv + 1, argv + argc);
    for (const std::string_view name : given.empty() ? Words(kNames) : Words(given)) {
        const int section = require_word("section", name, kNames);
        print(fmt::format("{}\n", name));
        kSections[section]();
    }
    print(fmt::format("{} missed\n", misses));
    return 0;
} catch (const std::exception& error) {
    halflight::warn(error.what());
    return 2;
}
