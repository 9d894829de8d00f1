#pragma once

#include "halflight/game/game.hpp"
#include "halflight/host/save_places.hpp"

#include <atomic>

namespace SQLite {
class Database;
} // namespace SQLite

namespace halflight {

inline constexpr int kBoardLength = 10;
inline constexpr int kDailyBoardsKept = 30;
inline constexpr int kVersionsKept = 8; ///< Boards of one level.

struct BoardEntry {
    std::string name;
    Ticks ticks = 0; ///< Less is better, so a run of the abyss has its score here, below zero.

    bool operator==(const BoardEntry&) const = default;
};

inline std::string format_result(Ticks ticks) {
    return ticks < 0 ? std::to_string(-ticks) + " points" : format_time(ticks);
}

/// The best times of all players, by level id.
using Boards = std::map<std::string, std::vector<BoardEntry>>;

struct Player {
    std::string id;
    std::string name; ///< Once the database knows them, its name for them counts.
    Path folder;      ///< Of their save.
    std::string key;  ///< The fingerprint that sshd logs. Empty for one who has not come since release 1.0.0.
};

struct KnownPlayer {
    Player player;
    std::int64_t seen = 0; ///< Unix time, to within an hour.
    int scores = 0;
};

/// Where a player is on a board, after a win.
struct Standing {
    int rank = 0; ///< Of their best. 0 if that is not on the board.
    int board_size = 0;
    bool improved = false; ///< This win is the entry.
    bool operator==(const Standing&) const = default;
};

/// The first place of a board.
struct Record {
    std::string level_id;
    BoardEntry entry;
    bool operator==(const Record&) const = default;
};

/// A won level, with the script that wins it again.
struct Attempt {
    std::string level_id;
    std::string level_fingerprint;
    Ticks ticks = 0;
    std::string script;
};

/// What all the games of a host share: who has played, and the leaderboards. Open it only for as long as it is used.
/// Failures throw a UserError.
class HostDatabase {
public:
    enum class Access { read, write };

    /// To read, there need be no file yet. A wait for another's lock ends after ten seconds, or at `gives_up`.
    HostDatabase(const Path& state, Access access, std::atomic<bool>* gives_up = nullptr);

    /// Notes the visit, and returns the player's name, which is not the wanted one if that is taken or reserved, or if
    /// the operator has fixed theirs.
    std::string sign_in(const Player& player, const std::optional<std::string>& wanted_name, int most_saves,
                        std::int64_t unix_time);
    /// The latest seen first.
    std::vector<KnownPlayer> players();
    /// Throws if the name is taken. It may be a reserved one.
    void rename(const std::string& id, const std::string& name);
    /// With their scores.
    void erase(const std::string& id);

    /// Notes which version of each level the host now offers, and upgrades the boards that release 1.0.0 kept of them.
    void offer(const std::vector<CampaignLevel>& levels);
    /// Keeps it if it is the player's best, and among the level's best. Each version of a level has its own board.
    Standing submit(const Player& player, const Attempt& attempt);

    /// Fingerprints, by level id.
    using Versions = std::map<std::string, std::string>;

    Boards boards(const Versions& versions);
    /// Of each level as it was last offered, but in this edition if it has several.
    Versions current_versions(int edition = kNewestEdition);
    std::optional<std::string> recording(const std::string& level_id, const std::string& version, int rank);
    /// The latest set first.
    std::vector<Record> recent_records(const Versions& versions, int most);
    /// Returns what it was.
    std::optional<BoardEntry> delete_score(const std::string& level_id, const std::string& version, int rank);
    /// Throws if the file is damaged.
    void check_integrity();

private:
    /// See query.hpp.
    template <class... Columns>
    std::vector<std::tuple<Columns...>> query(const char* sql, const auto&... values);
    /// The first column of the first row.
    template <class Column>
    std::optional<Column> first(const char* sql, const auto&... values);
    void migrate(bool is_stored);
    void migrate_players(bool notes_visits);
    std::optional<std::string> holder_of(const std::string& name);
    std::string free_name(const std::string& like);
    void set_name(const std::string& id, const std::string& name);
    bool take_name(const std::string& id, const std::string& name, std::int64_t unix_time);
    bool has_played(const std::string& id);
    /// Returns their name.
    std::string enrol(const Player& player, std::int64_t unix_time);
    void forget_a_passer_by(int most_saves);
    void upgrade_board(const std::string& level, const std::string& from, const std::string& to);
    void trim_board(const std::string& level, const std::string& version);
    Path folder_of(const std::string& id) const { return player_folder(state_, id); }

    Path state_;
    std::shared_ptr<SQLite::Database> database_;
};

} // namespace halflight
