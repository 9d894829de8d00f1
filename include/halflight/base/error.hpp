#pragma once

#include <stdexcept>

namespace halflight {

/// Something the user can put right: bad usage, bad input or a failed write. The program prints it and exits with 2.
struct UserError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// How bad a finding in a level is.
enum class Severity {
    warning,
    fault,   ///< `check` fails, but the level can be played.
    refusal, ///< The level cannot be played either.
};

} // namespace halflight
