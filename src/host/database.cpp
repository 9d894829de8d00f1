#include "halflight/host/database.hpp"

#include "halflight/app/storage/catalog.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "query.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <SQLiteCpp/Backup.h>
#include <array>
#include <ctime>
#include <utility>

namespace halflight {
namespace {

constexpr std::array kDatedBoards{"daily-[0-9]*", "tonight-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"};

int wait_for_lock(void* gives_up, int tries) {
    constexpr int kMilliseconds = 25;
    constexpr int kMostTries = 10'000 / kMilliseconds;
    if (tries >= kMostTries || (gives_up != nullptr && *static_cast<std::atomic<bool>*>(gives_up))) return 0;
    sqlite3_sleep(kMilliseconds);
    return 1;
}

} // namespace

// A transaction that an exception leaves open is rolled back when the database is closed.

HostDatabase::HostDatabase(const Path& state, Access access, std::atomic<bool>* gives_up) : state_(state) {
    const Path path = state / "halflight.db";
    std::error_code unknown;
    const bool is_blank = access == Access::read && !std::filesystem::exists(path, unknown) && !unknown;
    try {
        // Even to read it is opened for writing where that is allowed, so that a killed game's journal is rolled back.
        database_ = std::make_shared<SQLite::Database>(is_blank ? ":memory:" : path.c_str(),
                                                       SQLite::OPEN_READWRITE |
                                                           (access == Access::write ? SQLite::OPEN_CREATE : 0));
        sqlite3_busy_handler(database_->getHandle(), wait_for_lock, gives_up);
        const int format = first<int>("PRAGMA user_version").value();
        if (format > kDatabaseFormat) throw UserError(fmt::format("{} is from a newer halflight", path.string()));
        if (format == kDatabaseFormat) return;
        if (access == Access::read) {
            // A look at the boards changes nothing, so it is a copy that is brought up to date.
            const auto stored =
                std::exchange(database_, std::make_shared<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE));
            SQLite::Backup(*database_, *stored).executeStep();
        }
    } catch (const SQLite::Exception& error) {
        throw UserError(fmt::format("cannot open {}: {}", path.string(), error.what()));
    }
    migrate(access == Access::write);
}

void HostDatabase::offer(const std::vector<CampaignLevel>& levels) {
    Versions known;
    for (const auto& [level, version] : query<std::string, std::string>("SELECT level, fingerprint FROM offered")) {
        known[level] = version;
    }
    std::set<std::string> not_upgraded;
    for (const auto& [level, version] :
         query<std::string, std::string>("SELECT DISTINCT level, fingerprint FROM scores")) {
        if (is_fingerprint_1(version)) not_upgraded.insert(level);
    }
    // Most visits change nothing, and so need not wait for the disk.
    bool is_writing = false;
    const auto begin_writing = [&] {
        if (!std::exchange(is_writing, true)) query("BEGIN IMMEDIATE");
    };
    for (const auto& [id, level, earlier] : levels) {
        const std::string version = fingerprint(*level);
        if (known[id] != version) {
            begin_writing();
            query("INSERT OR REPLACE INTO offered VALUES (?, ?)", id, version);
        }
        if (!not_upgraded.contains(id)) continue;
        const std::string old_version = fingerprint_1(*level);
        if (query("SELECT 1 FROM scores WHERE level = ? AND fingerprint = ?", id, old_version).empty()) continue;
        begin_writing();
        upgrade_board(id, old_version, version);
    }
    if (!is_writing) return;
    for (const std::string pattern : kDatedBoards) {
        query("DELETE FROM offered WHERE level IN"
              " (SELECT level FROM offered WHERE level GLOB ? ORDER BY level DESC LIMIT -1 OFFSET ?)",
              pattern, kDailyBoardsKept);
    }
    query("COMMIT");
}

void HostDatabase::trim_board(const std::string& level, const std::string& version) {
    query("DELETE FROM scores WHERE entry IN"
          " (SELECT entry FROM scores WHERE level = ? AND fingerprint = ? ORDER BY ticks, entry LIMIT -1 OFFSET ?)",
          level, version, kBoardLength);
}

