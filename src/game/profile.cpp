#include "halflight/game/profile.hpp"

namespace halflight {
namespace {

// More than one, so that neither a second terminal nor a Z pressed from habit costs the game under way.
constexpr int kGamesKeptInALevel = 3;

bool are_in_one_series(const SavedGame& a, const SavedGame& b) {
    return a.source.levels == b.source.levels;
}

bool are_in_one_level(const SavedGame& a, const SavedGame& b) {
    return are_in_one_series(a, b) && a.playthrough.from_level_flag == b.playthrough.from_level_flag &&
           a.level_id == b.level_id && a.level_name == b.level_name;
}

} // namespace

int stars_for(Ticks ticks, Ticks par) {
    return ticks <= par ? 3 : ticks <= 2 * par ? 2 : 1;
}

std::optional<int> merits_in(const World& world) {
    if (!world.level().stakes) return std::nullopt;
    return (world.caught == 0 ? 1 : 0) + (treasures_taken(world) == count(world.pocketed) ? 1 : 0);
}

void keep_best(Progress& progress, const std::string& level_id, Score score) {
    Score& best = progress.try_emplace(level_id, score).first->second;
    best = {std::min(best.ticks, score.ticks), std::max(best.stars, score.stars)};
}

bool is_unlocked(const Progress& progress, const Campaign& campaign, int index) {
    return index == 0 || progress.contains(campaign.level_id(index - 1)) || progress.contains(campaign.level_id(index));
}

void Profile::put(SavedGame game) {
    forget(game.playthrough.id);
    int kept = 1;
    for (auto other = games.begin(); other != games.end();) {
        other = are_in_one_level(*other, game) && ++kept > kGamesKeptInALevel ? games.erase(other) : other + 1;
    }
    games.insert(games.begin(), std::move(game));
    if (count(games) > kMostSavedGames) {
        const auto games_in_series = [&](const SavedGame& one) {
            return std::ranges::count_if(games, [&](const SavedGame& other) { return are_in_one_series(one, other); });
        };
        games.erase(std::ranges::max_element(games.rbegin(), games.rend(), {}, games_in_series).base() - 1);
    }
    std::size_t holds = 0;
    for (SavedGame& each : games) {
        std::optional<Tape>& tape = each.playthrough.tape;
        if (tape && (holds += tape->size()) > kMostSavedHolds) tape.reset();
    }
}

void Profile::forget(std::uint64_t playthrough_id) {
    std::erase_if(games, [&](const SavedGame& game) { return game.playthrough.id == playthrough_id; });
}

const BestRun* Profile::best_run(std::string_view fingerprint, Danger danger) const {
    const auto found = std::ranges::find_if(
        runs, [&](const BestRun& run) { return run.fingerprint == fingerprint && run.danger == danger; });
    return found == runs.end() ? nullptr : &*found;
}

void Profile::keep_run(BestRun run) {
    if (const BestRun* best = best_run(run.fingerprint, run.danger)) {
        if (length_of(best->tape) <= length_of(run.tape)) run = *best;
        runs.erase(runs.begin() + (best - runs.data()));
    }
    runs.insert(runs.begin(), std::move(run));
    std::size_t holds = 0;
    int kept = 0;
    for (const BestRun& each : runs) {
        holds += each.tape.size();
        if (holds <= kMostBestHolds && kept < kMostBestRuns) ++kept;
    }
    runs.resize(kept);
}

Profile with_files_renamed(const Profile& profile, const RenameFile& rename) {
    const auto renamed = [&](const std::string& id) { return is_file_id(id) ? rename(id) : id; };
    Profile result{.games = profile.games, .runs = profile.runs};
    for (const auto& [id, score] : profile.progress) result.progress[renamed(id)] = score;
    for (const auto& [id, traits] : profile.files) result.files[renamed(id)] = traits;
    for (SavedGame& game : result.games) {
        for (std::string& word : game.source.levels) word = renamed(word);
        game.level_id = renamed(game.level_id);
    }
    return result;
}

Profile merge(Profile stored, const Profile& before, const Profile& now) {
    for (const auto& [level_id, score] : before.progress) {
        if (now.progress.contains(level_id)) continue;
        stored.progress.erase(level_id); // It has followed its file to another path.
        stored.files.erase(level_id);
    }
    for (const auto& [level_id, traits] : now.files) stored.files[level_id] = traits;
    for (const auto& [level_id, score] : now.progress) keep_best(stored.progress, level_id, score);
    for (const SavedGame& old : before.games) {
        const auto is_same_playthrough = [&](const SavedGame& game) {
            return game.playthrough.id == old.playthrough.id;
        };
        if (std::ranges::any_of(now.games, is_same_playthrough)) continue;
        // If it has moved on since, another game is still playing it.
        std::erase_if(stored.games,
                      [&](const SavedGame& game) { return is_same_playthrough(game) && game.world == old.world; });
    }
    for (int i = count(now.games) - 1; i >= 0; --i) {
        if (std::ranges::count(before.games, now.games[i]) == 0) stored.put(now.games[i]);
    }
    for (int i = count(now.runs) - 1; i >= 0; --i) {
        if (std::ranges::count(before.runs, now.runs[i]) == 0) stored.keep_run(now.runs[i]);
    }
    return stored;
}

} // namespace halflight
