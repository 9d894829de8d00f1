#pragma once

#include "support/process.hpp"

#include <functional>

namespace halflight::testing {

/// A measure beside its target. A miss is printed as one, and counted.
void report_at_most(std::string_view what, double value, double target, std::string_view detail = {});
void report_at_least(std::string_view what, double value, double target, std::string_view detail = {});
/// A frame rate, and its error beside it.
void report_frames(std::string_view what, double frames, double least, double error, double most_error = kForever);
void report(std::string_view what, double value, std::string_view detail = {});

/// This process's CPU time for the work: the least of a few tries, which is the one least disturbed.
Seconds least_cpu_time(const std::function<void()>& work, int tries = 5);

/// A line of /proc/PID/<file>, in kB. The sections that need these are for Linux.
double proc_kilobytes(pid_t process, const std::string& file, std::string_view field);
Seconds proc_cpu_time(pid_t process);
long proc_wake_ups(pid_t process);

void bench_wire();
void bench_motion();
void bench_players();
void bench_link();
void bench_rest();
void bench_scripts();
void bench_levels();
void bench_steering();
void bench_creatures();
void bench_host();

} // namespace halflight::testing
