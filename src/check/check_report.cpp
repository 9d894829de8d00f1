#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/game/game.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

std::string summary(const CheckReport& report) {
    if (const int errors = report.diagnostics.count_from(Severity::fault); errors > 0) {
        return counted(errors, report.diagnostics.is_full() ? "or more error" : "error");
    }
    if (!report.verdict) return "ok";
    if (report.proof_ticks > 0) return "ok, won by its proof in " + format_time(report.proof_ticks);
    std::string how;
    if (report.solver_throws > 0) how += ", with " + counted(report.solver_throws, "throw");
    if (report.solver_caught > 0) how += ", caught " + counted(report.solver_caught, "time");
    return fmt::format("ok, won by the solver in {}{}; par {}", format_time(report.solver_ticks), how,
                       format_time(report.par));
}

} // namespace

std::string report_text(const CheckReport& report, bool with_drawing) {
    std::string text = with_drawing ? report.drawing + report.legend : "";
    for (const Diagnostic& diagnostic : report.diagnostics.in_file_order()) {
        text += describe(report.file, diagnostic) + '\n';
    }
    return text + fmt::format("{}: {}\n", printable(report.file), summary(report));
}

std::string report_json(const std::vector<CheckReport>& reports, bool with_drawing) {
    using Json = nlohmann::ordered_json;
    Json list = Json::array();
    for (const CheckReport& report : reports) {
        Json entry{
            {"file", printable(report.file)}, {"name", report.name}, {"ok", report.is_ok()}, {"winnable", nullptr}};
        if (report.verdict && report.verdict != Verdict::gave_up) entry["winnable"] = report.verdict == Verdict::won;
        if (report.proof_ticks > 0) {
            entry["proof_ticks"] = report.proof_ticks;
        } else if (report.verdict == Verdict::won) {
            entry.update({{"solver_ticks", report.solver_ticks},
                          {"solver_throws", report.solver_throws},
                          {"solver_caught", report.solver_caught},
                          {"par_ticks", report.par}});
        }
        entry["diagnostics"] = Json::array();
        for (const Diagnostic& found : report.diagnostics.in_file_order()) {
            entry["diagnostics"].push_back({{"severity", severity_name(found.severity)},
                                            {"line", found.place.line},
                                            {"column", found.place.column},
                                            {"message", found.message}});
        }
        if (with_drawing) entry["map"] = report.drawing;
        list.push_back(std::move(entry));
    }
    return list.dump(2) + '\n';
}

} // namespace halflight
