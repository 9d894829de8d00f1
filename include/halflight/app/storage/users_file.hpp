#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace halflight {

/// The files that hold somebody's work or play, which no command could make again.
enum class UsersFile { level, campaign, save, leaderboards, script, recording };

/// Judges a file by what it holds, however faulty. Nothing for any other file, or if there is none.
std::optional<UsersFile> recognise_users_file(const std::filesystem::path& path);
/// "a level"
std::string_view describe(UsersFile kind);

} // namespace halflight
