#pragma once

#include "halflight/base/preferences.hpp"
#include "halflight/game/campaign.hpp"
#include "halflight/world/world.hpp"

#include <functional>
#include <map>

namespace halflight {

/// How a level was won.
struct Score {
    Ticks ticks = 0;
    int stars = 0; ///< None until the level's par is known.
    bool operator==(const Score&) const = default;
};

/// Three within par, two within twice that, else one.
int stars_for(Ticks ticks, Ticks par);
/// In a level with stakes, how many of these the player has done: never been caught, and taken all the treasure.
std::optional<int> merits_in(const World& world);

/// The best score in each level that has been won, by level id.
using Progress = std::map<std::string, Score>;

/// Notes for good that the player has done something, such as meet a kind of creature. Returns whether that is new.
inline bool mark_once(Progress& progress, const std::string& what) {
    return progress.try_emplace(what, Score{0, 1}).second;
}

void keep_best(Progress& progress, const std::string& level_id, Score score);
bool is_unlocked(const Progress& progress, const Campaign& campaign, int index);

/// A level won on the way through a campaign.
struct Win : Score {
    std::string level_name;
    bool operator==(const Win&) const = default;
};

/// What a run of the abyss carries from floor to floor.
struct Descent {
    struct Floor {
        Tape tape;
        std::vector<int> wares; ///< Bought after it.

        bool operator==(const Floor&) const = default;
    };

    int lives = 3;
    int purse = 0; ///< Treasure that has not been spent.
    int wicks = 0;
    bool has_map = false;                     ///< Of the next floor.
    std::vector<std::string> losses;          ///< How each life went.
    std::optional<std::vector<Floor>> floors; ///< Kept while the run could enter a leaderboard.

    bool operator==(const Descent&) const = default;
};

/// One way through a campaign.
struct Playthrough {
    std::uint64_t id = 0;         ///< Tells it from others, those of a second game running at once too.
    bool from_level_flag = false; ///< Begun with `--level`.
    int index = 0;                ///< The level being played.
    std::vector<Win> scores;      ///< In order.
    /// This level's play from its start, kept while it could enter a leaderboard or be a ghost.
    std::optional<Tape> tape;
    Danger danger = Danger::normal;
    Flags<Danger> earlier_dangers; ///< What the creatures were set to before, since this level began.
    bool is_altered = false;       ///< A flag has changed this level's fog, light or map, now or before it was saved.
    bool is_repeat = false;        ///< It is practice at a level of the day, of which only the first attempt counts.
    std::optional<Descent> descent;

    bool operator==(const Playthrough&) const = default;
};

/// A game under way.
struct SavedGame {
    CampaignSource source;
    std::string level_name;
    std::string level_fingerprint;
    Playthrough playthrough;
    WorldState world;
    std::string level_id; ///< Empty in a save of format 1 or 2, until the level has been found.
    bool operator==(const SavedGame&) const = default;
};

/// What a file's level is known by when it turns up under another path.
struct LevelTraits {
    std::string name;
    std::string fingerprint;
    bool operator==(const LevelTraits&) const = default;
};

/// The quickest win of a level, to be raced as a ghost.
struct BestRun {
    std::string fingerprint;
    Danger danger = Danger::normal;
    Tape tape;

    bool operator==(const BestRun&) const = default;
};
inline constexpr int kMostBestRuns = 40;
inline constexpr std::size_t kMostBestHolds = 30'000; ///< In all of them together.

inline constexpr int kMostSavedGames = 100;
inline constexpr std::size_t kMostSavedHolds = 150'000; ///< In the tapes of all saved games: hours of brisk play.

/// All that is kept for a player.
struct Profile {
    Progress progress;
    std::vector<SavedGame> games;             ///< The latest first.
    std::map<std::string, LevelTraits> files; ///< Of the files in `progress`, as they were last seen.
    std::vector<BestRun> runs;                ///< Of the level last won first.

    /// Makes this the latest game. Only the few latest in its level are kept. Past the bound on all games, the
    /// campaign that has the most loses its oldest.
    void put(SavedGame game);
    void forget(std::uint64_t playthrough_id);
    /// Keeps the quicker of this and its level's best. Past the bounds, the level won longest ago loses its run.
    void keep_run(BestRun run);
    /// May be null.
    const BestRun* best_run(std::string_view fingerprint, Danger danger) const;
    bool operator==(const Profile&) const = default;
};

using RenameFile = std::function<std::string(const std::string&)>;
/// The profile with every path in it put through `rename`.
Profile with_files_renamed(const Profile& profile, const RenameFile& rename);

/// Applies to `stored` what has changed from `before` to `now`, so that another game's changes to it survive.
Profile merge(Profile stored, const Profile& before, const Profile& now);

} // namespace halflight
