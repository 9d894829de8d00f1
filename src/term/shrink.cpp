#include "halflight/term/shrink.hpp"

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

std::uint32_t bits_of(const Ink& ink) {
    return std::bit_cast<std::uint32_t>(ink);
}

template <class Visit>
void each_pixel(const Extent& across, const Extent& down, Visit visit) {
    for (int x = across.first; x < across.end; ++x) {
        for (int y = down.first; y < down.end; ++y) visit(x, y);
    }
}

/// By the colours that the buffer really shows, less black: a key in deep fog keeps whatever of it is left.
std::optional<Color> vital_color(const Frame& frame, const Extent& across, const Extent& down) {
    std::array<std::uint16_t, kColorCount> votes{};
    each_pixel(across, down, [&](int x, int y) {
        if (frame.scene[x][y].vital && !frame.hides_row(y)) ++votes[develop(frame.scene[x][y], bayer(x, y), frame.fog)];
    });
    auto* const most = std::max_element(votes.begin() + 1, votes.end());
    return *most == 0 ? std::nullopt : std::optional(static_cast<Color>(most - votes.begin()));
}

/// Ties go to the middle of the block.
Ink commonest_ink(const Frame& frame, const Extent& across, const Extent& down) {
    std::array<std::uint16_t, kColorCount> votes{};
    each_pixel(across, down, [&](int x, int y) { ++votes[frame.scene[x][y].color]; });
    Ink best = frame.scene[across.middle][down.middle];
    each_pixel(across, down, [&](int x, int y) {
        if (votes[frame.scene[x][y].color] > votes[best.color]) best = frame.scene[x][y];
    });
    return best;
}

} // namespace

Grid<Dot> shrink(const Frame& frame, int width, int height, Dither dither) {
    constexpr int kMiddleThreshold = 7;
    const std::uint32_t material_bits = bits_of({.color = kColorCount - 1});
    const std::uint32_t vital_bits = bits_of({.vital = true});
    Grid<Dot> dots(width, height);
    std::vector<Extent> rows;
    rows.reserve(height);
    for (int y = 0; y < height; ++y) rows.emplace_back(y, height);

    for (int x = 0; x < width; ++x) {
        const Extent across(x, width);
        // For each row of the buffer, the bits that any of these columns has, and those that all have.
        // Whole words let the compiler take several pixels at once, and most blocks turn out to be of one material.
        std::array<std::uint32_t, kScreenSize> any{};
        std::array<std::uint32_t, kScreenSize> all{};
        all.fill(UINT32_MAX);
        for (int column = across.first; column < across.end; ++column) {
            for (int y = 0; y < kScreenSize; ++y) {
                any[y] |= bits_of(frame.scene[column][y]);
                all[y] &= bits_of(frame.scene[column][y]);
            }
        }
        for (int y = 0; y < height; ++y) {
            const Extent& down = rows[y];
            std::uint32_t in_any = any[down.first] | any[down.end - 1];
            std::uint32_t in_all = all[down.first] & all[down.end - 1];
            for (int row = down.first + 1; row < down.end - 1; ++row) {
                in_any |= any[row];
                in_all &= all[row];
            }
            if (const auto vital = (in_any & vital_bits) != 0 ? vital_color(frame, across, down) : std::nullopt) {
                dots.at(x, y) = {*vital, true};
            } else if (!frame.hides_row(down.middle)) {
                const bool is_uniform = ((in_any ^ in_all) & material_bits) == 0;
                const Ink ink =
                    is_uniform ? frame.scene[across.middle][down.middle] : commonest_ink(frame, across, down);
                dots.at(x, y).color =
                    develop(ink, dither == Dither::afresh ? bayer(x, y) : kMiddleThreshold, frame.fog);
            }
        }
    }
    return dots;
}

} // namespace halflight
