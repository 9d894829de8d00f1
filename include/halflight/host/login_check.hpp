#pragma once

#include "halflight/host/setup_findings.hpp"

namespace halflight {

/// Checks that the host's account, whose login shell this is, leads to the game and nowhere else. It needs root.
/// Returns sshd's ForceCommand for the account, or an empty text if that is not known.
std::string check_logins(const Path& shell, SetupFindings& findings);

} // namespace halflight
