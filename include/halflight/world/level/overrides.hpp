#pragma once

#include "halflight/base/preferences.hpp"
#include "halflight/world/level/level.hpp"

namespace halflight {

/// The player's changes to every level. `danger` touches the rules, and so do `torch` and `no_lamps` where light is a
/// rule.
struct Overrides {
    std::optional<FogMode> fog;
    std::optional<double> fog_start;
    std::optional<double> fog_max;
    std::optional<double> torch;
    std::optional<ColorMap> fog_color;
    std::optional<double> flicker;
    std::optional<double> day_length;
    bool no_lamps = false;
    bool no_minimap = false;
    bool steady = false; ///< No flicker, and no animated textures.
    std::optional<Danger> danger;
    bool keeps_rules_of_light = false; ///< For play that was made without those two, and is only being repeated.

    /// Whether one of them would show nothing in `mode`, and so calls for dither.
    bool is_idle_in(FogMode mode) const;
    /// Whether the level is seen as its author meant. Turning flicker off is a need, not an advantage, so it may be.
    bool keeps_level_settings() const;
    bool operator==(const Overrides&) const = default;
};

Level with_overrides(Level level, const Overrides& overrides);

} // namespace halflight
