#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/shader.hpp"
#include "halflight/term/layout/shrink.hpp"

namespace halflight {
namespace {

using Dots = Grid<ScenePixel, Pixel>;

/// Without colour, each palette entry is a character about as bright, and keys are one that nothing else uses.
Cell mono_cell(ScenePixel dot, const Palette& palette, bool unicode) {
    constexpr std::u32string_view kBlocks = U" ·░░▒:▓█▒▓█▓▒▒▓█";
    constexpr std::u32string_view kLetters = U" `;~=:#@+%@&*-*#";
    const char32_t glyph = dot.is_goal && !dot.is_swatch()
                               ? U'$'
                               : (unicode ? kBlocks : kLetters)[palette.dithered(dot, kFullDither / 2 - 1)];
    return Cell::text(glyph, term_color(color::white, ColorDepth::mono), TermColor::black);
}

/// Whole cells only: a space is one byte where a half block is three, and runs of them can be erased at once.
void draw_whole_cells(Canvas& canvas, const Viewport& viewport, const Frame& frame, int coarseness) {
    const Area& area = viewport.area;
    const int across = 1 << std::max(0, coarseness - 1);
    const int down = std::max(1, across / 2);
    const Dots dots = shrink(frame, viewport.rows, (area.columns + across - 1) / across, (area.rows + down - 1) / down);
    Shader& shade = Shader::kept_for(frame.palette, canvas.capabilities.colors);
    const bool is_mono = canvas.capabilities.colors == ColorDepth::mono;
    for (int y = 0; y < area.rows; ++y) {
        for (int x = 0; x < area.columns; ++x) {
            ScenePixel dot = dots.at(x / across, y / down);
            // Fewer steps of shade make fewer edges, and it is edges that cost.
            if (coarseness > 0 && !dot.is_goal && dot.shade <= kFullDither) {
                dot.shade = static_cast<Shade>((dot.shade + 2) / 5 * 5);
                dot.glow = dot.glow < kFullDither / 2 ? 0 : kFullDither;
            }
            canvas.cells.at(area.left + x, area.top + y) =
                is_mono ? mono_cell(dot, frame.palette, canvas.capabilities.unicode) : Cell::solid(shade(dot));
        }
    }
}

int difference(Rgb a, Rgb b) {
    return 3 * (a.r - b.r) * (a.r - b.r) + 4 * (a.g - b.g) * (a.g - b.g) + 2 * (a.b - b.b) * (a.b - b.b);
}

/// Half blocks are a third of a frame's bytes, and many of them part two shades of a ramp that are nearly alike.
/// Flames, eyes and keys keep theirs.
bool can_spare_half(const Cell& cell, ScenePixel upper, ScenePixel lower, double softness, ColorDepth depth) {
    constexpr double kWidest = 600; // The root of the difference between black and a brightly lit wall.
    return upper.is_on_ramp() && lower.is_on_ramp() &&
           difference(rgb_of(cell.fg, depth), rgb_of(cell.bg, depth)) < kWidest * softness * kWidest * softness;
}

void draw_halves(Canvas& canvas, const Area& area, const Palette& palette, double softness, const Dots& dots) {
    const ColorDepth depth = canvas.capabilities.colors;
    Shader& shade = Shader::kept_for(palette, depth);
    for (int y = 0; y < area.rows; ++y) {
        Cell* row = &canvas.cells.at(area.left, area.top + y);
        for (int x = 0; x < area.columns; ++x) {
            const ScenePixel upper = dots.at(x, 2 * y);
            const ScenePixel lower = dots.at(x, 2 * y + 1);
            const Cell cell = Cell::halves(shade(upper), shade(lower));
            const bool spares = softness > 0 && !cell.is_solid() && can_spare_half(cell, upper, lower, softness, depth);
            row[x] = spares ? Cell::solid(cell.bg) : cell;
        }
    }
}

/// The dots of one cell, which can show only two colours.
class Mosaic {
public:
    explicit Mosaic(ColorDepth depth) : depth_(depth) {}

    void add(TermColor color, bool is_goal) {
        is_plain_ = is_plain_ && (size_ == 0 || color == colors_[0]);
        if (is_goal) goal_ = size_;
        colors_[size_++] = color;
    }

