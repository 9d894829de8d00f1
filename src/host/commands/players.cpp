#include "halflight/base/text.hpp"
#include "halflight/host/bans.hpp"
#include "halflight/host/commands.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/feed.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/names.hpp"
#include "halflight/host/seats.hpp"
#include "halflight/host/state_owner.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <array>

namespace halflight {
namespace {

enum class PlayerAction { list, ban, unban, rename, release, erase };
constexpr std::array<std::string_view, 6> kPlayerActions{"list", "ban", "unban", "rename", "release", "erase"};

bool is_key_fingerprint(std::string_view word) {
    constexpr std::string_view kPrefix = "SHA256:";
    constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::size_t kDigits = 43;
    return word.starts_with(kPrefix) && word.size() == kPrefix.size() + kDigits &&
           word.find_first_not_of(kBase64, kPrefix.size()) == std::string_view::npos;
}

std::vector<KnownPlayer> known_players(const Path& state, bool waits_for_lock = true) {
    // To write, since the names of release 1.0.0 must be made unique before anyone can be picked by one.
    std::error_code error;
    if (!std::filesystem::exists(state / "halflight.db", error) && !error) return {};
    std::atomic<bool> gives_up = !waits_for_lock;
    return HostDatabase(state, HostDatabase::Access::write, &gives_up).players();
}

std::string list_players(const Path& state) {
    constexpr std::string_view kRow = "{:<13}{:<51}{:<11}{:>6}  {}";
    const auto line = [&](const auto&... cells) {
        return std::string(trim(fmt::format(fmt::runtime(kRow), cells...))) + '\n';
    };
    const Seats seats(state);
    std::vector<std::string> other_bans = all_banned(state);
    std::string text;
    for (const auto& [player, seen, scores] : known_players(state)) {
        std::vector<std::string_view> notes;
        if (has_save(player.folder)) notes.emplace_back("saved");
        if (is_name_fixed(state, player.id)) notes.emplace_back("renamed");
        if (seats.game_of(player.id)) notes.emplace_back("playing");
        if (std::erase(other_bans, player.key) + std::erase(other_bans, player.id) > 0) notes.emplace_back("banned");
        text += line(printable(player.name), player.key.empty() ? "(known from their next visit)" : player.key,
                     seen == 0 ? "long ago" : fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(seen))), scores,
                     fmt::to_string(fmt::join(notes, " ")));
    }
    for (const std::string& key : other_bans) text += line("-", printable(key), "-", 0, "banned");
    return text.empty() ? "No players yet.\n" : line("NAME", "KEY", "SEEN", "SCORES", "") + text;
}

Player find_player(const Path& state, const std::string& word, bool waits_for_lock = true) {
    for (const KnownPlayer& known : known_players(state, waits_for_lock)) {
        if (!word.empty() && (known.player.key == word || lower_case(known.player.name) == lower_case(word))) {
            return known.player;
        }
    }
    throw UserError(fmt::format("no player has the name or key {}; `halflight players` lists them", in_quotes(word)));
}

/// The id of the one player whom `who` lists under this name, if they have a folder. It needs no database.
std::optional<std::string> id_playing_as(const Path& state, const Seats& seats, const std::string& name) {
    const std::vector<int> games = games_played_as(state, name);
    if (games.size() != 1) return std::nullopt;
    std::error_code error;
    for (const Path& folder : std::filesystem::directory_iterator(state / "players", error)) {
        if (seats.game_of(folder.filename()) == games.front()) return folder.filename();
    }
    return std::nullopt;
}

/// A ban needs no more than a key, which may never have come here, or an id.
Player find_for_ban(const Path& state, const Seats& seats, const std::string& word) {
    try {
        return find_player(state, word, !is_key_fingerprint(word));
    } catch (const UserError&) {
        if (is_key_fingerprint(word)) return {.name = word, .key = word};
        if (std::ranges::count(all_banned(state), word) > 0) return {.id = word, .name = word};
        if (const auto id = id_playing_as(state, seats, word)) return {.id = *id, .name = word};
        throw;
    }
}

/// They cannot connect again for as long as `seats` lasts.
void end_connections_of(const Player& player, Seats& seats) {
    std::signal(kEndedByOperator, SIG_IGN); // A second such command would take this one for a connection.
    for (const std::string& who : {player.key, player.id}) {
        if (!who.empty() && !seats.shut_out(who)) {
            throw UserError(fmt::format("a connection of {} has not ended; try again", player.name));
        }
    }
}

/// Returns what was done.
std::string change_player(const Path& state, PlayerAction action, const std::vector<std::string>& words) {
    const bool is_about_ban = action == PlayerAction::ban || action == PlayerAction::unban;
    Seats seats(state);
    const Player player = is_about_ban ? find_for_ban(state, seats, words[1]) : find_player(state, words[1]);
    if (action == PlayerAction::ban) {
        set_banned(state, player.key.empty() ? player.id : player.key, true);
        end_connections_of(player, seats);
        return "Banned " + player.name;
    }
    if (action == PlayerAction::unban) {
        if (!is_banned(state, player.key) && !is_banned(state, player.id)) {
            throw UserError(player.name + " is not banned");
        }
        for (const std::string& who : {player.key, player.id}) set_banned(state, who, false);
        return "Lifted the ban on " + player.name;
    }
    if (action == PlayerAction::rename) {
        check_player_name("a name", words[2]);
        HostDatabase(state, HostDatabase::Access::write).rename(player.id, words[2]);
        set_name_fixed(state, player.id, true);
        return fmt::format("Renamed {} to {}", player.name, words[2]);
    }
    if (action == PlayerAction::release) {
        if (!is_name_fixed(state, player.id)) throw UserError(player.name + " may choose a name already");
        set_name_fixed(state, player.id, false);
        return fmt::format("Let {} choose a name again", player.name);
    }
    end_connections_of(player, seats);
    std::filesystem::remove_all(player.folder);
    HostDatabase(state, HostDatabase::Access::write).erase(player.id);
    set_name_fixed(state, player.id, false);
    return fmt::format("Erased {}, with their save and scores", player.name);
}

} // namespace

int players_command(const Request& request) {
    const std::vector<std::string>& words = request.operands;
    const auto action = static_cast<PlayerAction>(words.empty() ? 0 : require_word("action", words[0], kPlayerActions));
    const int wanted = action == PlayerAction::list ? 1 : action == PlayerAction::rename ? 3 : 2;
    if (!words.empty() && count(words) != wanted) {
        constexpr std::array kTakes{"nothing more", "a player's name or key", "a player's name or key, and a new name"};
        throw UserError(fmt::format("players {} takes {}", lower_case(words[0]), kTakes.at(wanted - 1)));
    }
    const Path state = request.text("state");
    std::error_code error;
    if (!std::filesystem::is_directory(state, error)) throw file_error("open", state);
    become_owner_of(state);
    if (action == PlayerAction::list) {
        print(list_players(state));
        return 0;
    }
    const std::string done = printable(change_player(state, action, words));
    log_event("operator: " + done);
    print(done + ".\n");
    return 0;
}

} // namespace halflight
