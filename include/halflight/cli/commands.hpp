#pragma once

#include "halflight/app/flags/parser.hpp"
#include "halflight/app/flags/request.hpp"

namespace halflight {

// Each returns the exit status, or throws a UserError for status 2.
int play_command(const Request& request);
int run_command(const Request& request);
int replay_command(const Request& request);
int check_command(const Request& request);
int install_command(const Request& request);
int solve_command(const Request& request);
int generate_command(const Request& request);
int import_command(const Request& request);
int schema_command(const Request& request);
int list_command(const Request& request);
int completions_command(const Request& request);

/// Playing comes first.
const std::vector<Subcommand>& all_commands();

} // namespace halflight
