#pragma once

#include "halflight/term/layout/cells.hpp"

#include <optional>

namespace halflight {

/// The cells of one frame that are still to be painted, sorted by the colours that they need.
/// A cell is named by its index in the grid. One of these serves frame after frame, to save allocating its lists.
class DirtyCells {
public:
    using CellList = std::vector<int>;

    /// `wanted` must outlive the painting of this frame.
    void find(const Cells& shown, const Cells& wanted);

    Cell wanted(int cell) const { return wanted_[cell]; }
    bool is_pending(int cell) const { return pending_[cell] != 0; }
    void mark_painted(int cell) { pending_[cell] = 0; }

    /// The background to paint next: the one with the most plain cells. Nothing once all have had their turn.
    std::optional<Color> next_background();
    bool has_had_turn(Color background) const { return had_turn_[background]; }
    /// The foregrounds that are needed on this background, the commonest first.
    std::vector<Color> foregrounds_on(Color background) const;
    /// The pending cells, in order, that these colours can paint. Without `foreground`, only the plain ones.
    const CellList& take(std::optional<Color> foreground, Color background);

    /// A plain cell that was right is about to be painted over. Its colour must not have had its turn.
    void spoil(int cell);

private:
    using ListsByPair = std::array<std::array<CellList, kColorCount>, kColorCount>;

    void take_from(CellList& list);

    const Cell* wanted_ = nullptr;
    std::vector<std::uint8_t> pending_;
    std::array<bool, kColorCount> had_turn_{};
    std::array<CellList, kColorCount> plain_;
    std::array<CellList, kColorCount> spoilt_;
    ListsByPair halves_; ///< By the lower colour, then the higher: either way round will do.
    ListsByPair texts_;  ///< By background, then foreground.
    CellList taken_;
    CellList merged_;
};

} // namespace halflight
