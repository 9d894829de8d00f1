#pragma once

#include "halflight/base/error.hpp"
#include "halflight/game/profile.hpp"

namespace halflight {

inline constexpr int kSaveFormat = 2;
inline constexpr std::size_t kMaxSaveBytes = 4 << 20;

/// A save from a later release, as opposed to a damaged one.
struct NewerSave : UserError {
    using UserError::UserError;
};

/// Throws NewerSave, or a UserError if the text is damaged.
Profile read_save_file(std::string_view text);
/// One line of JSON.
std::string write_save_file(const Profile& profile);

} // namespace halflight
