#include "halflight/term/paint/row_runs.hpp"

namespace halflight {
namespace {

/// Roughly, in bytes.
int repainting_cost(const RowRuns& shown, const RowRuns& wanted) {
    constexpr int kToReach = 2;
    constexpr int kErase = 4;
    int cost = 0;
    int last_end = -1;
    const CellRun* last_run = nullptr;
    int stroke_first = 0;
    each_change(shown, wanted, [&](const CellRun& run, int first, int end) {
        if (!run.cell.is_solid()) {
            cost += 3 * (end - first) + kToReach;
        } else if (&run == last_run) {
            cost += std::min(end - stroke_first, kErase) - std::min(last_end - stroke_first, kErase);
        } else {
            stroke_first = first;
            cost += kToReach + (first == last_end ? 0 : 1) + std::min(end - first, kErase);
        }
        last_run = &run;
        last_end = end;
    });
    return cost;
}

} // namespace

bool must_stay(const RowRuns& row) {
    return std::ranges::any_of(
        row, [](const CellRun& run) { return !is_surely_narrow(run.cell.glyph) || run.cell.bg == TermColor::own; });
}

void split_into_runs(const Cells& cells, int y, RowRuns& runs) {
    const std::span row(&cells.at(0, y), cells.width());
    runs.clear();
    for (int x = 0, width = count(row); x < width;) {
        CellRun run{row[x], x};
        while (++x < width && run.is_of(row[x])) {
        }
        run.end = x;
        runs.push_back(run);
    }
}

void slide(const RowRuns& row, int from, int by, RowRuns& slid) {
    const int width = row.back().end;
    slid.clear();
    for (auto run = row.begin(); run->first < from; ++run) {
        slid.push_back({run->cell, run->first, std::min(run->end, from)});
        if (run->end >= from) break;
    }
    if (by > 0) slid.push_back({kUnknownCell, from, from + by});
    for (const CellRun& run : row) {
        const int first = std::max(run.first + by, from + std::max(by, 0));
        const int end = std::min(run.end + by, width);
        if (first < end) slid.push_back({run.cell, first, end});
    }
    if (by < 0) slid.push_back({kUnknownCell, width + by, width});
}

/// Each run votes for the slides that would line up its ends with those of a like run nearby.
void SlideFinder::vote(const RowRuns& shown, const RowRuns& wanted) {
    constexpr int kRunsNearby = 6;
    votes_.fill(0);
    const auto add = [&](int by, int weight) {
        if (by != 0 && std::abs(by) <= kFarthest) votes_[kFarthest + by] += static_cast<std::int16_t>(weight);
    };
    int level = 0;
    for (const CellRun& run : wanted) {
        while (shown[level].end <= run.first) ++level;
        for (int i = std::max(0, level - kRunsNearby); i < std::min(count(shown), level + kRunsNearby + 1); ++i) {
            const CellRun& old = shown[i];
            if (!old.is_of(run.cell)) continue;
            const int weight = run.cell.is_solid() ? 2 : 1 + std::min({run.end - run.first, old.end - old.first, 9});
            add(run.first - old.first, weight);
            add(run.end - old.end, weight);
        }
    }
}

int SlideFinder::best_slide(const RowRuns& shown, const RowRuns& wanted, int from, int price) {
    constexpr int kLeastWorthTrying = 12;
    constexpr int kTries = 2;
    int least = repainting_cost(shown, wanted) - price;
    if (least <= kLeastWorthTrying) return 0;
    vote(shown, wanted);
    int best = 0;
    for (int tries = 0; tries < kTries; ++tries) {
        std::int16_t most = 0;
        for (const std::int16_t votes : votes_) most = std::max(most, votes);
        if (most == 0) break;
        auto* const favourite = std::ranges::find(votes_, most);
        *favourite = 0;
        const int by = static_cast<int>(favourite - votes_.begin()) - kFarthest;
        if (from + std::abs(by) >= shown.back().end) continue;
        slide(shown, from, by, slid_);
        const int cost = repainting_cost(slid_, wanted);
        if (cost < least) best = by;
        least = std::min(least, cost);
    }
    return best;
}

} // namespace halflight
