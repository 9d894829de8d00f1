#pragma once

#include "halflight/term/layout/slots.hpp"

#include <unordered_map>

namespace halflight {

/// A cell as a point, placed so that the squared distance between two is the mean squared error of their dots.
struct Look {
    std::array<float, 8> parts{};

    float error_from(const Look& other) const {
        std::array<float, 4> sums{};
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const float first = parts[i] - other.parts[i];
            const float second = parts[i + 4] - other.parts[i + 4];
            sums[i] = first * first + second * second;
        }
        return (sums[0] + sums[2]) + (sums[1] + sums[3]);
    }
};

/// Numbers the cells that have been met, and knows how each looks.
class CellLooks {
public:
    /// The number of a cell that may hold anything. It is far from every look.
    static constexpr int kUnknown = 0;

    struct Entry {
        Cell cell;
        Look look;
        int bytes = 1; ///< Of its glyph.
        int pass = 0;  ///< The number of a cell that stands for all that have its two colours.
        /// Cells of one colour that could stand for it: each of its own, and the nearest to their blend.
        std::array<int, 3> plain{};
    };

    CellLooks(ColorDepth depth, const std::optional<Slots>& slots);

    int number_of(const Cell& cell);
    const Entry& operator[](int number) const { return entries_[number]; }
    int size() const { return count(entries_); }
    void clear() { *this = {depth_, slots_}; }

private:
    Look look_of(const Cell& cell) const;

    ColorDepth depth_;
    std::optional<Slots> slots_;
    std::vector<Entry> entries_;
    std::vector<int> solids_;
    std::unordered_map<std::uint64_t, int> numbers_;
};

} // namespace halflight
