#include "halflight/term/paint/row_runs.hpp"

namespace halflight {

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

} // namespace halflight
