#pragma once

#include "halflight/term/paint/erasing.hpp"
#include "halflight/term/paint/pen.hpp"
#include "halflight/term/paint/row_runs.hpp"

namespace halflight {

/// Neighbouring cells of one row, named by their indices in the grid.
struct CellSpan {
    int first = 0;
    int end = 0;
};

/// What is painted with one setting of the colours.
struct Pass {
    std::optional<TermColor> fg; ///< Nothing if it has only plain cells.
    TermColor bg = TermColor::black;
    std::vector<CellSpan> spans;
};

/// The cells of one frame that are still to be painted, shared out among passes.
/// One of these serves frame after frame, to save allocating its lists.
class DirtyCells {
public:
    DirtyCells(ColorDepth depth, Erasing erasing) : depth_(depth), erasing_(erasing) {}

    /// `cells`, the wanted ones, must outlive the painting of this frame. The passes start from the pen's colours.
    void find(std::span<const RowRuns> shown, std::span<const RowRuns> wanted, const Cells& cells, const Pen& pen);
    /// With its spans in order. Null once all have been made.
    const Pass* next_pass();

    const Cell& wanted(int cell) const { return wanted_[cell]; }
    /// Whether it can also be painted with its two colours swapped. The Linux console has no bright backgrounds.
    bool is_mosaic(const Cell& cell) const {
        const bool may_swap = depth_ == ColorDepth::sixteen ? !is_bright(cell.fg) : depth_ != ColorDepth::mono;
        return may_swap && inverse_of(cell.glyph) != 0;
    }
    bool is_due(int cell) const { return turns_[cell] == turn_; }
    bool is_for_later(int cell) const { return turns_[cell] > turn_; }
    void mark_painted(int cell) { turns_[cell] = 0; }

    /// Whether a later pass has this background.
    bool comes_later(TermColor background) const;
    /// Plain cells that were right are about to be painted over. Their colour must come later.
    void spoil(CellSpan span);

private:
    static constexpr int kNone = -1;

    /// Changed cells that need the same colours. Here, colours are indices into `inks_`.
    struct Run {
        int y = 0;
        CellSpan span;
        int bg = 0;
        int pair = kNone;    ///< None for plain cells.
        int leaning = 0;     ///< The bytes saved by painting it on its pair's first colour rather than on the second.
        int partner = kNone; ///< For plain cells: a run of glyphs that one stroke could take in with them.
        int pass = kNone;
    };
    /// Two colours that glyphs need. A mosaic may be painted on either, and text only on the first.
    struct Pair {
        std::array<int, 2> inks{};
        bool is_mosaic = false;
        std::array<int, 2> gains{}; ///< Of painting, on each colour, the runs that lean to it.
    };
    struct Ink {
        TermColor color = TermColor::black;
        int weight = 0;   ///< The heaviest goes first, since it gains most from running over the others.
        int erasable = 0; ///< Roughly, the bytes that erasing would save over spaces.
        std::vector<int> pairs;
        std::vector<int> passes; ///< That have it as their background.
        int last_turn = 0;
    };

    int ink_for(TermColor color);
    int pair_for(const Cell& cell);
    int pass_for(int bg, std::optional<TermColor> fg);
    void add_run(const Cell& cell, int y, CellSpan span);
    void find_partners();
    void find_caps();
    int side_for(const Run& run) const;
    int pass_near(int index) const;
    void share_out();
    void order_passes(const Pen& pen);

    ColorDepth depth_;
    Erasing erasing_;
    const Cell* wanted_ = nullptr;
    std::vector<Run> runs_;
    std::vector<Ink> inks_;
    std::array<int, 256> likely_inks_{}; ///< By the low byte of a colour: where one such was last found.
    std::vector<Pair> pairs_;
    std::vector<Pass> passes_;
    std::vector<std::vector<int>> spare_lists_; ///< Those of the inks and passes of the last frame, for their room.
    std::vector<std::vector<CellSpan>> spare_spans_;
    std::vector<int> order_; ///< Of the passes. The first has turn 1.
    std::vector<int> turns_; ///< For each cell; 0 if it is right.
    int turn_ = 0;
    int width_ = 0;
};

} // namespace halflight
