#include "halflight/host/database.hpp"

#include "halflight/app/storage/catalog.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <array>
#include <ctime>
#include <utility>

namespace halflight {
namespace {

constexpr int kDatabaseFormat = 2;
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

HostDatabase::HostDatabase(const Path& state, Access access, std::atomic<bool>* gives_up)
    : state_(state), database_(nullptr, sqlite3_close) {
    const Path path = state / "halflight.db";
    std::error_code error;
    const bool is_blank = access == Access::read && !std::filesystem::exists(path, error) && !error;
    sqlite3* opened = nullptr;
    // Even to read it is opened for writing where that is allowed, so that a killed game's journal is rolled back.
    const int status =
        sqlite3_open_v2(is_blank ? ":memory:" : path.c_str(), &opened,
                        SQLITE_OPEN_READWRITE | (access == Access::write ? SQLITE_OPEN_CREATE : 0), nullptr);
    database_.reset(opened);
    if (status != SQLITE_OK) throw UserError(fmt::format("cannot open {}: {}", path.string(), sqlite3_errstr(status)));
    sqlite3_busy_handler(opened, wait_for_lock, gives_up);
    const int format = stored_format();
    if (format > kDatabaseFormat) throw UserError(fmt::format("{} is from a newer halflight", path.string()));
    if (format == 1 && access == Access::read) {
        // A look at the boards needs no right to write, and leaves the file as the running games know it.
        query("CREATE TEMP TABLE offered (level TEXT, fingerprint TEXT)");
    } else if (format < kDatabaseFormat) {
        migrate();
    }
}

void HostDatabase::migrate() {
    query("BEGIN IMMEDIATE");
    // Another game may have done it while this one waited.
    if (const int format = stored_format(); format < kDatabaseFormat) {
        if (format == 1) query("ALTER TABLE scores RENAME TO scores_1");
        if (format == 1) query("ALTER TABLE players RENAME TO players_1");
        query("CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE UNIQUE,"
              " seen INTEGER NOT NULL, key TEXT NOT NULL DEFAULT '')");
        query("CREATE TABLE offered (level TEXT PRIMARY KEY, fingerprint TEXT NOT NULL)");
        query("CREATE TABLE scores (entry INTEGER PRIMARY KEY AUTOINCREMENT, level TEXT NOT NULL,"
              " player TEXT NOT NULL, fingerprint TEXT NOT NULL, name TEXT NOT NULL, ticks INTEGER NOT NULL,"
              " script TEXT NOT NULL, UNIQUE (level, fingerprint, player))");
        if (format == 1) {
            query("INSERT INTO scores SELECT * FROM scores_1");
            query("DROP TABLE scores_1");
            migrate_players();
        }
        query(fmt::format("PRAGMA user_version = {}", kDatabaseFormat).c_str());
    }
    query("COMMIT");
}

HostDatabase::Rows HostDatabase::query(const char* sql, const std::vector<Value>& values) {
    sqlite3_stmt* prepared = nullptr;
    int status = sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
    for (int i = 0; i < count(values) && status == SQLITE_OK; ++i) {
        const auto* text = std::get_if<std::string>(&values[i]);
        status = text != nullptr ? sqlite3_bind_text(prepared, i + 1, text->data(), count(*text), nullptr)
                                 : sqlite3_bind_int64(prepared, i + 1, std::get<std::int64_t>(values[i]));
    }
    Rows rows;
    if (status == SQLITE_OK) status = sqlite3_step(prepared);
    for (; status == SQLITE_ROW; status = sqlite3_step(prepared)) {
        rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
            const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(prepared, column));
            rows.back().emplace_back(text == nullptr ? "" : text);
        }
    }
    if (status != SQLITE_DONE) {
        throw UserError(fmt::format("the database in {}: {}", state_.string(), sqlite3_errmsg(database_.get())));
    }
    return rows;
}

void HostDatabase::offer(const std::vector<CampaignLevel>& levels) {
    Versions known;
    for (const auto& row : query("SELECT level, fingerprint FROM offered")) known[row[0]] = row[1];
    std::set<std::string> not_upgraded;
    for (const auto& row : query("SELECT DISTINCT level, fingerprint FROM scores")) {
        if (is_fingerprint_1(row[1])) not_upgraded.insert(row[0]);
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
            query("INSERT OR REPLACE INTO offered VALUES (?, ?)", {id, version});
        }
        if (!not_upgraded.contains(id)) continue;
        const std::string old_version = fingerprint_1(*level);
        if (query("SELECT 1 FROM scores WHERE level = ? AND fingerprint = ?", {id, old_version}).empty()) continue;
        begin_writing();
        upgrade_board(id, old_version, version);
    }
    if (!is_writing) return;
    for (const std::string pattern : kDatedBoards) {
        query("DELETE FROM offered WHERE level IN"
              " (SELECT level FROM offered WHERE level GLOB ? ORDER BY level DESC LIMIT -1 OFFSET ?)",
              {pattern, kDailyBoardsKept});
    }
    query("COMMIT");
}

