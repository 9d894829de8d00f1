#include "halflight/app/live/reloader.hpp"

#include "halflight/app/script/proof.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"

#include <utility>

namespace halflight {
namespace {

/// The first error that `check` would report of levels that play nonetheless; empty if there is none.
std::string first_fault(const Catalog& catalog, const std::vector<Path>& paths, const std::atomic<bool>& stops) try {
    for (const Path& path : paths) {
        const CheckReport report =
            check_level(path.string(), catalog.reread(path), {.effort = {.stops = &stops}, .play_proof = play_proof});
        for (const Diagnostic& found : report.diagnostics.in_file_order()) {
            if (found.severity != Severity::warning) return describe(path.filename().string(), found);
        }
    }
    return {};
} catch (const UserError& error) {
    return printable(error.what());
}

} // namespace

Reloader::Reloader(CampaignSource source, std::vector<Path> files)
    : source_(std::move(source)), files_(std::move(files)), seen_(stamps()) {}

Reloader::Stamps Reloader::stamps() const {
    Stamps stamps;
    for (const Path& file : files_) {
        std::error_code missing;
        stamps.emplace_back(std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing));
    }
    return stamps;
}

bool Reloader::on_wake(Game& game, Seconds now) {
    constexpr Seconds kLookEvery = 0.2;
    if (now < due_) return false;
    due_ = now + kLookEvery;
    const Stamps before = std::exchange(seen_, stamps());
    if (before != seen_) reload_files(game, before);
    if (auto fault = checker_.take()) {
        error_ = std::move(*fault);
        unchecked_.clear();
    }
    if (!unchecked_.empty() && !checker_.is_busy()) {
        checker_.start([catalog = catalog_, paths = unchecked_](const std::atomic<bool>& stops) {
            return first_fault(catalog, paths, stops);
        });
    }
    return before != seen_;
}

void Reloader::reload_files(Game& game, const Stamps& before) {
    checker_.stop();
    catalog_ = {};
    catalog_.shelve(find_installed().campaigns);
    try {
        reload(game, catalog_.library(catalog_.choose(source_).campaign, source_, game.profile));
        error_.clear();
        for (std::size_t i = 0; i < files_.size(); ++i) {
            const bool edited = i >= before.size() || before[i] != seen_[i];
            if (edited && std::ranges::count(unchecked_, files_[i]) == 0) unchecked_.push_back(files_[i]);
        }
    } catch (const UserError& error) {
        error_ = printable(error.what());
        unchecked_.clear();
    }
    // An edited campaign may name more files. Those added get no stamp yet, so the next look reads them once more.
    for (const Path& file : catalog_.files()) {
        if (std::ranges::count(files_, file) == 0) files_.push_back(file);
    }
}

} // namespace halflight
