#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/base/input.hpp"
#include "halflight/base/map_view.hpp"
#include "halflight/base/page.hpp"
#include "halflight/base/palette.hpp"
#include "halflight/base/scene_pixel.hpp"

#include <optional>
#include <string>
#include <vector>

namespace halflight {

inline constexpr int kScreenSize = 128;
inline constexpr int kHorizon = kScreenSize / 2;
inline constexpr int kMinimapSize = 32;
inline constexpr int kGlyphWidth = 6;
inline constexpr int kGlyphHeight = 8;
inline constexpr int kLineLength = kScreenSize / kGlyphWidth;

/// The first of the buffer's middle `rows`.
constexpr int first_of_middle(int rows) {
    return (kScreenSize - rows) / 2;
}

/// A picture of the whole buffer, row by row.
using Pixels = std::array<SwatchId, std::size_t{kScreenSize} * kScreenSize>;

/// Where a terminal, whose characters are not 6x8 pixels, should put a text.
enum class TextRole {
    hud,     ///< In the line under the picture.
    left,    ///< Starting at x.
    right,   ///< Ending where the pixel text ends.
    centred, ///< In the middle of its row.
    notice,  ///< Centred, and wrapped if it is long.
};

struct TextRun {
    int x = 0;
    int y = 0;
    Color color = color::white;
    std::string text;
    TextRole role = TextRole::left;
    bool operator==(const TextRun&) const = default;
};

struct HeldKey {
    Color color = color::red;
    Emblem emblem = Emblem::triangle;
};

/// What a terminal shows of a level being played, in the line under the picture.
struct Hud {
    PageText goal; ///< The keys that are left, or the exit.
    std::string level_name;
    Ticks time = 0;
    Ticks par = 0; ///< 0 if it is not known.
    std::vector<HeldKey> keys;
    bool shows_hint = false;
    std::optional<double> flame; ///< What is left of a torch in hand that burns down, from 1 to 0.
    double oil = 0;              ///< What the lamp that is feeding it has still to give, in the same measure.
    int torch_away = 0;          ///< Seconds until a thrown one comes back.
    bool is_flame_failing = false;
    bool is_hooded = false;
    std::optional<int> spark_wait; ///< Seconds until a dead torch will take a spark.
    int lives = 0;                 ///< 0 outside a run.
    int treasures = 0;
    int treasures_taken = 0;
};

/// One picture of the game, in layers. `flatten` gives the indexed buffer.
struct Frame {
    using Column = std::array<ScenePixel, kScreenSize>;

    std::array<Column, kScreenSize> scene; ///< Column by column, the order in which a raycaster works.
    Palette palette;
    Grid<Color, Pixel> minimap; ///< Empty, or the pixels of the bottom right corner.
    int curtain = 0;            ///< Rows hidden at the top, and as many at the bottom.
    std::vector<TextRun> text;

    std::optional<Page> page; ///< A terminal shows this instead of the scene and the text.
    std::optional<Hud> hud;
    std::optional<MapView> map;
    std::string hint; ///< The level's advice.

    bool hides_row(int y) const { return y < curtain || y >= kScreenSize - curtain; }
};

enum class Colors { real, spec };

/// The frame must have all its rows. By day the real colours are the spec's.
Pixels flatten(const Frame& frame, Colors colors = Colors::spec, bool with_minimap = true);

} // namespace halflight
