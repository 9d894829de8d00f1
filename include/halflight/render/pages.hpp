#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// The title, the menu, the options, a story or the victory screen, as a terminal shows it. Nothing during play.
std::optional<Page> page_of(const Game& game);

/// A level's intro or its end, for the buffer.
std::vector<TextRun> story_text(const Game& game);
/// The same for a terminal, without its scene.
Page story_page(const Game& game);

/// The hall behind the title, seen from its spawn. It cannot be played.
const World& title_hall();

} // namespace halflight
