#pragma once

#include "halflight/formats/script/script.hpp"

namespace halflight {

bool passes(const ExpectField& test, const Game& game);
/// It sees the buffer's text, and all that a terminal adds: the hint, the HUD's line and the pages outside a level.
bool passes(const ExpectText& test, const Game& game);

/// "expected ..., but it is ..."
std::string failure_of(const ExpectField& test, const Game& game);
std::string failure_of(const ExpectText& test, const Game& game);

} // namespace halflight
