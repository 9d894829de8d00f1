#include "halflight/term/paint/slides.hpp"

namespace halflight {
namespace {

/// From column `first` to before `end`.
struct LikeCells {
    Cell cell;
    int first = 0;
    int end = 0;
};

std::vector<LikeCells> runs_in(const Cells& cells, int y) {
    std::vector<LikeCells> runs;
    runs.reserve(cells.width());
    for (int x = 0; x < cells.width(); ++x) {
        if (runs.empty() || runs.back().cell != cells.at(x, y)) runs.push_back({cells.at(x, y), x});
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
    const std::vector<LikeCells> shown = runs_in(before, y);
    int level = 0;
    for (const LikeCells& run : runs_in(now, y)) {
        while (shown[level].end <= run.first) ++level;
        for (int i = std::max(0, level - kRunsNearby); i < std::min(count(shown), level + kRunsNearby + 1); ++i) {
            const LikeCells& old = shown[i];
            if (old.cell != run.cell) continue;
            const int weight = run.cell.is_solid() ? 2 : 1 + std::min({run.end - run.first, old.end - old.first, 9});
            add(run.first - old.first, weight);
            add(run.end - old.end, weight);
        }
    }
    const int most = std::ranges::max(votes);
    if (most < kFewestVotes) return 0;
    return static_cast<int>(std::ranges::find(votes, most) - votes.begin()) - kFarthest;
}

} // namespace halflight