void HostDatabase::upgrade_board(const std::string& level, const std::string& from, const std::string& to) {
    // A player who is on both boards keeps the better entry.
    query("DELETE FROM scores WHERE level = ?1 AND fingerprint IN (?2, ?3) AND EXISTS"
          " (SELECT 1 FROM scores AS other WHERE other.level = ?1 AND other.fingerprint IN (?2, ?3)"
          " AND other.player = scores.player AND (other.ticks, other.entry) < (scores.ticks, scores.entry))",
          {level, from, to});
    query("UPDATE scores SET fingerprint = ?3, script = replace(script, 'fingerprint ' || ?2, 'fingerprint ' || ?3)"
          " WHERE level = ?1 AND fingerprint = ?2",
          {level, from, to});
    trim_board(level, to);
}

void HostDatabase::trim_board(const std::string& level, const std::string& version) {
    query("DELETE FROM scores WHERE entry IN"
          " (SELECT entry FROM scores WHERE level = ? AND fingerprint = ? ORDER BY ticks, entry LIMIT -1 OFFSET ?)",
          {level, version, kBoardLength});
}

Standing HostDatabase::submit(const Player& player, const Attempt& attempt) {
    const std::string& level = attempt.level_id;
    const std::string& version = attempt.level_fingerprint;
    query("BEGIN IMMEDIATE");
    query("DELETE FROM scores WHERE level = ? AND fingerprint = ? AND player = ? AND ticks > ?",
          {level, version, player.id, attempt.ticks});
    query("INSERT OR IGNORE INTO scores (level, player, fingerprint, name, ticks, script) VALUES (?, ?, ?, ?, ?, ?)",
          {level, player.id, version, enrol(player, std::time(nullptr)), attempt.ticks, attempt.script});
    const bool is_entered = sqlite3_changes(database_.get()) > 0;
    trim_board(level, version);
    // Past the bound, the board that has gone longest without an entry goes, but never the one on offer.
    query(
        "DELETE FROM scores WHERE level = ?1 AND fingerprint IN"
        " (SELECT fingerprint FROM scores WHERE level = ?1 GROUP BY fingerprint ORDER BY"
        " fingerprint IN (SELECT fingerprint FROM offered WHERE level = ?1) DESC, max(entry) DESC LIMIT -1 OFFSET ?2)",
        {level, kVersionsKept});
    for (const std::string pattern : kDatedBoards) {
        query("DELETE FROM scores WHERE level IN"
              " (SELECT DISTINCT level FROM scores WHERE level GLOB ? ORDER BY level DESC LIMIT -1 OFFSET ?)",
              {pattern, kDailyBoardsKept});
    }
    const Rows board =
        query("SELECT player FROM scores WHERE level = ? AND fingerprint = ? ORDER BY ticks, entry", {level, version});
    query("COMMIT");
    const auto own = std::ranges::find(board, std::vector{player.id});
    if (own == board.end()) return {0, count(board), false};
    return {static_cast<int>(own - board.begin()) + 1, count(board), is_entered};
}

HostDatabase::Versions HostDatabase::current_versions(int edition) {
    Versions versions;
    // A level that has not been offered since release 1.0.0 goes by its latest entry.
    for (const auto& row : query("SELECT level, fingerprint FROM scores ORDER BY entry")) versions[row[0]] = row[1];
    for (const auto& row : query("SELECT level, fingerprint FROM offered")) versions[row[0]] = row[1];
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
    for (const auto& row : query("SELECT level, fingerprint, name, ticks FROM scores ORDER BY ticks, entry")) {
        const auto version = versions.find(row[0]);
        if (version != versions.end() && version->second == row[1]) {
            boards[row[0]].push_back({row[2], std::stoll(row[3])});
        }
    }
    return boards;
}

std::optional<std::string> HostDatabase::recording(const std::string& level_id, const std::string& version, int rank) {
    const Rows rows =
        query("SELECT script FROM scores WHERE level = ? AND fingerprint = ? ORDER BY ticks, entry LIMIT 1 OFFSET ?",
              {level_id, version, rank - 1});
    return rows.empty() ? std::nullopt : std::optional(rows[0][0]);
}

std::vector<Record> HostDatabase::recent_records(const Versions& versions, int most) {
    std::vector<Record> records;
    for (const auto& row :
         query("SELECT level, fingerprint, name, ticks FROM (SELECT level, fingerprint, name, ticks, entry,"
               " row_number() OVER (PARTITION BY level, fingerprint ORDER BY ticks, entry) AS place FROM scores)"
               " WHERE place = 1 ORDER BY entry DESC")) {
        const auto version = versions.find(row[0]);
        if (version == versions.end() || version->second != row[1] || count(records) == most) continue;
        records.push_back({row[0], {row[2], std::stoll(row[3])}});
    }
    return records;
}

std::optional<BoardEntry> HostDatabase::delete_score(const std::string& level_id, const std::string& version,
                                                     int rank) {
    const Rows rows = query("DELETE FROM scores WHERE entry = (SELECT entry FROM scores WHERE level = ? AND"
                            " fingerprint = ? ORDER BY ticks, entry LIMIT 1 OFFSET ?) RETURNING name, ticks",
                            {level_id, version, rank - 1});
    return rows.empty() ? std::nullopt : std::optional(BoardEntry{rows[0][0], std::stoll(rows[0][1])});
}

void HostDatabase::check_integrity() {
    const std::string finding = query("PRAGMA quick_check(1)")[0][0];
    if (finding != "ok") throw UserError(fmt::format("the database in {} is damaged: {}", state_.string(), finding));
}

} // namespace halflight
