#include "halflight/term/paint/slides.hpp"

#include "halflight/term/paint/passes.hpp"

namespace halflight {
namespace {

std::vector<CellRun> runs_in(const Cells& cells, int y) {
    std::vector<CellRun> runs;
    runs.reserve(cells.width());
    for (int x = 0; x < cells.width(); ++x) {
        if (x == 0 || cells.at(x - 1, y) != cells.at(x, y)) runs.push_back({y, x});
        runs.back().end = x + 1;
    }
    return runs;
}

} // namespace

/// Each run votes for the slides that would line up its ends with those of a like run nearby.
int likeliest_slide(const Cells& before, const Cells& now, int y) {
    constexpr int kRunsNearby = 6;
    constexpr int kFarthest = 48;
    constexpr int kFewestVotes = 5;
    std::array<int, 2 * kFarthest + 1> votes{};
    const auto add = [&](int by, int weight) {
        if (by != 0 && std::abs(by) <= kFarthest) votes[kFarthest + by] += weight;
    };
    const std::vector<CellRun> shown = runs_in(before, y);
    int level = 0;
    for (const CellRun& run : runs_in(now, y)) {
        const Cell cell = now.at(run.first, y);
        while (shown[level].end <= run.first) ++level;
        for (int i = std::max(0, level - kRunsNearby); i < std::min(count(shown), level + kRunsNearby + 1); ++i) {
            const CellRun& old = shown[i];
            if (before.at(old.first, y) != cell) continue;
            const int weight = cell.is_solid() ? 2 : 1 + std::min({run.end - run.first, old.end - old.first, 9});
            add(run.first - old.first, weight);
            add(run.end - old.end, weight);
        }
    }
    const int most = std::ranges::max(votes);
    if (most < kFewestVotes) return 0;
    return static_cast<int>(std::ranges::find(votes, most) - votes.begin()) - kFarthest;
}

} // namespace halflight
