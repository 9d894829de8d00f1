#pragma once

#include <string>
#include <string_view>

namespace halflight {

inline constexpr std::size_t kLongestPlayerName = 12;

/// Throws a UserError unless it is made of what a name may be. `what` starts the message.
void check_player_name(std::string_view what, std::string_view name);
/// Whether it could pass for the host's staff, a guest, or a player who has chosen no name.
bool is_reserved_name(std::string_view name);
/// The name of a player who has chosen none.
std::string anonymous_name(const std::string& player_id);
/// "ace-2", with the name cut to fit.
std::string numbered_name(const std::string& name, int number);

} // namespace halflight
