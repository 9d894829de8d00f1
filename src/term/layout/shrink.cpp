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
    if (2 * votes[best.color] >= (across.end - across.first) * (down.end - down.first)) return best;
    each_pixel(across, down, [&](int x, int y) {
        if (votes[frame.scene[x][y].color] > votes[best.color]) best = frame.scene[x][y];
    });
    return best;
}

/// Which rows of some columns need a closer look, because they hold more than one material or part of a goal.
/// Most blocks have neither, and this finds that out several pixels at a time.
class Survey {
public:
    /// Of the rows from `top` to before `bottom`.
    Survey(const Frame& frame, const Extent& across, int top, int bottom) {
        const auto word = [](ScenePixel pixel) { return std::bit_cast<std::uint32_t>(pixel); };
        const Frame::Column& middle = frame.scene[across.middle];
        const std::uint32_t material = word({.color = kColorCount - 1});
        const std::uint32_t goal = goal_bit_;
        for (int y = top; y < bottom; ++y) mixed_[y] = word(middle[y]) & goal;
        for (int x = across.first; x < across.end; ++x) {
            if (x == across.middle) continue;
            const Frame::Column& column = frame.scene[x];
            for (int y = top; y < bottom; ++y) {
                mixed_[y] |= ((word(column[y]) ^ word(middle[y])) & material) | (word(column[y]) & goal);
            }
        }
        for (int y = top + 1; y < bottom; ++y) {
            changes_[y] = mixed_[y] | ((word(middle[y]) ^ word(middle[y - 1])) & material);
        }
    }

    /// 0 for a plain block.
    std::uint32_t findings(const Extent& down) const {
        std::uint32_t found = mixed_[down.first];
        for (int y = down.first + 1; y < down.end; ++y) found |= changes_[y];
        return found;
    }
    bool has_goal(std::uint32_t findings) const { return (findings & goal_bit_) != 0; }

private:
    using Words = std::array<std::uint32_t, kScreenSize>;

    Words mixed_{};
    Words changes_{}; ///< Mixed, or unlike the row above.
    std::uint32_t goal_bit_ = std::bit_cast<std::uint32_t>(ScenePixel{.is_goal = true});
};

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
        const Survey survey(frame, across, lines.front().first, lines.back().end);
        ScenePixel* column = &dots.at(x, 0);
        for (int y = hidden; y < height - hidden; ++y) {
            const Extent down = lines[y];
            const std::uint32_t found = survey.findings(down);
            ScenePixel& dot = column[y * width];
            if (const auto goal = survey.has_goal(found) ? goal_pixel(frame, across, down) : std::nullopt) {
                dot = *goal;
            } else {
                dot = found == 0 ? frame.scene[across.middle][down.middle] : commonest_pixel(frame, across, down);
                dot.is_goal = false;
            }
        }
    }
    return dots;
}

} // namespace halflight
