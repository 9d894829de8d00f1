#pragma once

#include "halflight/base/error.hpp"
#include "halflight/game/profile.hpp"

namespace halflight {

/// Raise it with anything that an earlier release would refuse or drop, such as a new button in a tape.
inline constexpr int kSaveFormat = 3;
inline constexpr std::size_t kMaxSaveBytes = 4 << 20;

/// A save from a later release, as opposed to a damaged one.
struct NewerSave : UserError {
    using UserError::UserError;
};

/// All that can be read of a save.
struct SalvagedSave {
    Profile profile;
    int format = kSaveFormat;
    std::string damage; ///< What is wrong with the first part that was left out. Empty if it is whole.
};

/// Leaves out each score, game, tape or ghost that cannot be read. Throws NewerSave, or a UserError if the text is not
/// a save at all.
SalvagedSave salvage_save_file(std::string_view text);
/// The same, but it throws for any damage.
Profile read_save_file(std::string_view text);
/// One line of JSON.
std::string write_save_file(const Profile& profile);

} // namespace halflight
