#pragma once

#include "halflight/app/live/background_job.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"

namespace halflight {

/// Reloads the level files in play whenever one is saved. It polls, which works on every system and with editors
/// that save by renaming.
class Reloader final : public SessionHook {
public:
    Reloader(CampaignSource source, std::vector<Path> files);

    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return due_; }
    std::string status() const override { return error_; }

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    Stamps stamps() const;
    void reload_files(Game& game, const Stamps& before);

    CampaignSource source_;
    Catalog catalog_; ///< Of the last reload.
    std::vector<Path> files_;
    Stamps seen_;
    std::vector<Path> unchecked_;        ///< Edited since the last check that ran to its end.
    BackgroundJob<std::string> checker_; ///< It gives their first fault.
    std::string error_;
    Seconds due_ = 0;
};

} // namespace halflight
