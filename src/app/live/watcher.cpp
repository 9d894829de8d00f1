#include "halflight/app/live/watcher.hpp"

#include "halflight/base/text.hpp"

#include <utility>

namespace halflight {

Watcher::Watcher(CampaignSource source, std::vector<Path> files)
    : source_(std::move(source)), files_(std::move(files)), seen_(stamps()) {}

Watcher::Stamps Watcher::stamps() const {
    Stamps stamps;
    for (const Path& file : files_) {
        std::error_code missing;
        stamps.emplace_back(std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing));
    }
    return stamps;
}

bool Watcher::on_wake(Game& game, Seconds now) {
    constexpr Seconds kLookEvery = 0.2;
    if (now < due_) return false;
    due_ = now + kLookEvery;
    if (const Stamps latest = stamps(); std::exchange(seen_, latest) == latest) return false;

    Catalog catalog;
    try {
        reload(game, catalog.library(catalog.choose(source_).campaign, source_, game.profile));
        error_.clear();
    } catch (const UserError& error) {
        error_ = printable(error.what());
    }
    // An edited campaign may name more files. Those added get no stamp yet, so the next look reads them once more.
    for (const Path& file : catalog.files()) {
        if (std::ranges::count(files_, file) == 0) files_.push_back(file);
    }
    return error_.empty();
}

} // namespace halflight
