#include "halflight/app/host/bans.hpp"

#include <algorithm>

namespace halflight {
namespace {

Path ban_file(const Path& state, std::string who) {
    std::ranges::replace(who, '/', '_');
    return state / "banned" / who;
}

} // namespace

bool is_banned(const Path& state, const std::string& who) {
    std::error_code error;
    return !who.empty() && std::filesystem::exists(ban_file(state, who), error);
}

void set_banned(const Path& state, const std::string& who, bool banned) {
    if (who.empty()) return;
    if (banned) {
        std::filesystem::create_directory(state / "banned");
        write_file(ban_file(state, who), "");
    } else {
        std::filesystem::remove(ban_file(state, who));
    }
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
