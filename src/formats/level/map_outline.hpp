#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/formats/level/diagnostics.hpp"

#include <functional>

namespace halflight {

/// A row of the map as it was typed.
struct MapRow {
    std::u32string tiles; ///< Without the blanks at either end.
    std::string_view indent;
    TextPlace place;

    TextPlace place_of(int index) const { return {place.line, std::max(1, place.column + index)}; }
};

enum class Ground { floor, wall, unknown };
inline constexpr char32_t kOutside = 0x110000; ///< No character has this number.

/// The rows set in a rectangle.
struct Outline {
    int width = 0;
    std::vector<int> starts; ///< By row: the column of its first character.
    Grid<char32_t> tiles;    ///< Empty if the map is too wide.
    std::vector<Diagnostic> faults;
};

/// Rows that make a closed rectangle are read as that, however they are indented. Any others stand as they look.
Outline find_outline(const std::vector<MapRow>& rows, const std::function<Ground(char32_t)>& ground_of);

} // namespace halflight
