#include "halflight/term/layout/shrink.hpp"

#include <bit>

namespace halflight {
namespace {

/// The pixels of the buffer, along one axis, that make up a dot.
struct Extent {
    Extent(int dot, int dots)
        : first(dot * kScreenSize / dots), end(std::max(first + 1, (dot + 1) * kScreenSize / dots)),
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

/// By the colours that the buffer really shows, less black: a key in deep fog keeps whatever of it is left.
std::optional<Color> goal_color(const Frame& frame, const Extent& across, const Extent& down) {
    std::array<std::uint16_t, kColorCount> votes{};
    each_pixel(across, down, [&](int x, int y) {
        if (frame.scene[x][y].is_goal && !frame.hides_row(y))
            ++votes[dithered(frame.scene[x][y], bayer(x, y), frame.fog)];
    });
    auto* const most = std::max_element(votes.begin() + 1, votes.end());
    return *most == 0 ? std::nullopt : std::optional(static_cast<Color>(most - votes.begin()));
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
    Survey(const Frame& frame, const Extent& across) {
        const Words middle = words_of(frame.scene[across.middle]);
        const auto material = std::bit_cast<std::uint32_t>(ScenePixel{.color = kColorCount - 1});
        for (int y = 0; y < kScreenSize; ++y) mixed_[y] = middle[y] & goal_bit_;
        for (int x = across.first; x < across.end; ++x) {
            if (x == across.middle) continue;
            const Words column = words_of(frame.scene[x]);
            for (int y = 0; y < kScreenSize; ++y) {
                mixed_[y] |= ((column[y] ^ middle[y]) & material) | (column[y] & goal_bit_);
            }
        }
        for (int y = 1; y < kScreenSize; ++y) changes_[y] = mixed_[y] | ((middle[y] ^ middle[y - 1]) & material);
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

    static Words words_of(const Frame::Column& column) { return std::bit_cast<Words>(column); }

    Words mixed_{};
    Words changes_{}; ///< Mixed, or unlike the row above.
    std::uint32_t goal_bit_ = std::bit_cast<std::uint32_t>(ScenePixel{.is_goal = true});
};

} // namespace

Grid<Dot, Pixel> shrink(const Frame& frame, int width, int height, Dither dither) {
    constexpr int kMiddleThreshold = 7;
    Grid<Dot, Pixel> dots(width, height);
    std::vector<Extent> rows;
    rows.reserve(height);
    for (int y = 0; y < height; ++y) rows.emplace_back(y, height);

    for (int x = 0; x < width; ++x) {
        const Extent across(x, width);
        const Survey survey(frame, across);
        std::array<int, 4> thresholds{};
        for (int y = 0; y < 4; ++y) thresholds[y] = dither == Dither::afresh ? bayer(x, y) : kMiddleThreshold;
        Dot* column = &dots.at(x, 0);
        for (int y = 0; y < height; ++y) {
            const Extent down = rows[y];
            const std::uint32_t found = survey.findings(down);
            if (const auto is_goal = survey.has_goal(found) ? goal_color(frame, across, down) : std::nullopt) {
                column[y * width] = {*is_goal, true};
            } else if (!frame.hides_row(down.middle)) {
                const ScenePixel pixel =
                    found == 0 ? frame.scene[across.middle][down.middle] : commonest_pixel(frame, across, down);
                column[y * width].color = dithered(pixel, thresholds[y & 3], frame.fog);
            }
        }
    }
    return dots;
}

} // namespace halflight
