#pragma once

#include "halflight/base/error.hpp"

#include <map>
#include <string>
#include <vector>

namespace halflight {

inline constexpr int kPreferencesFormat = 1;
inline constexpr std::size_t kMaxPreferencesBytes = 16'384;
inline constexpr std::size_t kMostTerminals = 32;

/// The name of a choice, by the name of its preference. Names that this release does not know are kept as they are.
using Choices = std::map<std::string, std::string, std::less<>>;

/// What a player has chosen, and nothing that they have left at its default.
struct RememberedChoices {
    struct Terminal {
        std::string name;
        Choices choices;
        bool was_advised = false; ///< The player has been told that it can show a sharper picture.
        bool operator==(const Terminal&) const = default;
    };

    Choices everywhere;
    std::vector<Terminal> terminals; ///< The latest first.

    /// Moves it to the front, and makes room for it if it is new.
    Terminal& terminal(std::string_view name);
    bool operator==(const RememberedChoices&) const = default;
};

struct NewerPreferences : UserError {
    using UserError::UserError;
};

/// Throws a UserError that says what is wrong with it.
RememberedChoices read_preferences_file(std::string_view text);
std::string write_preferences_file(const RememberedChoices& remembered);

} // namespace halflight
