#include "halflight/game/saved_games.hpp"

#include "halflight/world/level/fingerprint.hpp"

namespace halflight {
namespace {

bool is_untouched(const SavedGame& saved, const Level& level) {
    const WorldState& world = saved.world;
    return saved.playthrough.scores.empty() && world.player == level.spawn && world.torch == Torch{} &&
           world.blow == Blow{};
}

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

/// Saves of formats 1 and 2 have no names for the levels that were won, which were those just before.
void name_wins(SavedGame& saved, const Campaign& campaign) {
    int index = saved.playthrough.index + (saved.world.won ? 1 : 0) - count(saved.playthrough.scores);
    for (Win& win : saved.playthrough.scores) {
        if (win.level_name.empty() && index >= 0) win.level_name = campaign.level_name(index);
        ++index;
    }
}

} // namespace

void place_saved_games(Game& game) {
    std::vector<SavedGame> kept;
    for (SavedGame& saved : game.profile.games) {
        const CampaignRef campaign = game.library->find(saved.source);
        if (const auto index = campaign ? place_of(saved, *campaign) : std::nullopt) {
            saved.playthrough.index = *index;
            saved.level_id = campaign->level_id(*index);
            name_wins(saved, *campaign);
            const LevelRef level = is_fingerprint_1(saved.level_fingerprint) ? campaign->level(*index, 1) : nullptr;
            if (level && saved.level_fingerprint == fingerprint_1(*level)) {
                if (!game.is_format_1 && is_untouched(saved, *level)) continue;
                saved.level_fingerprint = fingerprint(*level);
            }
        }
        kept.push_back(std::move(saved));
    }
    game.profile.games = std::move(kept);
}

} // namespace halflight
