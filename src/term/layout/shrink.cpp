#include "halflight/term/layout/shrink.hpp"
#include "halflight/term/layout/layout.hpp"

#include <bit>

namespace halflight {
namespace {

/// The pixels of the buffer, along one axis, that make up a dot.
struct Extent {
    /// `dots` of them share so many `pixels` of the axis, from pixel `start` on.
    Extent(int dot, int dots, int start, int pixels)
        : first(start + (2 * dot * pixels + std::min(dots, pixels)) / (2 * dots)),
          end(std::max(first + 1, start + (2 * (dot + 1) * pixels + std::min(dots, pixels)) / (2 * dots))),
          middle((first + end) / 2) {}

    int first;
    int end;
    int middle;
};

template <class Visit>
void each_pixel(const Extent& across, const Extent& down, Visit visit) {
    for (int x = across.first; x < across.end; ++x) {
        for (int y = down.first; y < down.end; ++y) visit(x, y);
    }
}

/// The commonest colour among the parts of a key or the exit that the fog has not wholly hidden.
std::optional<ScenePixel> goal_pixel(const Frame& frame, const Extent& across, const Extent& down) {
    std::array<int, kColorCount> votes{};
    std::optional<ScenePixel> best;
    each_pixel(across, down, [&](int x, int y) {
        const ScenePixel pixel = frame.scene[x][y];
        if (!pixel.is_goal || frame.palette.dithered(pixel, kFullDither - 1) == color::black) return;
        if (++votes[pixel.color] > (best ? votes[best->color] : 0)) best = pixel;
    });
    return best;
}

/// Ties go to the middle of the block.
ScenePixel commonest_pixel(const Frame& frame, const Extent& across, const Extent& down) {
    std::array<std::uint16_t, kColorCount> votes{};
    each_pixel(across, down, [&](int x, int y) { ++votes[frame.scene[x][y].color]; });
    ScenePixel best = frame.scene[across.middle][down.middle];
    each_pixel(across, down, [&](int x, int y) {
        if (votes[frame.scene[x][y].color] > votes[best.color]) best = frame.scene[x][y];
    });
    best.is_goal = false;
    return best;
}

/// Whether the block is of one material and has no goal, as most are.
bool is_plain(const Frame& frame, const Extent& across, const Extent& down) {
    const auto word = [](ScenePixel pixel) { return std::bit_cast<std::uint32_t>(pixel); };
    const std::uint32_t telling = word({.color = kColorCount - 1, .is_goal = true});
    const std::uint32_t middle = word({.color = frame.scene[across.middle][down.middle].color});
    std::uint32_t unlike = 0;
    const auto add = [&](int x, int y) { unlike |= word(frame.scene[x][y]) ^ middle; };
    // At 80x24 a block is no more than its corners, and loops of one or two turns are slow.
    if (across.end - across.first > 2 || down.end - down.first > 2) each_pixel(across, down, add);
    for (const int x : {across.first, across.end - 1}) {
        for (const int y : {down.first, down.end - 1}) add(x, y);
    }
    return (unlike & telling) == 0;
}

} // namespace

Grid<ScenePixel, Pixel> shrink(const Frame& frame, int rows, int width, int height) {
    Grid<ScenePixel, Pixel> dots(width, height);
    if (height == 0) return dots;
    int hidden = 0;
    // A dot that is black stays so under any fog, because it has no shade.
    while (2 * hidden < height && Viewport::is_curtained(frame, hidden, height)) ++hidden;
    std::vector<Extent> lines;
    lines.reserve(height);
    for (int y = 0; y < height; ++y) lines.emplace_back(y, height, first_of_middle(rows), rows);
    for (int x = 0; x < width; ++x) {
        const Extent across(x, width, 0, kScreenSize);
        ScenePixel* column = &dots.at(x, 0);
        for (int y = hidden; y < height - hidden; ++y) {
            const Extent down = lines[y];
            if (is_plain(frame, across, down)) {
                column[y * width] = frame.scene[across.middle][down.middle];
            } else {
                const auto goal = goal_pixel(frame, across, down);
                column[y * width] = goal ? *goal : commonest_pixel(frame, across, down);
            }
        }
    }
    return dots;
}

} // namespace halflight