    /// Keeps the two colours that leave the least error. If a key or the exit is in the cell, it is one of them.
    Cell cell(const GlyphSet& set) const {
        if (is_plain_) return Cell::solid(colors_[0]);
        std::array<std::array<int, kMost>, kMost> apart{};
        std::array<Rgb, kMost> rgb;
        for (int i = 0; i < size_; ++i) {
            rgb[i] = rgb_of(colors_[i], depth_);
            for (int j = 0; j < i; ++j) apart[i][j] = apart[j][i] = difference(rgb[i], rgb[j]);
        }
        std::pair<int, int> best;
        int least = INT32_MAX;
        for (int a = 0; a < size_; ++a) {
            for (int b = 0; b < a; ++b) {
                int error = goal_ >= 0 && a != goal_ && b != goal_ ? INT32_MAX / 2 : 0;
                for (int i = 0; i < size_; ++i) error += std::min(apart[a][i], apart[b][i]);
                if (error < least) best = {a, b};
                least = std::min(least, error);
            }
        }
        std::size_t dots = 0;
        for (int i = 0; i < size_; ++i) dots += apart[best.first][i] < apart[best.second][i] ? std::size_t{1} << i : 0;
        return Cell::mosaic(set, dots, colors_[best.first], colors_[best.second]);
    }

private:
    static constexpr int kMost = 6;

    ColorDepth depth_;
    std::array<TermColor, kMost> colors_{};
    int size_ = 0;
    int goal_ = -1;
    bool is_plain_ = true;
};

void draw_mosaics(Canvas& canvas, const Viewport& viewport, const Frame& frame, const GlyphSet& set) {
    const Area& area = viewport.area;
    const Dots dots = shrink(frame, viewport.rows, set.across * area.columns, set.down * area.rows);
    Shader& shade = Shader::kept_for(frame.palette, canvas.capabilities.colors);
    for (int y = 0; y < area.rows; ++y) {
        for (int x = 0; x < area.columns; ++x) {
            Mosaic mosaic(canvas.capabilities.colors);
            for (int i = 0; i < set.across * set.down; ++i) {
                const ScenePixel dot = dots.at(x * set.across + i % set.across, y * set.down + i / set.across);
                mosaic.add(shade(dot), dot.is_goal);
            }
            canvas.cells.at(area.left + x, area.top + y) = mosaic.cell(set);
        }
    }
}

} // namespace

void draw_picture(Canvas& canvas, const Viewport& viewport, const Frame& frame, Detail detail) {
    int coarseness = detail.coarseness;
    const PictureKind kind = canvas.capabilities.picture;
    if (kind == PictureKind::pixels) return canvas.fill(viewport.area, TermColor::own);
    if (!canvas.capabilities.has_blocks()) return draw_whole_cells(canvas, viewport, frame, coarseness);
    if (kind != PictureKind::half && coarseness == 0) {
        return draw_mosaics(canvas, viewport, frame, kGlyphSets.at(static_cast<int>(kind)));
    }
    // The finer pictures fall back to half blocks first.
    if (kind != PictureKind::half) --coarseness;
    if (coarseness > 0) return draw_whole_cells(canvas, viewport, frame, coarseness);
    const Area& area = viewport.area;
    draw_halves(canvas, area, frame.palette, detail.softness,
                shrink(frame, viewport.rows, area.columns, 2 * area.rows));
}

void draw_buffer(Canvas& canvas, const Area& area, const Frame& frame, bool with_minimap, int coarseness) {
    if (coarseness > 0) draw_whole_cells(canvas, {area}, frame, coarseness);
    // The minimap hardly changes, so it stays sharp while the rest is coarse.
    if (coarseness > 0 && (frame.minimap.width() == 0 || !with_minimap)) return;
    const int scale = area.columns / kScreenSize;
    const int from = coarseness > 0 ? (kScreenSize - kMinimapSize) * scale : 0;
    const Pixels pixels = flatten(frame, Colors::real, with_minimap);
    Shader& shade = Shader::kept_for(frame.palette, canvas.capabilities.colors);
    const auto color_at = [&](int x, int y) {
        return shade(swatch_pixel(pixels[y / scale * kScreenSize + x / scale]));
    };
    for (int y = from / 2; y < area.rows; ++y) {
        for (int x = from; x < area.columns; ++x) {
            canvas.cells.at(area.left + x, area.top + y) = Cell::halves(color_at(x, 2 * y), color_at(x, 2 * y + 1));
        }
    }
}

} // namespace halflight
