#include "halflight/app/cli/commands.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/formats/level/builtin_files.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

class Checker {
public:
    void check(const std::string& word) {
        if (const auto builtin = catalog_.find_level(word)) {
            return check_builtin(builtin->campaign->levels[builtin->start]);
        }
        if (!catalog_.is_name(word)) return check_file(word);
        const CampaignRef campaign = catalog_.choose({.levels = {word}, .date = today_in_utc()}).campaign;
        if (campaign->is_endless()) {
            throw UserError("endless has no end to check; try a level from `halflight generate`");
        }
        for (const CampaignLevel& level : campaign->levels) check_builtin(level);
    }

    std::vector<CheckReport> reports;

private:
    void check_builtin(const CampaignLevel& level) {
        const auto files = builtin_level_files();
        const auto file = std::ranges::find(files, level.id, &BuiltinFile::name);
        const std::string text = file == files.end() ? write_level_file(*level.level) : std::string(file->text);
        reports.push_back(check_level(level.id, read_level_file(text)));
    }

    void check_file(const Path& path) {
        if (std::error_code error; std::filesystem::is_directory(path, error)) {
            for (const Path& each : files_to_play(path)) check_file(each);
            return;
        }
        LevelFile file = load_level_file(path).file;
        const std::optional<CampaignFile> campaign = file.campaign;
        CheckReport report = check_level(path.string(), std::move(file));
        if (campaign) check_campaign(path, *campaign, report);
        reports.push_back(std::move(report));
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
                if (verdict && verdict != Verdict::won && report.verdict != Verdict::unwinnable)
                    report.verdict = verdict;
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
        LevelFile file = load_level_file(path, &parent).file;
        if (file.campaign) {
            throw UserError(fmt::format("{} is a campaign, but a level is needed here", in_quotes(word)));
        }
        reports.push_back(check_level(path.string(), std::move(file)));
    }

    Catalog catalog_;
};

} // namespace

int check_command(const Request& request) {
    Checker checker;
    int status = 0;
    std::size_t printed = 0;
    for (const std::string& word : request.operands) {
        try {
            checker.check(word);
        } catch (const UserError& error) {
            warn(error.what());
            status = 2;
        }
        for (; !request.has("json") && printed < checker.reports.size(); ++printed) {
            print(report_text(checker.reports[printed], request.has("draw")));
        }
    }
    if (request.has("json")) print(report_json(checker.reports, request.has("draw")));
    return std::max(status, std::ranges::all_of(checker.reports, &CheckReport::is_ok) ? 0 : 1);
}

} // namespace halflight
