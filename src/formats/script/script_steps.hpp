#pragma once

#include "halflight/formats/script/script.hpp"
#include "scanner.hpp"

// What follows a step's first word. Each throws a UserError, to which the reader adds the line.

namespace halflight {

Buttons parse_buttons(std::string_view text);
Ticks parse_ticks(std::string_view text);
Hold parse_hold(Scanner& line);
Choose parse_choose(Scanner& line);
Step parse_expect(Scanner& line);
Step parse_shot(Scanner& line);

} // namespace halflight
