#include "halflight/host/names.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace halflight {

void check_player_name(std::string_view what, std::string_view name) {
    const bool plain =
        lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos &&
        std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
    if (plain && !name.empty() && name.size() <= kLongestPlayerName) return;
    throw UserError(fmt::format("{} is 1 to {} of a-z, A-Z, 0-9, '.', '_' and '-', not {}", what, kLongestPlayerName,
                                in_quotes(name)));
}

bool is_reserved_name(std::string_view name) {
    constexpr auto kReserved =
        std::to_array<std::string_view>({"admin", "anon", "anonymous", "guest", "halflight", "host", "mod", "moderator",
                                         "operator", "root", "server", "staff", "sysop", "system", "you"});
    std::string letters = lower_case(name);
    if (letters.starts_with("anon-") || letters.starts_with("guest-")) return true;
    std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
    return std::ranges::count(kReserved, letters) > 0;
}

std::string anonymous_name(const std::string& player_id) {
    return "anon-" + player_id.substr(0, 4);
}

std::string numbered_name(const std::string& name, int number) {
    const std::string suffix = fmt::format("-{}", number);
    return name.substr(0, kLongestPlayerName - suffix.size()) + suffix;
}

} // namespace halflight
