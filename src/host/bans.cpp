#include "halflight/host/bans.hpp"

#include <algorithm>

namespace halflight {
namespace {

Path ban_file(const Path& folder, std::string who) {
    std::ranges::replace(who, '/', '_');
    return folder / who;
}

bool has_ban(const Path& folder, const std::string& who) {
    std::error_code error;
    return !who.empty() && std::filesystem::exists(ban_file(folder, who), error);
}

void set_ban(const Path& folder, const std::string& who, bool holds) {
    if (who.empty()) return;
    if (holds) {
        std::filesystem::create_directory(folder);
        write_file(ban_file(folder, who), "");
    } else {
        std::filesystem::remove(ban_file(folder, who));
    }
}

} // namespace

bool is_banned(const Path& state, const std::string& who) {
    return has_ban(state / "banned", who);
}

void set_banned(const Path& state, const std::string& who, bool banned) {
    set_ban(state / "banned", who, banned);
}

bool is_name_fixed(const Path& state, const std::string& player_id) {
    return has_ban(state / "renamed", player_id);
}

void set_name_fixed(const Path& state, const std::string& player_id, bool fixed) {
    set_ban(state / "renamed", player_id, fixed);
}

std::vector<std::string> all_banned(const Path& state) {
    std::vector<std::string> all;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(state / "banned", error)) {
        std::ranges::replace(all.emplace_back(entry.path().filename().string()), '_', '/');
    }
    std::ranges::sort(all);
    return all;
}

} // namespace halflight
