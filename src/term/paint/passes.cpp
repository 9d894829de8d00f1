#include "halflight/term/paint/passes.hpp"

#include <span>

namespace halflight {
namespace {

// These are in bytes, or nearly so. Each was tuned on the walks.
constexpr int kWorthErasingApart = 25;
constexpr int kWorthKeptForeground = 60; // Against the weight of a background.

class PassPlanner {
public:
    void note(CellRun run, const Cell& cell, ColorDepth depth) {
        if (cell.glyph == kWideTail) return;
        const int bg = ink_for(cell.bg);
        if (cell.is_solid()) {
            inks_[bg].weight += std::max(2, run.end - run.first - 2);
            return changes_.push_back({run, bg});
        }
        const int fg = ink_for(cell.fg);
        ++inks_[bg].glyph_runs;
        ++inks_[fg].glyph_runs;
        // The Linux console has no bright backgrounds.
        const bool may_swap = depth == ColorDepth::sixteen ? !is_bright(cell.fg) : depth != ColorDepth::mono;
        changes_.push_back({run, bg, fg, may_swap && inverse_of(cell.glyph) != 0});
    }

    void share_out(Erasing erasing) {
        // A colour with plain cells has to be a background anyway, and the fewer passes it has, the less those are
        // scattered. Of two without, the commoner will serve for more pairs.
        const auto merit = [&](int index) {
            const Ink& ink = inks_[index];
            return std::tuple(ink.weight > 0, ink.weight > 0 ? -ink.glyph_runs : ink.glyph_runs, index);
        };
        for (Change& change : changes_) {
            if (change.may_swap && merit(change.fg) > merit(change.bg)) std::swap(change.fg, change.bg);
            if (change.fg != kNone && inks_[change.bg].latest == kNone) use_pass(change);
        }
        for (const Change& change : changes_) {
            // Any pass on its background can paint a plain run, and the one that was last used comes close by.
            const Ink& ink = inks_[change.bg];
            const bool is_apart = erasing == Erasing::apart && ink.weight > kWorthErasingApart;
            if (change.fg != kNone || ink.latest == kNone || is_apart) use_pass(change);
            passes_[ink.latest].runs.push_back(change.run);
        }
    }

    /// One background after another. The foreground that most others want comes last in each, and is kept if it can be.
    std::vector<Pass> in_order(std::optional<TermColor> fg, std::optional<TermColor> bg, Erasing erasing) {
        const auto merit = [&](const InkedPass& pass) {
            const int kept = pass.fg && pass.fg == fg ? kWorthKeptForeground : 0;
            const int wanted_later = pass.fg ? inks_[pass.fg_ink].as_foreground : 0;
            return std::tuple(pass.bg == bg, inks_[pass.bg_ink].weight + kept, -wanted_later);
        };
        std::vector<Pass> ordered;
        ordered.reserve(passes_.size());
        for (auto left = passes_.begin(); left != passes_.end(); ++left) {
            std::iter_swap(left, std::ranges::max_element(left, passes_.end(), {}, merit));
            if (left->fg) --inks_[left->fg_ink].as_foreground;
            if (left->fg || erasing == Erasing::apart) fg = left->fg;
            bg = left->bg;
            ordered.push_back({left->fg, left->bg, std::move(left->runs)});
        }
        return ordered;
    }

private:
    static constexpr int kNone = -1;

    /// A colour of this frame. Below, an int for a colour is an index into `inks_`.
    struct Ink {
        TermColor color = TermColor::black;
        /// Of its plain cells: roughly, the bytes that erasing would save over spaces. The heaviest goes first, since
        /// it gains most from running over the others.
        int weight = 0;
        int glyph_runs = 0;
        int as_foreground = 0;   ///< Of so many passes that are still to be put in order.
        std::vector<int> passes; ///< That have it as their background.
        int latest = kNone;      ///< Of those.
    };
    struct Change {
        CellRun run;
        int bg = 0;
        int fg = kNone; ///< None for plain cells.
        bool may_swap = false;
    };
    struct InkedPass : Pass {
        int bg_ink = 0;
        int fg_ink = kNone;
    };

    int ink_for(TermColor color) {
        int& index = likely_inks_[static_cast<std::size_t>(color) % likely_inks_.size()];
        if (index < count(inks_) && inks_[index].color == color) return index;
        index = static_cast<int>(std::ranges::find(inks_, color, &Ink::color) - inks_.begin());
        if (index == count(inks_)) inks_.push_back({color});
        return index;
    }

    /// Makes the pass with the change's colours the latest of its background.
    void use_pass(const Change& change) {
        Ink& ink = inks_[change.bg];
        const auto known = std::ranges::find(ink.passes, change.fg, [&](int pass) { return passes_[pass].fg_ink; });
        ink.latest = known == ink.passes.end() ? count(passes_) : *known;
        if (ink.latest < count(passes_)) return;
        ink.passes.push_back(ink.latest);
        passes_.push_back({{{}, ink.color}, change.bg, change.fg});
        passes_.back().runs.reserve(16); // As many as most have.
        if (change.fg == kNone) return;
        passes_.back().fg = inks_[change.fg].color;
        ++inks_[change.fg].as_foreground;
    }

    std::vector<Change> changes_;
    std::vector<Ink> inks_;
    std::array<int, 256> likely_inks_{}; ///< By the low byte of a colour: where one such was last found.
    std::vector<InkedPass> passes_;
};

} // namespace

std::vector<Pass> plan_passes(const Cells& shown, const Cells& wanted, const Pen& pen, Erasing erasing) {
    PassPlanner planner;
    for (int y = 0, width = wanted.width(); y < wanted.height(); ++y) {
        const std::span old(&shown.at(0, y), width);
        const std::span row(&wanted.at(0, y), width);
        for (int x = 0; x < width;) {
            const int first = x++;
            if (row[first] == old[first]) continue;
            while (x < width && row[x] == row[first] && row[x] != old[x]) ++x;
            planner.note({y, first, x}, row[first], pen.depth());
        }
    }
    planner.share_out(erasing);
    return planner.in_order(pen.fg(), pen.bg(), erasing);
}

} // namespace halflight
