#include "halflight/game/upgrade.hpp"

#include "halflight/world/level/fingerprint.hpp"

namespace halflight {
namespace {

bool is_untouched(const SavedGame& saved, const Level& level) {
    const WorldState& world = saved.world;
    return saved.playthrough.scores.empty() && world.player == level.spawn && world.torch == Torch{} &&
           world.blow == Blow{};
}

} // namespace

void upgrade_saved_games(Game& game) {
    std::vector<SavedGame> kept;
    for (SavedGame& saved : game.profile.games) {
        const CampaignRef campaign = game.library->find(saved.source);
        if (is_fingerprint_1(saved.level_fingerprint) && campaign && saved.playthrough.index < campaign->size()) {
            const std::shared_ptr<const Level> level = campaign->level(saved.playthrough.index);
            if (saved.level_fingerprint == fingerprint_1(*level)) {
                if (!game.is_format_1 && is_untouched(saved, *level)) continue;
                saved.level_fingerprint = fingerprint(*level);
            }
        }
        kept.push_back(std::move(saved));
    }
    game.profile.games = std::move(kept);
}

} // namespace halflight
