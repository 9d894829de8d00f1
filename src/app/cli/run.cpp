#include "halflight/app/script/script_run.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/junit.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

/// Runs `work`; a fault in it is that script's alone, and the others go on.
template <class Work>
void keeping_error(ScriptResult& result, Work work) {
    try {
        work();
    } catch (const UserError& error) {
        result.error = printable(error.what());
        warn(*result.error);
    }
}

void check_destinations(const RunArguments& arguments, const std::vector<std::optional<ScriptRun>>& runs) {
    FileGuard guard;
    for (const std::string& script : arguments.scripts) guard.add_input(script);
    for (const auto& run : runs) {
        if (run) run->list_inputs(guard);
    }
    for (const auto& [flag, path] : {std::pair{"--trace", arguments.trace},
                                     {"--frames", arguments.frames},
                                     {"--gif", arguments.gif},
                                     {"--wav", arguments.wav},
                                     {"--junit", arguments.junit}}) {
        if (path.empty()) continue;
        if (runs.size() > 1 && flag != std::string_view("--junit")) {
            throw UserError(fmt::format("{} takes one script at a time", flag));
        }
        guard.check_output(path, flag);
    }
    for (const auto& run : runs) {
        if (run) run->check_outputs(guard);
    }
}

} // namespace

int run_command(const RunArguments& arguments, const Assignments& settings, const TerminalFlags& terminal) {
    const Capabilities capabilities = display_options(terminal, {}).capabilities;
    make_setup(settings);
    std::vector<ScriptResult> results;
    std::vector<std::optional<ScriptRun>> runs;
    for (const std::string& script : arguments.scripts) {
        runs.emplace_back();
        results.push_back({.script = script});
        keeping_error(results.back(), [&] { runs.back().emplace(script, settings, capabilities, arguments.update); });
    }
    check_destinations(arguments, runs);

    int status = 0;
    int passed = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        ScriptResult& result = results[i];
        if (auto run = std::exchange(runs[i], std::nullopt)) {
            keeping_error(result, [&] {
                RunOutputs outputs(arguments);
                result.failures = run->play(outputs);
            });
        }
        for (const std::string& failure : result.failures) std::fputs((failure + '\n').c_str(), stderr);
        const int own_status = result.error ? 2 : result.failures.empty() ? 0 : 1;
        status = std::max(status, own_status);
        passed += own_status == 0 ? 1 : 0;
    }
    if (!arguments.junit.empty()) write_file(arguments.junit, junit_report(results));
    if (runs.size() > 1 && arguments.junit != "-") {
        print(fmt::format("{} passed, {} failed\n", passed, count(runs) - passed));
    }
    return status;
}

} // namespace halflight
