#include "halflight/app/flags/terminal_flags.hpp"
#include "halflight/app/script/script_run.hpp"
#include "halflight/app/script/stepper.hpp"
#include "halflight/base/text.hpp"
#include "halflight/cli/commands.hpp"
#include "halflight/formats/script/junit.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

namespace halflight {
namespace {

constexpr std::array<const char*, 5> kOutputFlags{"trace", "frames", "gif", "wav", "junit"};

/// Runs `work` and times it; a fault in it is that script's alone, and the others go on.
template <class Work>
void keeping_error(TestResult& result, Work work) {
    const auto start = std::chrono::steady_clock::now();
    try {
        work();
    } catch (const UserError& error) {
        result.error = printable(error.what());
        warn(*result.error);
    }
    result.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// In the order of their paths. A name that starts with _ is for files that are only included.
std::vector<std::string> scripts_under(const Path& folder) {
    constexpr std::size_t kMostScripts = 10'000;
    std::vector<std::string> scripts;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = lower_case(entry->path().filename().string());
        if (name.starts_with('.') || name.starts_with('_')) {
            entry.disable_recursion_pending();
        } else if (std::error_code unread;
                   name.ends_with(".script") && !entry->is_directory(unread) && !entry->is_other(unread)) {
            scripts.push_back(entry->path().string());
        }
        if (scripts.size() > kMostScripts) {
            throw UserError(fmt::format("{} has more than the limit of {} scripts", folder.string(), kMostScripts));
        }
    }
    if (error) throw UserError(fmt::format("cannot read all of {}: {}", folder.string(), error.message()));
    if (scripts.empty()) throw UserError(fmt::format("{} has no .script file to run", folder.string()));
    std::ranges::sort(scripts);
    return scripts;
}

std::vector<std::string> scripts_named(const std::vector<std::string>& operands) {
    std::vector<std::string> scripts;
    for (const std::string& operand : operands) {
        if (std::error_code error; operand != "-" && std::filesystem::is_directory(operand, error)) {
            std::ranges::move(scripts_under(operand), std::back_inserter(scripts));
        } else {
            scripts.push_back(operand);
        }
    }
    return scripts;
}

void check_destinations(const Request& request, const std::vector<std::optional<ScriptRun>>& runs, FileGuard& guard) {
    for (const std::string flag : kOutputFlags) {
        if (!request.has(flag)) continue;
        if (runs.size() > 1 && flag != "junit") throw UserError(fmt::format("--{} takes one script at a time", flag));
        guard.check_output(request.text(flag), "--" + flag);
    }
    for (const auto& run : runs) {
        if (run) run->check_outputs(guard);
    }
}

int run_scripts(const Request& request, TestOptions options) {
    const std::vector<std::string> scripts = scripts_named(request.operands);
    FileGuard guard;
    std::vector<TestResult> results;
    std::vector<std::optional<ScriptRun>> runs;
    for (const std::string& script : scripts) {
        guard.add_input(script);
        runs.emplace_back();
        results.push_back({.name = script});
        keeping_error(results.back(), [&] { runs.back().emplace(script, request.settings(), options, guard); });
    }
    check_destinations(request, runs, guard);

    int status = 0;
    int passed = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        TestResult& result = results[i];
        if (auto run = std::exchange(runs[i], std::nullopt)) {
            keeping_error(result, [&] {
                RunOutputs outputs(request);
                result.failures = run->play(outputs);
            });
        }
        for (const std::string& failure : result.failures) std::fputs((failure + '\n').c_str(), stderr);
        const int own_status = result.error ? 2 : result.failures.empty() ? 0 : 1;
        status = std::max(status, own_status);
        passed += own_status == 0 ? 1 : 0;
    }
    if (request.has("junit")) write_file(request.text("junit"), junit_report(results));
    const bool is_printing =
        std::ranges::any_of(kOutputFlags, [&](const char* flag) { return request.text(flag) == "-"; });
    if ((runs.size() > 1 || scripts != request.operands) && !is_printing) {
        print(fmt::format("{} passed, {} failed\n", passed, count(runs) - passed));
    }
    return status;
}

/// Never looks ahead, since the other side may be waiting for an answer before it writes more.
int run_stepping(const Request& request, TestOptions options) {
    if (request.operands != std::vector<std::string>{"-"}) {
        throw UserError("--step reads standard input, as in: halflight run - --step");
    }
    for (const char* flag : kOutputFlags) {
        if (request.has(flag)) throw UserError(fmt::format("--{} cannot be used with --step", flag));
    }
    Stepper stepper(request.settings(), options);
    OutputFile answers("-");
    std::string line;
    const auto answer = [&] {
        answers.write(stepper.answer(line));
        answers.flush();
        line.clear();
    };
    for (int last = 0, byte = 0; (byte = std::getc(stdin)) != EOF; last = byte) {
        if (byte == '\r' || (byte == '\n' && last != '\r')) {
            answer();
        } else if (byte != '\n' && line.size() <= kMaxScriptLine) {
            line += static_cast<char>(byte);
        }
    }
    if (std::ferror(stdin) != 0) throw file_error("read", "-");
    if (!line.empty()) answer();
    answers.close();
    if (stepper.is_in_repeat()) throw UserError("the input ended in a repeat, which was not run");
    return stepper.has_failed() ? 1 : 0;
}

} // namespace

int run_command(const Request& request) {
    const TestOptions options{display_options(request, {}).capabilities, request.has("update")};
    if (options.capabilities.picture == PictureKind::pixels) {
        throw UserError("a text shot cannot hold --picture pixels; give half, quadrant or sextant, or take a PNG shot");
    }
    return request.has("step") ? run_stepping(request, options) : run_scripts(request, options);
}

} // namespace halflight
