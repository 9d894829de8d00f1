#pragma once

#include "halflight/term/layout/shrink.hpp"
#include "support/games.hpp"

namespace halflight::testing {

/// The player stands at 1.5,3.5 and looks east, down a long clear row.
inline constexpr std::string_view kPillaredHall = "#########################\n"
                                                  "#E.....#...............K#\n"
                                                  "#....#..................#\n"
                                                  "#S......................#\n"
                                                  "#......#................#\n"
                                                  "#.......................#\n"
                                                  "#########################";

inline Game at_night(const std::string& more, const Overrides& overrides = {}) {
    return game_in({level_from(map_text(kPillaredHall, "night = true\nwall = \"crypt\"\n" + more))},
                   {.start_level = 0, .overrides = overrides});
}

/// The picture of an 80x24 window.
inline Grid<ScenePixel, Pixel> dots_of(const Game& game) {
    return shrink(*frame_of(game), 74, 80, 46);
}

/// Those between two columns that have this colour as their own light.
inline int shining_dots(const Game& game, Color color, int left = 0, int right = 80) {
    const auto dots = dots_of(game);
    int found = 0;
    dots.each_place([&](Pixel at) {
        found += at.x >= left && at.x < right && dots[at].is_swatch() && dots[at].glow == shining(color) ? 1 : 0;
    });
    return found;
}

inline int dots_on(const Game& game, Ramp ramp, int least_step = 0) {
    return static_cast<int>(std::ranges::count_if(dots_of(game).values(), [&](ScenePixel dot) {
        return dot.is_swatch() && dot.glow >= swatch_id(ramp, least_step) && dot.glow < swatch_id(ramp, kRampSteps);
    }));
}

} // namespace halflight::testing
