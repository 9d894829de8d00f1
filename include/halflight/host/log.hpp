#pragma once

#include <string>

namespace halflight {

// To syslog, for the operator. What a client is shown never has an address, a key or a path; these may.
void log_event(const std::string& event);
void log_problem(const std::string& problem);

} // namespace halflight
