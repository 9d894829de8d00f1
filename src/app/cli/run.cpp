#include "halflight/app/cli/commands.hpp"
#include "halflight/app/cli/terminal_flags.hpp"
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

void check_destinations(const Request& request, const std::vector<std::optional<ScriptRun>>& runs) {
    FileGuard guard;
    for (const std::string& script : request.operands) guard.add_input(script);
    for (const auto& run : runs) {
        if (run) run->list_inputs(guard);
    }
    for (const std::string flag : {"trace", "frames", "gif", "wav", "junit"}) {
        if (!request.has(flag)) continue;
        if (runs.size() > 1 && flag != "junit") throw UserError(fmt::format("--{} takes one script at a time", flag));
        guard.check_output(request.text(flag), "--" + flag);
    }
    for (const auto& run : runs) {
        if (run) run->check_outputs(guard);
    }
}

} // namespace

int run_command(const Request& request) {
    const Capabilities capabilities = display_options(request, {}).capabilities;
    if (capabilities.picture == PictureKind::pixels) {
        throw UserError("a text shot cannot hold --picture pixels; give half, quadrant or sextant, or take a PNG shot");
    }
    std::vector<ScriptResult> results;
    std::vector<std::optional<ScriptRun>> runs;
    for (const std::string& script : request.operands) {
        runs.emplace_back();
        results.push_back({.script = script});
        keeping_error(results.back(),
                      [&] { runs.back().emplace(script, request.settings(), capabilities, request.has("update")); });
    }
    check_destinations(request, runs);

    int status = 0;
    int passed = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        ScriptResult& result = results[i];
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
    if (runs.size() > 1 && request.text("junit") != "-") {
        print(fmt::format("{} passed, {} failed\n", passed, count(runs) - passed));
    }
    return status;
}

} // namespace halflight
