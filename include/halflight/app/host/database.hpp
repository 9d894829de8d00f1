#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/game/game.hpp"

struct sqlite3;

namespace halflight {

inline constexpr int kBoardLength = 10;
inline constexpr int kDailyBoardsKept = 30;
inline constexpr int kVersionsKept = 8; ///< Boards of one level.

struct Player {
    std::string id;
    std::string name;
    Path folder; ///< Of their save.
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

    HostDatabase(const Path& state, Access access);

    /// Notes the visit. When `most_players` are known, a newcomer takes the place of one long gone, or else gets
    /// nothing: making keys is free, and must not push out those who still play.
    std::optional<Player> sign_in(const std::string& id, const std::optional<std::string>& name, int most_players,
                                  std::int64_t unix_time);
    /// Notes which version of each level the host now offers, and upgrades the boards that release 1.0.0 kept of them.
    void offer(const std::vector<CampaignLevel>& levels);
    /// Keeps it if it is the player's best, and among the level's best. Each version of a level has its own board.
    void submit(const Player& player, const Attempt& attempt);

    /// Fingerprints, by level id.
    using Versions = std::map<std::string, std::string>;

    Boards boards(const Versions& versions);
    /// Of each level as it was last offered.
    Boards boards() { return boards(current_versions()); }
    std::optional<std::string> recording(const std::string& level_id, int rank);

private:
    using Value = std::variant<std::int64_t, std::string>;
    using Rows = std::vector<std::vector<std::string>>;

    Rows query(const char* sql, const std::vector<Value>& values = {});
    int stored_format() { return std::stoi(query("PRAGMA user_version")[0][0]); }
    void migrate();
    Versions current_versions();
    void upgrade_board(const std::string& level, const std::string& from, const std::string& to);
    void trim_board(const std::string& level, const std::string& version);
    Path folder_of(const std::string& id) const { return state_ / "players" / id; }

    Path state_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

} // namespace halflight
