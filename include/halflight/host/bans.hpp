#pragma once

#include "halflight/app/storage/files.hpp"

#include <vector>

namespace halflight {

// Each ban is an empty file, so that it holds whatever the database does. `who` is a key's fingerprint, or the id of a
// player whose fingerprint is not known.

bool is_banned(const Path& state, const std::string& who);
void set_banned(const Path& state, const std::string& who, bool banned);
std::vector<std::string> all_banned(const Path& state);

/// A ban on changing the name that the operator has given.
bool is_name_fixed(const Path& state, const std::string& player_id);
void set_name_fixed(const Path& state, const std::string& player_id, bool fixed);

} // namespace halflight
