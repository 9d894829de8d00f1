#include "halflight/term/paint/row_chooser.hpp"

#include "halflight/term/paint/move_costs.hpp"

namespace halflight {
namespace {

// In bytes, as the painter spends them. They were tuned along the solver's way through the built-in levels.
constexpr float kMove = 6;
constexpr float kMoveToGlyph = 2; // It mostly lies on the edge of a run that is painted anyway.
constexpr float kMoveDown = 1.6F;
constexpr int kLongRun = 3; // It is erased, whatever its length.
constexpr float kOneColor = 6;
constexpr float kTwoColors = 9;
constexpr float kHopeless = 14; // A way that is this far behind the best seldom catches up.

constexpr int kLookAhead = 5; // In cells.
constexpr float kVitalWeight = 4;
constexpr float kStillWeight = 2; // An error where nothing changes would stay, as a trail.

} // namespace

void RowChooser::begin(const CellLooks& looks, Rules rules) {
    looks_ = &looks;
    rules_ = rules;
    last_uses_.swap(uses_);
    last_uses_.resize(looks.size());
    uses_.assign(looks.size(), 0);
    is_above_.assign(looks.size(), 0);
    above_.clear();
}

inline float RowChooser::move_price(int cell, int x) const {
    const CellLooks::Entry& entry = (*looks_)[cell];
    float price = entry.cell.is_solid() ? kMove : kMoveToGlyph;
    if (is_above_[entry.pass] == 0) return price;
    // From a like run just above, it is a line feed and a few steps.
    for (const ChosenRun& run : above_) {
        if ((*looks_)[run.cell].pass != entry.pass) continue;
        price = std::min(price, kMoveDown + static_cast<float>(std::abs(run.first - x)));
    }
    return price;
}

inline float RowChooser::run_price(int cell, int length) const {
    const CellLooks::Entry& entry = (*looks_)[cell];
    return static_cast<float>(entry.cell.is_solid() && rules_.can_erase
                                  ? std::min(length, kLongRun)
                                  : print_cost(entry.bytes, length, rules_.can_repeat));
}

inline float RowChooser::colors_price(int cell) const {
    const CellLooks::Entry& entry = (*looks_)[cell];
    return uses_[entry.pass] > 0 ? 0 : entry.cell.is_solid() ? kOneColor : kTwoColors;
}

/// Lets a run of the cell start here.
inline void RowChooser::offer(int cell, int x) {
    const float before = best_.back().cost;
    const auto rival = std::ranges::find(open_, cell, &Way::cell);
    if (rival != open_.end() && rival->cost < before + kLongRun) return;
    // Colours that the last frame used often will be shared by many runs again.
    const float share = colors_price(cell) / static_cast<float>(1 + last_uses_[(*looks_)[cell].pass]);
    const Way fresh{cell, x, before + move_price(cell, x) + share};
    if (rival == open_.end()) {
        open_.push_back(fresh);
    } else if (fresh.cost + kLongRun < rival->cost) {
        *rival = fresh;
    }
}

inline void RowChooser::extend_ways(const CellState& spot, int x) {
    constexpr float kNever = 1e9F;
    const Importance importance = std::max(spot.importance, spot.shown_importance);
    const bool may_differ = rules_.tolerance > 0 && importance != Importance::text;
    const float weight = !may_differ ? 0
                                     : (importance == Importance::vital ? kVitalWeight : 1) *
                                           (spot.is_still ? kStillWeight : 1) / rules_.tolerance;
    const Look exact = (*looks_)[spot.exact].look;
    const auto error = [&](int cell) {
        if (cell == spot.exact) return 0.0F;
        return may_differ && (rules_.approximates || cell == spot.shown)
                   ? weight * exact.error_from((*looks_)[cell].look)
                   : kNever;
    };
    Way best{kLeft, x, best_.back().cost + error(spot.shown)};
    for (Way& way : open_) {
        way.cost += run_price(way.cell, x + 1 - way.first) - run_price(way.cell, x - way.first) + error(way.cell);
        if (way.cost < best.cost) best = way;
    }
    std::erase_if(open_, [&](const Way& way) { return way.cost > best.cost + kHopeless; });
    best_.push_back(best);
}

void RowChooser::choose(std::span<const CellState> row, RowChoice& choice) {
    best_.assign(1, {});
    open_.clear();
    auto above = above_.begin();
    for (int x = 0; x < count(row); ++x) {
        const CellState& spot = row[x];
        const bool approximates = rules_.approximates && rules_.tolerance > 0 && spot.importance != Importance::text;
        if (spot.shown != spot.exact) {
            offer(spot.exact, x);
            for (const int plain : (*looks_)[spot.exact].plain) {
                if (approximates && plain != spot.exact) offer(plain, x);
            }
            // Along a gradient, the best colour for a long run is that of its middle.
            const int ahead = (*looks_)[row[std::min(x + kLookAhead, count(row) - 1)].exact].plain.back();
            if (approximates && (*looks_)[ahead].cell.is_solid()) offer(ahead, x);
        }
        if (above != above_.end() && above->first == x) {
            if (approximates && (*looks_)[above->cell].cell.is_solid()) offer(above->cell, x);
            ++above;
        }
        extend_ways(spot, x);
    }
    choice.cost = best_.back().cost;
    choice.runs.clear();
    for (int end = count(row); end > 0; end = best_[end].first) {
        if (best_[end].cell != kLeft) choice.runs.push_back({best_[end].cell, best_[end].first, end});
    }
    std::ranges::reverse(choice.runs);
}

float RowChooser::accept(const RowChoice& choice) {
    float bytes = 0;
    for (const ChosenRun& run : choice.runs) {
        bytes += move_price(run.cell, run.first) + colors_price(run.cell) + run_price(run.cell, run.end - run.first);
        ++uses_[(*looks_)[run.cell].pass];
    }
    for (const ChosenRun& run : above_) is_above_[(*looks_)[run.cell].pass] = 0;
    above_ = choice.runs;
    for (const ChosenRun& run : above_) is_above_[(*looks_)[run.cell].pass] = 1;
    return bytes;
}

} // namespace halflight
