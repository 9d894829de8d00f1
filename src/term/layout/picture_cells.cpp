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

bool is_vital(ScenePixel dot) {
    return dot.is_goal || (dot.is_swatch() && !dot.is_on_ramp());
}

/// `cell_at(x, y)` gives each cell of the area, and whether it has anything vital.
void fill_picture(Canvas& canvas, const Area& area, auto cell_at) {
    for (int y = 0; y < area.rows; ++y) {
        Cell* cells = &canvas.cells.at(area.left, area.top + y);
        Importance* importance = &canvas.importance.at(area.left, area.top + y);
        for (int x = 0; x < area.columns; ++x) {
            bool has_vital = false;
            std::tie(cells[x], has_vital) = cell_at(x, y);
            importance[x] = has_vital ? Importance::vital : Importance::scenery;
        }
    }
}

int difference(Rgb a, Rgb b) {
    return 3 * (a.r - b.r) * (a.r - b.r) + 4 * (a.g - b.g) * (a.g - b.g) + 2 * (a.b - b.b) * (a.b - b.b);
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

} // namespace

void draw_picture(Canvas& canvas, const Viewport& viewport, const Frame& frame) {
    const Capabilities& has = canvas.capabilities;
    const Area& area = viewport.area;
    if (has.picture == PictureKind::pixels) return canvas.fill(area, TermColor::own);
    const GlyphSet& set = has.has_blocks() ? kGlyphSets.at(static_cast<int>(has.picture)) : kWholeCells;
    const Dots dots = shrink(frame, viewport.rows, set.across * area.columns, set.down * area.rows);
    Shader& shade = Shader::kept_for(frame.palette, has.colors);
    if (!has.has_blocks()) {
        return fill_picture(canvas, area, [&](int x, int y) {
            const ScenePixel dot = dots.at(x, y);
            return std::pair(has.colors == ColorDepth::mono ? mono_cell(dot, frame.palette, has.unicode)
                                                            : Cell::solid(shade(dot)),
                             is_vital(dot));
        });
    }
    if (has.picture == PictureKind::half) {
        return fill_picture(canvas, area, [&](int x, int y) {
            const ScenePixel upper = dots.at(x, 2 * y);
            const ScenePixel lower = dots.at(x, 2 * y + 1);
            return std::pair(Cell::halves(shade(upper), shade(lower)), is_vital(upper) || is_vital(lower));
        });
    }
    fill_picture(canvas, area, [&](int x, int y) {
        Mosaic mosaic(has.colors);
        bool has_vital = false;
        for (int i = 0; i < set.across * set.down; ++i) {
            const ScenePixel dot = dots.at(x * set.across + i % set.across, y * set.down + i / set.across);
            mosaic.add(shade(dot), dot.is_goal);
            has_vital = has_vital || is_vital(dot);
        }
        return std::pair(mosaic.cell(set), has_vital);
    });
}

void draw_buffer(Canvas& canvas, const Area& area, const Frame& frame, bool with_minimap) {
    const int scale = area.columns / kScreenSize;
    const Pixels pixels = flatten(frame, Colors::real, with_minimap);
    Shader& shade = Shader::kept_for(frame.palette, canvas.capabilities.colors);
    const auto color_at = [&](int x, int y) {
        return shade(swatch_pixel(pixels[y / scale * kScreenSize + x / scale]));
    };
    fill_picture(canvas, area, [&](int x, int y) {
        const bool is_minimap =
            with_minimap && frame.minimap.contains(kScreenSize - 1 - x / scale, kScreenSize - 1 - 2 * y / scale);
        return std::pair(Cell::halves(color_at(x, 2 * y), color_at(x, 2 * y + 1)),
                         is_minimap || is_vital(frame.scene[x / scale][2 * y / scale]));
    });
}

} // namespace halflight
