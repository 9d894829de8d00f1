// The part of HostDatabase that knows who has come, and by what name.

#include "halflight/base/text.hpp"
#include "halflight/host/bans.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/names.hpp"
#include "halflight/host/save_places.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr std::int64_t kNameHeldFor = 86'400; // By one who has not played.
constexpr std::int64_t kSeenToWithin = 3600;

} // namespace

void HostDatabase::migrate_players() {
    // Release 1.0.0 kept the scores of those whose saves it gave up.
    query("INSERT INTO players_1 SELECT player, name, 0 FROM scores WHERE player NOT IN (SELECT id FROM players_1)"
          " GROUP BY player");
    // A name stays with whoever has the oldest score under it, or else came last.
    const Rows all = query("SELECT id, name, seen, (SELECT min(entry) FROM scores WHERE player = id) AS first"
                           " FROM players_1 ORDER BY first IS NULL, first, seen DESC, id");
    Rows clashing;
    for (const auto& row : all) {
        note_seen(folder_of(row[0]), std::stoll(row[2]));
        const bool is_allowed = !is_reserved_name(row[1]) || row[1] == anonymous_name(row[0]);
        if (is_allowed && !holder_of(row[1])) {
            query("INSERT INTO players VALUES (?, ?, ?, '')", {row[0], row[1], std::stoll(row[2])});
        } else {
            clashing.push_back(row);
        }
    }
    for (const auto& row : clashing) {
        const std::string name = free_name(is_reserved_name(row[1]) ? anonymous_name(row[0]) : row[1]);
        query("INSERT INTO players VALUES (?, ?, ?, '')", {row[0], name, std::stoll(row[2])});
        set_name(row[0], name);
    }
    query("DROP TABLE players_1");
}

std::optional<std::string> HostDatabase::holder_of(const std::string& name) {
    const Rows rows = query("SELECT id FROM players WHERE name = ?", {name});
    return rows.empty() ? std::nullopt : std::optional(rows[0][0]);
}

std::string HostDatabase::free_name(const std::string& like) {
    std::string name = like;
    for (int number = 2; holder_of(name); ++number) name = numbered_name(like, number);
    return name;
}

void HostDatabase::set_name(const std::string& id, const std::string& name) {
    query("UPDATE players SET name = ?2 WHERE id = ?1", {id, name});
    query("UPDATE scores SET name = ?2 WHERE player = ?1", {id, name});
}

bool HostDatabase::has_played(const std::string& id) {
    return has_save(folder_of(id)) || !query("SELECT 1 FROM scores WHERE player = ? LIMIT 1", {id}).empty();
}

std::string HostDatabase::enrol(const Player& player, std::int64_t unix_time) {
    const Rows known = query("SELECT name FROM players WHERE id = ?", {player.id});
    if (!known.empty()) return known[0][0];
    std::string name = free_name(player.name);
    query("INSERT INTO players VALUES (?, ?, ?, ?)", {player.id, name, unix_time, player.key});
    return name;
}

void HostDatabase::forget_a_passer_by(int most_saves) {
    constexpr std::int64_t kLeastKept = 100;
    if (std::stoll(query("SELECT count(*) FROM players")[0][0]) < 2 * std::int64_t{most_saves} + kLeastKept) return;
    for (const auto& row : query("SELECT id FROM players WHERE id NOT IN (SELECT player FROM scores) ORDER BY seen")) {
        if (has_save(folder_of(row[0]))) continue;
        query("DELETE FROM players WHERE id = ?", {row[0]});
        return;
    }
}

bool HostDatabase::take_name(const std::string& id, const std::string& name, std::int64_t unix_time) {
    if (is_reserved_name(name) || is_name_fixed(state_, id)) return false;
    if (const auto holder = holder_of(name); holder && holder != id) {
        const auto seen = std::stoll(query("SELECT seen FROM players WHERE id = ?", {*holder})[0][0]);
        if (has_played(*holder) || seen >= unix_time - kNameHeldFor) return false;
        set_name(*holder, free_name(anonymous_name(*holder)));
    }
    set_name(id, name);
    return true;
}

std::string HostDatabase::sign_in(const Player& player, const std::optional<std::string>& wanted_name, int most_saves,
                                  std::int64_t unix_time) {
    // Most visits change nothing, and so need not wait for the disk.
    const Rows known = query("SELECT name FROM players WHERE id = ? AND key = ? AND seen > ?",
                             {player.id, player.key, unix_time - kSeenToWithin});
    if (!known.empty() && wanted_name.value_or(known[0][0]) == known[0][0]) return known[0][0];

    query("BEGIN IMMEDIATE");
    query("UPDATE players SET seen = ?2, key = ?3 WHERE id = ?1", {player.id, unix_time, player.key});
    forget_a_passer_by(most_saves);
    std::string name = enrol(player, unix_time);
    if (wanted_name && take_name(player.id, *wanted_name, unix_time)) name = *wanted_name;
    query("COMMIT");
    return name;
}

std::vector<KnownPlayer> HostDatabase::players() {
    std::vector<KnownPlayer> all;
    for (const auto& row : query("SELECT id, name, key, seen, (SELECT count(*) FROM scores WHERE player = id)"
                                 " FROM players ORDER BY seen DESC, name")) {
        all.push_back({{row[0], row[1], folder_of(row[0]), row[2]}, std::stoll(row[3]), std::stoi(row[4])});
    }
    return all;
}

void HostDatabase::rename(const std::string& id, const std::string& name) {
    query("BEGIN IMMEDIATE");
    if (holder_of(name).value_or(id) != id) {
        query("ROLLBACK");
        throw UserError(fmt::format("the name {} is taken", in_quotes(name)));
    }
    set_name(id, name);
    query("COMMIT");
}

void HostDatabase::erase(const std::string& id) {
    query("PRAGMA secure_delete = ON");
    query("BEGIN IMMEDIATE");
    query("DELETE FROM scores WHERE player = ?", {id});
    query("DELETE FROM players WHERE id = ?", {id});
    query("COMMIT");
}

} // namespace halflight
