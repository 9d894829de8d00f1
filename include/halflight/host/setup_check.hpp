#pragma once

#include "halflight/app/flags/request.hpp"

namespace halflight {

/// `host --check`: prints what is right with sshd, the state and the levels, and what to mend. Returns the exit status.
int check_host_setup(const Request& host);

} // namespace halflight
