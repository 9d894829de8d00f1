#include "halflight/term/paint/dirty_cells.hpp"

#include <algorithm>
#include <numeric>

namespace halflight {
namespace {

// These are in bytes, or nearly so. Each was tuned on the walks.
constexpr int kWeightiestRun = 5;
constexpr int kWorthSecondPass = 22;
constexpr int kWorthErasingApart = 25;
constexpr int kWorthKeptForeground = 200; // Against the weight of a background.

template <class List>
List take_spare(std::vector<List>& spares) {
    if (spares.empty()) return {};
    List list = std::move(spares.back());
    spares.pop_back();
    list.clear();
    return list;
}

} // namespace

int DirtyCells::ink_for(TermColor color) {
    int& index = likely_inks_[static_cast<std::size_t>(color) % likely_inks_.size()];
    if (index < count(inks_) && inks_[index].color == color) return index;
    index = static_cast<int>(std::ranges::find(inks_, color, &Ink::color) - inks_.begin());
    if (index == count(inks_)) {
        inks_.push_back({.color = color, .pairs = take_spare(spare_lists_), .passes = take_spare(spare_lists_)});
    }
    return index;
}

int DirtyCells::pair_for(const Cell& cell) {
    const bool swaps = is_mosaic(cell);
    const int bg = ink_for(cell.bg);
    const int fg = ink_for(cell.fg);
    for (const int index : inks_[bg].pairs) {
        const Pair& pair = pairs_[index];
        const bool fits = pair.inks == std::array{bg, fg} || (swaps && pair.inks == std::array{fg, bg});
        if (fits && pair.is_mosaic == swaps) return index;
    }
    inks_[bg].pairs.push_back(count(pairs_));
    if (swaps) inks_[fg].pairs.push_back(count(pairs_));
    pairs_.push_back({{bg, fg}, swaps});
    return count(pairs_) - 1;
}

int DirtyCells::pass_for(int bg, std::optional<TermColor> fg) {
    for (const int pass : inks_[bg].passes) {
        if (passes_[pass].fg == fg) return pass;
    }
    inks_[bg].passes.push_back(count(passes_));
    passes_.push_back({fg, inks_[bg].color, take_spare(spare_spans_)});
    return count(passes_) - 1;
}

void DirtyCells::add_run(const Cell& cell, int y, CellSpan span) {
    if (cell.glyph == kWideTail) return;
    if (cell.is_solid()) {
        runs_.push_back({y, span, ink_for(cell.bg)});
        Ink& ink = inks_[runs_.back().bg];
        ink.weight += std::min(span.end - span.first, kWeightiestRun);
        ink.erasable += std::max(2, span.end - span.first - 2);
        return;
    }
    const int pair = pair_for(cell);
    if (!runs_.empty() && runs_.back().y == y && runs_.back().span.end == span.first && runs_.back().pair == pair) {
        runs_.back().span.end = span.end;
    } else {
        runs_.push_back({y, span, kNone, pair});
    }
}

/// Glyphs mostly lie along the edge of a plain patch, and painting both in one stroke saves a move.
void DirtyCells::find_partners() {
    for (int i = 0; i + 1 < count(runs_); ++i) {
        const bool glyphs_lead = runs_[i].pair != kNone;
        const int partner = glyphs_lead ? i : i + 1;
        Run& glyphs = runs_[partner];
        Run& plain = runs_[glyphs_lead ? i + 1 : i];
        if (glyphs.pair == kNone || plain.pair != kNone || plain.y != glyphs.y) continue;
        const Pair& pair = pairs_[glyphs.pair];
        if (plain.bg != pair.inks[0] && (plain.bg != pair.inks[1] || !pair.is_mosaic)) continue;

        const int gap = runs_[i + 1].span.first - runs_[i].span.end;
        const int spaces = gap + plain.span.end - plain.span.first;
        const bool erases = glyphs_lead && erasing_ == Erasing::freely;
        if (!erases && (erasing_ == Erasing::never ? gap > 3 : spaces > 6)) continue;
        const auto is_plain = [&](const Cell& cell) { return cell == wanted_[plain.span.first]; };
        if (!std::all_of(wanted_ + runs_[i].span.end, wanted_ + runs_[i + 1].span.first, is_plain)) continue;
        const int saved = glyphs_lead ? 4 : 2; // An erase does not bring the cursor to glyphs that follow it.
        glyphs.leaning += plain.bg == pair.inks[0] ? saved : -saved;
        if (plain.partner == kNone) plain.partner = partner;
    }
}

/// They also cap upright stripes, and a line feed leads from one to the other.
void DirtyCells::find_caps() {
    int above = 0;
    for (int i = 0; i < count(runs_); ++i) {
        Run& lower = runs_[i];
        const CellSpan reach{lower.span.first - width_ - 1, lower.span.end - width_ + 1};
        while (above < i && runs_[above].span.end <= reach.first) ++above;
        for (int j = above; j < i && runs_[j].span.first < reach.end; ++j) {
            Run& upper = runs_[j];
            if ((upper.pair == kNone) == (lower.pair == kNone)) continue;
            Run& glyphs = upper.pair == kNone ? lower : upper;
            const Run& plain = upper.pair == kNone ? upper : lower;
            const Pair& pair = pairs_[glyphs.pair];
            constexpr int kSaved = 2;
            glyphs.leaning += plain.bg == pair.inks[0] ? kSaved : plain.bg == pair.inks[1] ? -kSaved : 0;
        }
    }
}

/// Which of its pair's colours a run of glyphs is to be painted on.
int DirtyCells::side_for(const Run& run) const {
    const Pair& pair = pairs_[run.pair];
    if (!pair.is_mosaic) return 0;
    const bool pays_both_ways = std::min(pair.gains[0], pair.gains[1]) > kWorthSecondPass;
    if (pays_both_ways && run.leaning != 0) return run.leaning > 0 ? 0 : 1;
    const auto merit = [&](int side) {
        // A colour with plain cells has to be a background anyway, and this pair may be the only one to share that
        // pass.
        const Ink& ink = inks_[pair.inks[side]];
        const int shared = ink.weight == 0 ? 0 : ink.pairs.size() == 1 ? 12 : 4;
        return std::pair(pair.gains[side] + shared, -ink.weight);
    };
    return merit(0) >= merit(1) ? 0 : 1;
}

/// Any pass on its background can paint a plain run. The best is one that comes close by anyway.
int DirtyCells::pass_near(int index) const {
    const Run& run = runs_[index];
    int best = inks_[run.bg].passes.front();
    if (inks_[run.bg].passes.size() == 1) return best;
    constexpr int kRunsNearby = 30;
    int least = 6;
    for (const int step : {-1, 1}) {
        for (int i = index + step; i >= 0 && i < count(runs_) && std::abs(i - index) < kRunsNearby; i += step) {
            const Run& other = runs_[i];
            const int down = other.y - run.y;
            if (std::abs(down) >= least) break;
            if (other.bg != run.bg || other.pass == kNone) continue;
            const int distance =
                std::abs(down) + std::min(std::abs(other.span.first - run.span.first - down * width_), 4);
            if (distance < least) best = other.pass;
            least = std::min(least, distance);
        }
    }
    return best;
}

void DirtyCells::share_out() {
    for (const Run& run : runs_) {
        if (run.pair != kNone) pairs_[run.pair].gains[run.leaning > 0 ? 0 : 1] += std::abs(run.leaning);
    }
    for (Run& run : runs_) {
        if (run.pair == kNone) continue;
        const int side = side_for(run);
        run.bg = pairs_[run.pair].inks[side];
        run.pass = pass_for(run.bg, inks_[pairs_[run.pair].inks[1 - side]].color);
    }
    for (Run& run : runs_) {
        if (run.partner != kNone && runs_[run.partner].bg == run.bg) run.pass = runs_[run.partner].pass;
    }
    for (int i = 0; i < count(runs_); ++i) {
        Run& run = runs_[i];
        if (run.pass != kNone) continue;
        if (inks_[run.bg].passes.empty() ||
            (erasing_ == Erasing::apart && inks_[run.bg].erasable > kWorthErasingApart)) {
            run.pass = pass_for(run.bg, std::nullopt);
        } else {
            run.pass = pass_near(i);
        }
    }
    for (const Run& run : runs_) passes_[run.pass].spans.push_back(run.span);
}

/// One background after another. Where it can, a foreground is kept from the last pass of one to the first of the next.
void DirtyCells::order_passes(const Pen& pen) {
    std::vector<Ink*> left;
    left.reserve(inks_.size());
    for (Ink& ink : inks_) {
        if (!ink.passes.empty()) left.push_back(&ink);
    }
    const auto pass_with = [&](Ink& ink, std::optional<TermColor> fg) {
        return std::ranges::find(ink.passes, fg, [&](int pass) { return passes_[pass].fg; });
    };
    std::vector<int> free_passes; // Those of the last background that may be its last.
    while (!left.empty()) {
        const auto link_to = [&](Ink& ink) {
            return std::ranges::find_if(free_passes, [&](int pass) {
                return passes_[pass].fg && pass_with(ink, passes_[pass].fg) != ink.passes.end();
            });
        };
        const auto next = std::ranges::max_element(left, {}, [&](Ink* ink) {
            const bool is_linked = order_.empty() ? ink->color == pen.bg() : link_to(*ink) != free_passes.end();
            return ink->weight + (is_linked ? kWorthKeptForeground : 0);
        });
        Ink& ink = **next;
        left.erase(next);
        std::optional<TermColor> kept = order_.empty() ? pen.fg() : std::nullopt;
        if (const auto link = link_to(ink); link != free_passes.end()) {
            kept = passes_[*link].fg;
            std::iter_swap(std::ranges::find(order_, *link), order_.end() - 1);
        }
        if (erasing_ == Erasing::apart && pass_with(ink, kept) == ink.passes.end()) kept.reset();
        const auto opening = pass_with(ink, kept);
        const bool is_held = opening != ink.passes.end();
        if (is_held) std::iter_swap(opening, ink.passes.begin());
        order_.insert(order_.end(), ink.passes.begin(), ink.passes.end());
        free_passes.assign(ink.passes.begin() + (is_held && ink.passes.size() > 1 ? 1 : 0), ink.passes.end());
        ink.last_turn = count(order_);
    }
}

void DirtyCells::find(std::span<const RowRuns> shown, std::span<const RowRuns> wanted, const Cells& cells,
                      const Pen& pen) {
    wanted_ = cells.values().data();
    turns_.assign(cells.values().size(), 0);
    turn_ = 0;
    width_ = cells.width();
    runs_.clear();
    for (Ink& ink : inks_) {
        spare_lists_.push_back(std::move(ink.pairs));
        spare_lists_.push_back(std::move(ink.passes));
    }
    for (Pass& pass : passes_) spare_spans_.push_back(std::move(pass.spans));
    inks_.clear();
    pairs_.clear();
    passes_.clear();
    order_.clear();
    for (int y = 0; y < cells.height(); ++y) {
        each_change(shown[y], wanted[y], [&](const CellRun& run, int first, int end) {
            add_run(run.cell, y, {y * width_ + first, y * width_ + end});
        });
    }
    find_partners();
    find_caps();
    share_out();
    order_passes(pen);
    for (int i = 0; i < count(order_); ++i) {
        for (const CellSpan span : passes_[order_[i]].spans) {
            std::fill(turns_.begin() + span.first, turns_.begin() + span.end, i + 1);
        }
    }
}

const Pass* DirtyCells::next_pass() {
    if (turn_ == count(order_)) return nullptr;
    Pass& pass = passes_[order_[turn_++]];
    std::ranges::sort(pass.spans, {}, &CellSpan::first);
    return &pass;
}

bool DirtyCells::comes_later(TermColor background) const {
    const auto ink = std::ranges::find(inks_, background, &Ink::color);
    return ink != inks_.end() && ink->last_turn > turn_;
}

void DirtyCells::spoil(CellSpan span) {
    const Cell& cell = wanted_[span.first];
    const Ink& ink = inks_[ink_for(cell.bg)];
    int turn = ink.last_turn - count(ink.passes) + 1;
    for (const int beside : {span.end, span.first - 1}) {
        if (is_for_later(beside) && wanted_[beside] == cell) turn = turns_[beside];
    }
    std::fill(turns_.begin() + span.first, turns_.begin() + span.end, turn);
    passes_[order_[turn - 1]].spans.push_back(span);
}

} // namespace halflight
