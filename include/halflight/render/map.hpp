#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/world/world.hpp"

namespace halflight {

/// The map as far as the player knows it: all of a small one, or the 32x32 tiles around them.
MapView map_view(const World& world);
/// Those of the whole map, seen or not.
std::vector<MapMark> all_marks(const World& world);

/// The minimap's 32x32 pixels.
Grid<Color, Pixel> minimap_pixels(const MapView& map);

} // namespace halflight
