#pragma once

#include "halflight/term/layout/cells.hpp"

#include <unordered_map>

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
    std::optional<TermColor> next_background();
    bool has_had_turn(TermColor background) const;
    /// The foregrounds that are needed on this background, the commonest first.
    std::vector<TermColor> foregrounds_on(TermColor background) const;
    /// The pending cells, in order, that these colours can paint. Without `foreground`, only the plain ones.
    const CellList& take(std::optional<TermColor> foreground, TermColor background);

    /// A plain cell that was right is about to be painted over. Its colour must not have had its turn.
    void spoil(int cell);

private:
    /// The cells that need a glyph in two colours. A mosaic may be painted on either, and text only on `bg`.
    struct Pair {
        TermColor fg;
        TermColor bg;
        bool is_mosaic;
        CellList cells;

        bool fits(TermColor foreground, TermColor background) const {
            return (fg == foreground && bg == background) || (is_mosaic && fg == background && bg == foreground);
        }
    };
    struct Background {
        TermColor color;
        CellList plain;
        CellList spoilt;
        std::vector<int> pairs; ///< Those that can be painted on it.
        bool had_turn = false;
    };

    Background& background(TermColor color);
    Pair& pair_for(Cell cell);
    void take_from(CellList& list);

    const Cell* wanted_ = nullptr;
    std::vector<std::uint8_t> pending_;
    std::unordered_map<TermColor, int> indices_; ///< Into `backgrounds_`.
    std::vector<Background> backgrounds_;
    std::vector<Pair> pairs_;
    CellList taken_;
    CellList merged_;
};

} // namespace halflight
