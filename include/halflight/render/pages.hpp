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

/// The hall behind the title at a tick, to be seen from its spawn. It changes three times a second, and cannot be
/// played.
World title_hall(Ticks tick);
/// The beacon takes the flame, and the lamps of the valley answer it, so many ticks into the ending.
std::shared_ptr<const Frame> valley_scene(Ticks tick);

} // namespace halflight
