#include "halflight/world/level/overrides.hpp"

namespace halflight {
namespace {

/// The level may need a flame to feed the torch at, so one that always burned can be lit again. Those that the torch or
/// a wire lights are out already.
void put_out(Lamp& lamp) {
    if (lamp.lit != Lit::always) return;
    if (has_flame(lamp)) {
        lamp.lit = Lit::by_torch;
    } else {
        lamp.radius = 0;
    }
}

} // namespace

bool Overrides::is_idle_in(FogMode mode) const {
    if (mode == FogMode::dither) return false;
    if (torch.value_or(0) > 0 || (flicker.value_or(0) > 0 && !steady)) return true;
    return mode == FogMode::off &&
           (fog_start || fog_max || fog_color.value_or(kDarken) != kDarken || day_length.value_or(0) > 0);
}

bool Overrides::keeps_level_settings() const {
    Overrides rest = *this;
    rest.steady = false;
    rest.danger.reset();
    rest.keeps_rules_of_light = false;
    if (steady || flicker == 0.0) rest.flicker.reset();
    return rest == Overrides{};
}

Level with_overrides(Level level, const Overrides& overrides) {
    Fog& fog = level.fog;
    fog.mode = overrides.fog.value_or(overrides.is_idle_in(fog.mode) ? FogMode::dither : fog.mode);
    const double depth = fog.max - fog.start;
    fog.start = overrides.fog_start.value_or(fog.start);
    fog.max = overrides.fog_max.value_or(fog.max);
    // Where only one of the two is given, the level's own value gives way.
    if (fog.max <= fog.start) {
        if (overrides.fog_max) {
            fog.start = fog.max / 2;
        } else {
            fog.max = fog.start + depth;
        }
    }
    if (!level.is_night() || !overrides.keeps_rules_of_light) fog.torch = overrides.torch.value_or(fog.torch);
    fog.color = overrides.fog_color.value_or(fog.color);
    fog.day_length = overrides.day_length.value_or(fog.day_length);
    if (const auto flicker = overrides.steady ? 0.0 : overrides.flicker) {
        fog.flicker = *flicker;
        for (Lamp& lamp : level.lamps) lamp.flicker = *flicker;
    }
    if (overrides.steady) {
        for (Sprite& sprite : level.sprites) sprite.frames.resize(1);
    }
    if (overrides.no_lamps && !Lamps::affects_play(level)) level.lamps.clear();
    if (overrides.no_lamps && !overrides.keeps_rules_of_light) std::ranges::for_each(level.lamps, put_out);
    if (overrides.no_minimap) level.minimap = MinimapMode::hidden;
    if (level.creatures.empty()) return level;
    constexpr std::array kPaces{1.0, 1.2, 0.8, 1.0};
    level.pace = kPaces.at(static_cast<std::size_t>(overrides.danger.value_or(Danger::normal)));
    if (overrides.danger == Danger::off) {
        level.night = true;
        level.creatures.clear();
        for (Gate& gate : level.gates) {
            if (gate.without_creatures != WithoutCreatures::open) continue;
            gate.needs = 0;
            // Its own hint would send the player looking for a statue.
            level.hint = "Creatures are off, so the gates that need a statue stand open.";
        }
    }
    return level;
}

} // namespace halflight