Standing HostDatabase::submit(const Player& player, const Attempt& attempt) {
    const std::string& level = attempt.level_id;
    const std::string& version = attempt.level_fingerprint;
    query("BEGIN IMMEDIATE");
    query("DELETE FROM scores WHERE level = ? AND fingerprint = ? AND player = ? AND ticks > ?", level, version,
          player.id, attempt.ticks);
    query("INSERT OR IGNORE INTO scores (level, player, fingerprint, name, ticks, script) VALUES (?, ?, ?, ?, ?, ?)",
          level, player.id, version, enrol(player, std::time(nullptr)), attempt.ticks, attempt.script);
    const bool is_entered = database_->getChanges() > 0;
    trim_board(level, version);
    // Past the bound, the board that has gone longest without an entry goes, but never the one on offer.
    query(
        "DELETE FROM scores WHERE level = ?1 AND fingerprint IN"
        " (SELECT fingerprint FROM scores WHERE level = ?1 GROUP BY fingerprint ORDER BY"
        " fingerprint IN (SELECT fingerprint FROM offered WHERE level = ?1) DESC, max(entry) DESC LIMIT -1 OFFSET ?2)",
        level, kVersionsKept);
    for (const std::string pattern : kDatedBoards) {
        query("DELETE FROM scores WHERE level IN"
              " (SELECT DISTINCT level FROM scores WHERE level GLOB ? ORDER BY level DESC LIMIT -1 OFFSET ?)",
              pattern, kDailyBoardsKept);
    }
    const auto board = query<std::string>(
        "SELECT player FROM scores WHERE level = ? AND fingerprint = ? ORDER BY ticks, entry", level, version);
    query("COMMIT");
    const auto own = std::ranges::find(board, std::tuple{player.id});
    if (own == board.end()) return {0, count(board), false};
    return {static_cast<int>(own - board.begin()) + 1, count(board), is_entered};
}

HostDatabase::Versions HostDatabase::current_versions(int edition) {
    Versions versions;
    // A level that has not been offered since release 1.0.0 goes by its latest entry.
    for (const char* sql :
         {"SELECT level, fingerprint FROM scores ORDER BY entry", "SELECT level, fingerprint FROM offered"}) {
        for (const auto& [level, version] : query<std::string, std::string>(sql)) versions[level] = version;
    }
    // By fingerprint, since one of the operator's levels may have the name of one of the game's.
    const Catalog builtin;
    for (const CampaignRef& campaign : builtin.campaigns()) {
        for (const CampaignLevel& level : campaign->levels) {
            for (auto& [id, version] : versions) {
                const bool is_its_board = id == level.id || id == campaign->id + '-' + level.id;
                if (is_its_board && !level.earlier.empty() && level.with_fingerprint(version)) {
                    version = fingerprint(*level.in_edition(edition));
                }
            }
        }
    }
    return versions;
}

Boards HostDatabase::boards(const Versions& versions) {
    Boards boards;
    for (const auto& [level, version, name, ticks] : query<std::string, std::string, std::string, Ticks>(
             "SELECT level, fingerprint, name, ticks FROM scores ORDER BY ticks, entry")) {
        if (versions.contains(level) && versions.at(level) == version) boards[level].push_back({name, ticks});
    }
    return boards;
}

std::optional<std::string> HostDatabase::recording(const std::string& level_id, const std::string& version, int rank) {
    return first<std::string>(
        "SELECT script FROM scores WHERE level = ? AND fingerprint = ? ORDER BY ticks, entry LIMIT 1 OFFSET ?",
        level_id, version, rank - 1);
}

std::vector<Record> HostDatabase::recent_records(const Versions& versions, int most) {
    std::vector<Record> records;
    for (const auto& [level, version, name, ticks] : query<std::string, std::string, std::string, Ticks>(
             "SELECT level, fingerprint, name, ticks FROM (SELECT level, fingerprint, name, ticks, entry,"
             " row_number() OVER (PARTITION BY level, fingerprint ORDER BY ticks, entry) AS place FROM scores)"
             " WHERE place = 1 ORDER BY entry DESC")) {
        if (versions.contains(level) && versions.at(level) == version && count(records) < most) {
            records.push_back({level, {name, ticks}});
        }
    }
    return records;
}

std::optional<BoardEntry> HostDatabase::delete_score(const std::string& level_id, const std::string& version,
                                                     int rank) {
    const auto rows =
        query<std::string, Ticks>("DELETE FROM scores WHERE entry = (SELECT entry FROM scores WHERE level = ? AND"
                                  " fingerprint = ? ORDER BY ticks, entry LIMIT 1 OFFSET ?) RETURNING name, ticks",
                                  level_id, version, rank - 1);
    return rows.empty() ? std::nullopt : std::optional(BoardEntry{std::get<0>(rows[0]), std::get<1>(rows[0])});
}

void HostDatabase::check_integrity() {
    const std::string finding = first<std::string>("PRAGMA quick_check(1)").value();
    if (finding != "ok") throw UserError(fmt::format("the database in {} is damaged: {}", state_.string(), finding));
}

} // namespace halflight
