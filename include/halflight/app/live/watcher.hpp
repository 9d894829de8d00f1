#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"

namespace halflight {

/// Reloads the level files in play whenever one is saved. It polls, which works on every system and with editors
/// that save by renaming.
class Watcher final : public SessionHook {
public:
    Watcher(CampaignSource source, std::vector<Path> files);

    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return due_; }
    std::string status() const override { return error_; }

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    Stamps stamps() const;

    CampaignSource source_;
    std::vector<Path> files_;
    Stamps seen_;
    std::string error_;
    Seconds due_ = 0;
};

} // namespace halflight
