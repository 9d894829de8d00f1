#include "halflight/app/script/proof.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/cli/commands.hpp"
#include "halflight/formats/level/builtin_files.hpp"
#include "halflight/formats/script/junit.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

namespace halflight {
namespace {

class Checker {
public:
    explicit Checker(Setup setup)
        : setup_(std::move(setup)), options_{.danger = setup_.overrides.danger.value_or(Danger::normal),
                                             .play_proof = play_proof} {}

    void check(const std::string& word) {
        if (const auto builtin = catalog_.find_level(word)) {
            return check_builtin(builtin->campaign->levels[builtin->start]);
        }
        if (!catalog_.is_name(word)) return check_file(own_or_installed({}, word));
        const CampaignRef campaign =
            catalog_.choose({.levels = {word}, .date = setup_.date.value_or(today_in_utc())}).campaign;
        if (campaign->is_endless()) {
            throw UserError(campaign->id + " has no end to check; try a level from `halflight generate`");
        }
        for (const CampaignLevel& level : campaign->levels) check_builtin(level);
    }

    /// For a word that names nothing that can be read.
    void add_error(const std::string& word, std::string_view message) {
        results.push_back({.name = word, .error = printable(message), .seconds = lap()});
    }

    std::vector<CheckReport> reports;
    std::vector<TestResult> results;
    std::vector<Path> files_read;
    bool is_whole = true; ///< No level names a file that it may not read.

private:
    using Clock = std::chrono::steady_clock;

    double lap() {
        const Clock::time_point start = std::exchange(lap_start_, Clock::now());
        return std::chrono::duration<double>(lap_start_ - start).count();
    }

    LevelFile load(const Path& path, const Parent* parent = nullptr) {
        files_read.push_back(path);
        LoadedFile loaded = parent == nullptr ? load_level_alone(path) : load_level_file(path, parent);
        files_read.insert(files_read.end(), loaded.named.begin(), loaded.named.end());
        is_whole = is_whole && !loaded.file.may_need_campaign;
        if (const ReadNamedFile read = loaded.file.read_named) {
            // For its proof, and whatever that includes.
            loaded.file.read_named = [this, read, path](const std::string& name, std::size_t limit) {
                std::string bytes = read(name, limit);
                files_read.push_back(path.parent_path() / name);
                return bytes;
            };
        }
        return std::move(loaded.file);
    }

    void add(CheckReport report) {
        TestResult result{.name = report.file, .seconds = lap()};
        for (const Diagnostic& diagnostic : report.diagnostics.in_file_order()) {
            if (diagnostic.severity >= Severity::fault) result.failures.push_back(describe(report.file, diagnostic));
        }
        results.push_back(std::move(result));
        reports.push_back(std::move(report));
    }

    void check_builtin(const CampaignLevel& level) {
        const BuiltinFile* file = find_builtin_level_file(level.id, setup_.edition);
        const std::string text =
            file == nullptr ? write_level_file(*level.in_edition(setup_.edition)) : std::string(file->text);
        add(check_level(level.id, read_level_file(text), options_));
    }

    void check_file(const Path& path) {
        if (std::error_code error; std::filesystem::is_directory(path, error)) {
            for (const Path& each : files_to_play(path)) check_file(each);
            return;
        }
        LevelFile file = load(path);
        const std::optional<CampaignFile> campaign = file.campaign;
        CheckReport report = check_level(path.string(), std::move(file), options_);
        if (campaign) check_campaign(path, *campaign, report);
        add(std::move(report));
    }

    /// A campaign is only as sound as its worst level.
    void check_campaign(const Path& path, const CampaignFile& campaign, CheckReport& report) {
        const Parent parent{path, campaign.shared};
        for (const CampaignFile::Entry& entry : campaign.levels) {
            try {
                check_entry(parent, entry.level);
                if (!reports.back().is_ok()) {
                    report.diagnostics.add(Severity::fault, entry.place,
                                           fmt::format("the level {} has errors", in_quotes(entry.level)));
                }
                const std::optional<Verdict> verdict = reports.back().verdict;
                if (verdict && verdict != Verdict::won && report.verdict != Verdict::unwinnable) {
                    report.verdict = verdict;
                }
            } catch (const UserError& error) {
                report.diagnostics.refuse(entry.place, printable(error.what()));
            }
        }
        // Playing has limits on the levels taken together. A pipe cannot be read again to try them.
        if (std::error_code unread; !report.is_ok() || !std::filesystem::is_regular_file(path, unread)) return;
        try {
            Catalog().choose({.levels = {path.string()}});
        } catch (const UserError& error) {
            report.diagnostics.refuse({}, printable(error.what()));
        }
    }

    void check_entry(const Parent& parent, const std::string& word) {
        if (catalog_.find_level(word)) return check(word);
        const Path path = parent.file.parent_path() / word;
        LevelFile file = load(no_pipe(path), &parent);
        if (file.campaign) {
            throw UserError(fmt::format("{} is a campaign, but a level is needed here", in_quotes(word)));
        }
        add(check_level(path.string(), std::move(file), options_));
    }

    Setup setup_;
    CheckOptions options_;
    Catalog catalog_;
    Clock::time_point lap_start_ = Clock::now();
};

/// Which files a level reads is known only afterwards, so the guard is asked then.
void write_junit(const Request& request, const Checker& checker) {
    FileGuard guard;
    for (const std::string& word : request.operands) guard.add_input(word);
    for (const Path& file : checker.files_read) guard.add_input(file);
    guard.check_output(request.text("junit"), "--junit");
    write_file(request.text("junit"), junit_report(checker.results));
}

} // namespace

int install_command(const Request& request) {
    const Path path = request.operands.front();
    if (std::error_code error; !std::filesystem::exists(no_pipe(path), error)) throw file_error("read", path);
    Checker checker(make_setup({}));
    checker.check((Path(".") / path).string());
    for (const CheckReport& report : checker.reports) print(report_text(report, false));
    if (!checker.is_whole || !std::ranges::all_of(checker.reports, &CheckReport::is_ok)) {
        warn("nothing was installed");
        return 1;
    }
    print(install(path, checker.files_read));
    return 0;
}

int check_command(const Request& request) {
    const bool prints_junit = request.text("junit") == "-";
    if (prints_junit && request.has("json")) throw UserError("--json and --junit both write to -");
    Checker checker(make_setup(request.settings()));
    int status = 0;
    std::size_t printed = 0;
    for (const std::string& word : request.operands) {
        try {
            checker.check(word);
        } catch (const UserError& error) {
            warn(error.what());
            checker.add_error(word, error.what());
            status = 2;
        }
        for (; !request.has("json") && !prints_junit && printed < checker.reports.size(); ++printed) {
            print(report_text(checker.reports[printed], request.has("draw")));
        }
    }
    if (request.has("json")) print(report_json(checker.reports, request.has("draw")));
    if (request.has("junit")) write_junit(request, checker);
    return std::max(status, std::ranges::all_of(checker.reports, &CheckReport::is_ok) ? 0 : 1);
}

} // namespace halflight
