#pragma once

#include "halflight/formats/script/script.hpp"
#include "scanner.hpp"

// What follows a step's first word. Each throws a UserError, to which the reader adds the line.

namespace halflight {

Buttons parse_buttons(std::string_view text);
Ticks parse_ticks(std::string_view text);
std::string checked_path(std::string path);
/// `step` is for the example in a message.
Vec2 parse_place(Scanner& line, std::string_view step);
Step parse_hold(Scanner& line);
Step parse_wait(Scanner& line);
WalkTo parse_goto(Scanner& line);
PracticeStart parse_start(Scanner& line);
Choose parse_choose(Scanner& line);
Step parse_expect(Scanner& line);
Step parse_shot(Scanner& line);

} // namespace halflight
