#pragma once

#include "halflight/app/flags/request.hpp"

namespace halflight {

// Each returns the exit status, or throws a UserError for status 2.
int host_command(const Request& request);
int scores_command(const Request& request);
int players_command(const Request& request);
int backup_command(const Request& request);

} // namespace halflight
