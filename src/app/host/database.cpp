#include "halflight/app/host/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

namespace halflight {
namespace {

constexpr int kDatabaseFormat = 1;
constexpr std::int64_t kSecondsADay = 86'400;
constexpr std::int64_t kLongGone = 90 * kSecondsADay;
constexpr int kBusyMilliseconds = 10'000;

} // namespace

// A transaction that an exception leaves open is rolled back when the database is closed.

HostDatabase::HostDatabase(const Path& state, Access access) : state_(state), database_(nullptr, sqlite3_close) {
    const Path path = state / "halflight.db";
    sqlite3* opened = nullptr;
    // Even to read it is opened for writing where that is allowed, so that a killed game's journal is rolled back.
    const int status = sqlite3_open_v2(
        path.c_str(), &opened, SQLITE_OPEN_READWRITE | (access == Access::write ? SQLITE_OPEN_CREATE : 0), nullptr);
    database_.reset(opened);
    if (status != SQLITE_OK) throw UserError(fmt::format("cannot open {}: {}", path.string(), sqlite3_errstr(status)));
    sqlite3_busy_timeout(opened, kBusyMilliseconds);
    const int format = std::stoi(query("PRAGMA user_version")[0][0]);
    if (format > kDatabaseFormat) throw UserError(fmt::format("{} is from a newer halflight", path.string()));
    if (format == kDatabaseFormat) return;
    query("BEGIN IMMEDIATE");
    query("CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, name TEXT NOT NULL, seen INTEGER NOT NULL)");
    query("CREATE TABLE IF NOT EXISTS scores (entry INTEGER PRIMARY KEY AUTOINCREMENT, level TEXT NOT NULL, player "
          "TEXT NOT NULL,"
          " fingerprint TEXT NOT NULL, name TEXT NOT NULL, ticks INTEGER NOT NULL, script TEXT NOT NULL, UNIQUE "
          "(level, player))");
    query(fmt::format("PRAGMA user_version = {}", kDatabaseFormat).c_str());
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

std::optional<Player> HostDatabase::sign_in(const std::string& id, const std::optional<std::string>& name,
                                            int most_players, std::int64_t unix_time) {
    query("BEGIN IMMEDIATE");
    const Rows known = query("SELECT name, seen FROM players WHERE id = ?", {id});
    if (known.empty() && std::stoi(query("SELECT count(*) FROM players")[0][0]) >= most_players) {
        const Rows gone = query("SELECT id FROM players WHERE seen < ? ORDER BY seen LIMIT 1", {unix_time - kLongGone});
        if (gone.empty()) {
            query("ROLLBACK");
            return std::nullopt;
        }
        std::error_code error;
        std::filesystem::remove_all(folder_of(gone[0][0]), error);
        query("DELETE FROM players WHERE id = ?", {gone[0][0]});
    }
    const Player player{id, name.value_or(known.empty() ? "anon-" + id.substr(0, 4) : known[0][0]), folder_of(id)};
    // Most visits change nothing, and so need not wait for the disk.
    if (known.empty() || known[0][0] != player.name || std::stoll(known[0][1]) < unix_time - kSecondsADay) {
        query("INSERT OR REPLACE INTO players VALUES (?, ?, ?)", {id, player.name, unix_time});
        query("UPDATE scores SET name = ?2 WHERE player = ?1 AND name != ?2", {id, player.name});
    }
    query("COMMIT");
    return player;
}

void HostDatabase::submit(const Player& player, const Attempt& attempt) {
    const std::string& level = attempt.level_id;
    query("BEGIN IMMEDIATE");
    query("DELETE FROM scores WHERE level = ? AND (fingerprint != ? OR (player = ? AND ticks > ?))",
          {level, attempt.level_fingerprint, player.id, attempt.ticks});
    query("INSERT OR IGNORE INTO scores (level, player, fingerprint, name, ticks, script) VALUES (?, ?, ?, ?, ?, ?)",
          {level, player.id, attempt.level_fingerprint, player.name, attempt.ticks, attempt.script});
    query("DELETE FROM scores WHERE entry IN (SELECT entry FROM scores WHERE level = ? ORDER BY ticks, entry LIMIT -1 "
          "OFFSET ?)",
          {level, kBoardLength});
    query("DELETE FROM scores WHERE level IN"
          " (SELECT DISTINCT level FROM scores WHERE level GLOB 'daily-[0-9]*' ORDER BY level DESC LIMIT -1 OFFSET ?)",
          {kDailyBoardsKept});
    query("COMMIT");
}

Boards HostDatabase::boards(const std::function<bool(const std::string&, const std::string&)>& is_current) {
    Boards boards;
    for (const auto& row : query("SELECT level, fingerprint, name, ticks FROM scores ORDER BY ticks, entry")) {
        if (!is_current || is_current(row[0], row[1])) boards[row[0]].push_back({row[2], std::stoll(row[3])});
    }
    return boards;
}

std::optional<std::string> HostDatabase::recording(const std::string& level_id, int rank) {
    const Rows rows =
        query("SELECT script FROM scores WHERE level = ? ORDER BY ticks, entry LIMIT 1 OFFSET ?", {level_id, rank - 1});
    return rows.empty() ? std::nullopt : std::optional(rows[0][0]);
}

} // namespace halflight
