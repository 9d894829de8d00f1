// The part of HostDatabase that makes its tables, and brings those of earlier releases up to date.

#include "halflight/formats/migrations.hpp"
#include "halflight/host/names.hpp"
#include "halflight/host/save_places.hpp"
#include "query.hpp"

namespace halflight {

void HostDatabase::migrate(bool is_stored) {
    query("BEGIN IMMEDIATE");
    // Another game may have done it while this one waited.
    const int format = first<int>("PRAGMA user_version").value();
    if (format == 1) query("ALTER TABLE scores RENAME TO scores_1");
    if (format == 1) query("ALTER TABLE players RENAME TO players_1");
    if (format < 2) {
        query("CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE UNIQUE,"
              " seen INTEGER NOT NULL, key TEXT NOT NULL DEFAULT '')");
        query("CREATE TABLE offered (level TEXT PRIMARY KEY, fingerprint TEXT NOT NULL)");
        query("CREATE TABLE scores (entry INTEGER PRIMARY KEY AUTOINCREMENT, level TEXT NOT NULL,"
              " player TEXT NOT NULL, fingerprint TEXT NOT NULL, name TEXT NOT NULL, ticks INTEGER NOT NULL,"
              " script TEXT NOT NULL, UNIQUE (level, fingerprint, player))");
    }
    if (format == 1) {
        query("INSERT INTO scores SELECT * FROM scores_1");
        query("DROP TABLE scores_1");
        migrate_players(is_stored);
    }
    if (format < 3) {
        for (const auto& [entry, script] : query<std::int64_t, std::string>("SELECT entry, script FROM scores")) {
            query("UPDATE scores SET script = ? WHERE entry = ?", migrate_attempt(script), entry);
        }
    }
    query(fmt::format("PRAGMA user_version = {}", kDatabaseFormat).c_str());
    query("COMMIT");
}

void HostDatabase::migrate_players(bool notes_visits) {
    // Release 1.0.0 kept the scores of those whose saves it gave up.
    query("INSERT INTO players_1 SELECT player, name, 0 FROM scores WHERE player NOT IN (SELECT id FROM players_1)"
          " GROUP BY player");
    // A name stays with whoever has the oldest score under it, or else came last.
    const auto all = query<std::string, std::string, std::int64_t>(
        "SELECT id, name, seen, (SELECT min(entry) FROM scores WHERE player = id) AS first"
        " FROM players_1 ORDER BY first IS NULL, first, seen DESC, id");
    for (const auto& [id, name, seen] : all) {
        if (notes_visits) note_seen(folder_of(id), seen);
        if (!is_reserved_name(name) || name == anonymous_name(id)) {
            query("INSERT OR IGNORE INTO players VALUES (?, ?, ?, '')", id, name, seen);
        }
    }
    for (const auto& [id, name, seen] : all) {
        set_name(id, enrol({id, is_reserved_name(name) ? anonymous_name(id) : name}, seen));
    }
    query("DROP TABLE players_1");
}

void HostDatabase::upgrade_board(const std::string& level, const std::string& from, const std::string& to) {
    // A player who is on both boards keeps the better entry.
    query("DELETE FROM scores WHERE level = ?1 AND fingerprint IN (?2, ?3) AND EXISTS"
          " (SELECT 1 FROM scores AS other WHERE other.level = ?1 AND other.fingerprint IN (?2, ?3)"
          " AND other.player = scores.player AND (other.ticks, other.entry) < (scores.ticks, scores.entry))",
          level, from, to);
    query("UPDATE scores SET fingerprint = ?3, script = replace(script, 'fingerprint ' || ?2, 'fingerprint ' || ?3)"
          " WHERE level = ?1 AND fingerprint = ?2",
          level, from, to);
    trim_board(level, to);
}

} // namespace halflight
