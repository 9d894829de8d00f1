// The part of HostDatabase that knows who has come, and by what name.

#include "halflight/base/text.hpp"
#include "halflight/host/bans.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/names.hpp"
#include "halflight/host/save_places.hpp"
#include "query.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr std::int64_t kNameHeldFor = 86'400; // By one who has not played.
constexpr std::int64_t kSeenToWithin = 3600;

} // namespace

std::optional<std::string> HostDatabase::holder_of(const std::string& name) {
    return first<std::string>("SELECT id FROM players WHERE name = ?", name);
}

std::string HostDatabase::free_name(const std::string& like) {
    std::string name = like;
    for (int number = 2; holder_of(name); ++number) name = numbered_name(like, number);
    return name;
}

void HostDatabase::set_name(const std::string& id, const std::string& name) {
    query("UPDATE players SET name = ?2 WHERE id = ?1", id, name);
    query("UPDATE scores SET name = ?2 WHERE player = ?1", id, name);
}

bool HostDatabase::has_played(const std::string& id) {
    return has_save(folder_of(id)) || !query("SELECT 1 FROM scores WHERE player = ? LIMIT 1", id).empty();
}

std::string HostDatabase::enrol(const Player& player, std::int64_t unix_time) {
    if (const auto known = first<std::string>("SELECT name FROM players WHERE id = ?", player.id)) return *known;
    std::string name = free_name(player.name);
    query("INSERT INTO players VALUES (?, ?, ?, ?)", player.id, name, unix_time, player.key);
    return name;
}

void HostDatabase::forget_a_passer_by(int most_saves) {
    constexpr std::int64_t kLeastKept = 100;
    if (first<std::int64_t>("SELECT count(*) FROM players") < 2 * std::int64_t{most_saves} + kLeastKept) return;
    for (const auto& [id] :
         query<std::string>("SELECT id FROM players WHERE id NOT IN (SELECT player FROM scores) ORDER BY seen")) {
        if (has_save(folder_of(id))) continue;
        query("DELETE FROM players WHERE id = ?", id);
        return;
    }
}

bool HostDatabase::take_name(const std::string& id, const std::string& name, std::int64_t unix_time) {
    if (is_reserved_name(name) || is_name_fixed(state_, id)) return false;
    if (const auto holder = holder_of(name); holder && holder != id) {
        const auto seen = first<std::int64_t>("SELECT seen FROM players WHERE id = ?", *holder);
        if (has_played(*holder) || seen >= unix_time - kNameHeldFor) return false;
        set_name(*holder, free_name(anonymous_name(*holder)));
    }
    set_name(id, name);
    return true;
}

std::string HostDatabase::sign_in(const Player& player, const std::optional<std::string>& wanted_name, int most_saves,
                                  std::int64_t unix_time) {
    // Most visits change nothing, and so need not wait for the disk.
    const auto known = first<std::string>("SELECT name FROM players WHERE id = ? AND key = ? AND seen > ?", player.id,
                                          player.key, unix_time - kSeenToWithin);
    if (known && wanted_name.value_or(*known) == known) return *known;

    query("BEGIN IMMEDIATE");
    query("UPDATE players SET seen = ?2, key = ?3 WHERE id = ?1", player.id, unix_time, player.key);
    forget_a_passer_by(most_saves);
    std::string name = enrol(player, unix_time);
    if (wanted_name && take_name(player.id, *wanted_name, unix_time)) name = *wanted_name;
    query("COMMIT");
    return name;
}

std::vector<KnownPlayer> HostDatabase::players() {
    std::vector<KnownPlayer> all;
    for (const auto& [id, name, key, seen, scores] : query<std::string, std::string, std::string, std::int64_t, int>(
             "SELECT id, name, key, seen, (SELECT count(*) FROM scores WHERE player = id)"
             " FROM players ORDER BY seen DESC, name")) {
        all.push_back({{id, name, folder_of(id), key}, seen, scores});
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
    query("DELETE FROM scores WHERE player = ?", id);
    query("DELETE FROM players WHERE id = ?", id);
    query("COMMIT");
}

} // namespace halflight
