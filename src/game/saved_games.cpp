#include "halflight/game/saved_games.hpp"

namespace halflight {
namespace {

/// A level is known by its id, how it plays and its name. Files are renumbered and edited, so the most of the three
/// win.
std::optional<int> place_of(const SavedGame& saved, const Campaign& campaign) {
    const int was = saved.playthrough.index;
    if (campaign.is_endless()) return std::min(was, campaign.size() - 1);
    const auto likeness = [&](int index) {
        const CampaignLevel& level = campaign.levels[index];
        const bool has_id = level.id == saved.level_id;
        const bool plays_alike = level.with_fingerprint(saved.level_fingerprint) != nullptr;
        const bool has_name = level.level->name == saved.level_name;
        // Many levels share a name, so that alone counts only in a save that has no id. One that was played by itself
        // has its id as its campaign's.
        const bool is_alone = saved.source.levels == std::vector{level.id};
        const bool is_it = has_id || is_alone || plays_alike || (saved.level_id.empty() && has_name);
        return std::tuple(is_it, std::ranges::count(std::array{has_id, plays_alike, has_name}, true), has_id,
                          plays_alike, index == was);
    };
    constexpr int kAllThree = 3;
    int best = std::min(was, campaign.size() - 1);
    auto most = likeness(best);
    for (int index = 0; index < campaign.size() && std::get<1>(most) < kAllThree; ++index) {
        if (const auto alike = likeness(index); alike > most) std::tie(best, most) = std::pair(index, alike);
    }
    return std::get<0>(most) ? std::optional(best) : std::nullopt;
}

} // namespace

void place_saved_games(Game& game) {
    for (SavedGame& saved : game.profile.games) {
        const CampaignRef campaign = game.library->find(saved.source);
        if (const auto index = campaign ? place_of(saved, *campaign) : std::nullopt) {
            saved.playthrough.index = *index;
            saved.level_id = campaign->level_id(*index);
        }
    }
}

} // namespace halflight
