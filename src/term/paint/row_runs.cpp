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

int likeliest_slide(const RowRuns& shown, const RowRuns& wanted, int fewest_votes) {
    constexpr int kRunsNearby = 6;
    constexpr int kFarthest = 48;
    std::array<int, 2 * kFarthest + 1> votes{};
    const auto add = [&](int by, int weight) {
        if (by != 0 && std::abs(by) <= kFarthest) votes[kFarthest + by] += weight;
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
    const int most = std::ranges::max(votes);
    if (most < fewest_votes) return 0;
    return static_cast<int>(std::ranges::find(votes, most) - votes.begin()) - kFarthest;
}

int best_slide(const RowRuns& shown, const RowRuns& wanted, int from, int price, RowRuns& slid) {
    // Pricing a slide takes long, and few of those with little to save or little support are worth making.
    constexpr int kLeastWorthTrying = 20;
    const int least = repainting_cost(shown, wanted) - price;
    const int by = least > kLeastWorthTrying ? likeliest_slide(shown, wanted, 5 + count(wanted) * 3 / 4) : 0;
    if (by == 0 || from + std::abs(by) >= shown.back().end) return 0;
    slide(shown, from, by, slid);
    return repainting_cost(slid, wanted) < least ? by : 0;
}

} // namespace halflight
