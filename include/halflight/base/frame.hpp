#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/base/input.hpp"
#include "halflight/base/page.hpp"
#include "halflight/base/palette.hpp"
#include "halflight/base/raster.hpp"

#include <optional>
#include <string>
#include <vector>

namespace halflight {

inline constexpr int kHorizon = kScreenSize / 2;
inline constexpr int kMinimapSize = 32;
inline constexpr int kGlyphWidth = 6;
inline constexpr int kGlyphHeight = 8;
inline constexpr int kLineLength = kScreenSize / kGlyphWidth;

/// The 128x128 indexed buffer, row by row.
using Pixels = std::array<Color, std::size_t{kScreenSize} * kScreenSize>;

/// How much fog lies on a pixel: 0 to 16 sixteenths to be dithered, or one of the two flat bands.
using Shade = std::uint8_t;
inline constexpr Shade kFullDither = 16, kNearBand = 17, kFarBand = 18;
/// At night a shade is this plus a step of light instead. Step 0 is black, and the next four are kinds of darkness.
inline constexpr Shade kNight = 32;
inline constexpr int kFirstLitStep = 5;
inline constexpr int kShiningStep = 9; ///< Of a flame or an eye, which is its own light.

/// A pixel before dithering. Keeping these apart lets a smaller picture be dithered afresh, free of moire.
struct ScenePixel {
    Color color : 4 = color::black;
    Color tinted : 4 = color::black; ///< The colour under a coloured light.
    std::uint8_t glow = 0;           ///< How many pixels in 16 take the tinted colour.
    Shade shade = 0;
    bool is_goal = false; ///< Part of a key, the exit or a far pair of eyes, which shrinking must not lose.
};

constexpr ScenePixel night_pixel(Color color, int step) {
    return {.color = color, .shade = static_cast<Shade>(kNight + step)};
}
constexpr int night_step(ScenePixel pixel) {
    return pixel.shade < kNight ? kShiningStep : pixel.shade - kNight;
}

/// With only the palette, light keeps a colour and darkness turns it cold.
constexpr Color dithered_by_night(Color color, int step, int threshold) {
    constexpr ColorMap kCold = color_map("0001111d11111111");
    constexpr std::array kShown{0, 2, 8, 12, 16, 10, 13, 16, 16, 16};
    if (step < kFirstLitStep) return threshold < kShown[step] ? kCold[color] : color::black;
    return threshold < kShown[step] ? color : kDarken[color];
}

/// The colour of `pixel` at a pixel whose Bayer threshold is given.
constexpr Color dithered(ScenePixel pixel, int threshold, const ColorMap& fog) {
    const Color lit = pixel.glow > threshold ? pixel.tinted : pixel.color;
    if (pixel.shade <= threshold) return lit;
    if (pixel.shade >= kNight) return dithered_by_night(lit, pixel.shade - kNight, threshold);
    const bool twice = pixel.shade > kFullDither ? pixel.shade == kFarBand : pixel.shade > threshold + kFullDither / 2;
    return twice ? fog[fog[lit]] : fog[lit];
}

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

enum class MapTile : std::uint8_t { unseen, floor, wall };
enum class MarkKind {
    lamp,
    prop,
    sign,
    pit,
    breakable,
    plate,
    lever,
    treasure,
    cold_lamp,
    open_gate,
    gate,
    door,
    torch,
    key,
    exit
};
/// Keys and doors differ in shape as well as in colour.
enum class Emblem { diamond, triangle, square, cross, ring };

struct MapMark {
    Vec2 at;
    MarkKind kind = MarkKind::key;
    Color color = color::yellow;
    Emblem emblem = Emblem::diamond;
};

/// The part of the map around the player. Places are counted from the corner of `tiles`.
struct MapView {
    Grid<MapTile> tiles;
    std::vector<MapMark> marks; ///< Later ones lie on top.
    Vec2 player;
    double angle = 0;
};

struct HeldKey {
    Color color = color::red;
    Emblem emblem = Emblem::triangle;
};

/// What a terminal shows of a level being played, beyond the texts that the buffer has.
struct Hud {
    Ticks time = 0;
    Ticks par = 0; ///< 0 if it is not known.
    std::vector<HeldKey> keys;
    bool shows_hint = false;
    std::optional<double> flame; ///< What is left of a torch in hand that burns down, from 1 to 0.
    int torch_away = 0;          ///< Seconds until a thrown one comes back.
    int treasures = 0;
    int treasures_taken = 0;
};

/// One picture of the game, in layers. `flatten` gives the indexed buffer.
struct Frame {
    using Column = std::array<ScenePixel, kScreenSize>;

    std::array<Column, kScreenSize> scene; ///< Column by column, the order in which a raycaster works.
    Raster raster;                         ///< What the scene holds, from its top left corner. Usually all.
    ColorMap fog = kDarken;
    Grid<Color, Pixel> minimap; ///< Empty, or the pixels of the bottom right corner.
    int curtain = 0;            ///< Rows hidden at the top, and as many at the bottom.
    std::vector<TextRun> text;

    std::optional<Page> page; ///< A terminal shows this instead of the scene and the text.
    std::optional<Hud> hud;
    std::optional<MapView> map;
    std::string hint; ///< The level's advice.

    bool hides_row(int y) const { return y < curtain || y >= kScreenSize - curtain; }
};

/// The frame must have the whole scene.
Pixels flatten(const Frame& frame, bool with_minimap = true);

} // namespace halflight
