#include "halflight/term/paint/tour.hpp"

#include <algorithm>
#include <climits>

namespace halflight {
namespace {

constexpr int kChainEnd = -1;
constexpr int kUnchained = -2;
constexpr int kDearestLink = 3;
constexpr int kMostSpaces = 8; // That may be printed in place of an erase, to bring the cursor along.

} // namespace

/// Whether that is the likely way to end it.
inline bool Tour::is_erased(const Stroke& stroke) const {
    return can_erase_ && stroke.end - stroke.tail >= sequence_cost(2);
}

inline CellPlace Tour::exit_of(const Stroke& stroke, int stop) const {
    return {stop == width_ ? MoveCosts::kUnknown : stop, stroke.y};
}

/// What it adds to go on from a chain to a stroke below it.
inline Tour::Link Tour::link(int chain, int stroke) const {
    const Stroke& foot = strokes_[chains_[chain].foot];
    const Stroke& to = strokes_[stroke];
    Link best{INT_MAX, stroke, chain, to.first};
    if (to.first < foot.earliest - kDearestLink || to.earliest > foot.end + kDearestLink) return best;
    const auto leave = [&](int stop, int extra) {
        const int start = std::clamp(stop, to.earliest, to.first);
        const int lead_in =
            to.is_plain() && is_erased(to) ? to.erase_cost(start) - to.erase_cost(to.first) : to.first - start;
        const int cost = extra + move_cost_(exit_of(foot, stop), {start, to.y}) + lead_in;
        if (cost < best.cost) best = {cost, stroke, chain, start};
    };
    const int spaces = foot.end - foot.tail;
    const int erase = can_erase_ && spaces > 0 ? foot.erase_cost(foot.tail) : INT_MAX / 2;
    if (erase < spaces + kDearestLink) {
        const int soonest = foot.is_plain() ? std::clamp(to.first, foot.earliest, chains_[chain].column) : foot.tail;
        const int stop = std::clamp(to.earliest, soonest, foot.end - 1);
        leave(stop, std::max(0, erase - spaces) + stop - soonest);
    }
    if (spaces < erase + kDearestLink) leave(foot.end, std::max(0, spaces - erase));
    return best;
}

/// Row by row, the strokes go to the chains above that reach them most cheaply. The rest start chains of their own.
void Tour::form_chains() {
    chains_.clear();
    open_.clear();
    next_.assign(strokes_.size(), kUnchained);
    for (int first = 0, end = 0; first < count(strokes_); first = end) {
        const int y = strokes_[first].y;
        while (end < count(strokes_) && strokes_[end].y == y) ++end;
        std::erase_if(open_, [&](int chain) { return strokes_[chains_[chain].foot].y < y - 2; });
        links_.clear();
        for (const int chain : open_) {
            for (int stroke = first; stroke < end; ++stroke) {
                if (const Link found = link(chain, stroke); found.cost <= kDearestLink) links_.push_back(found);
            }
        }
        for (int cost = 1; cost <= kDearestLink; ++cost) {
            for (const Link& found : links_) {
                Chain& chain = chains_[found.chain];
                if (found.cost != cost || chain.foot >= first || next_[found.stroke] != kUnchained) continue;
                next_[chain.foot] = found.stroke;
                next_[found.stroke] = kChainEnd;
                chain = {chain.head, found.stroke, found.column};
            }
        }
        for (int stroke = first; stroke < end; ++stroke) {
            if (next_[stroke] != kUnchained) continue;
            next_[stroke] = kChainEnd;
            open_.push_back(count(chains_));
            chains_.push_back({stroke, stroke, strokes_[stroke].first});
        }
    }
}

/// Puts each chain where it adds least among the last few of those before it.
void Tour::order_chains(CellPlace cursor) {
    constexpr int kPlacesTried = 20;
    const auto cost = [&](const Leg& from, const Leg& to) {
        const int column = std::clamp(from.exit.x, to.earliest, to.entry.x);
        return move_cost_(from.exit, {column, to.entry.y});
    };
    legs_.assign(1, {.exit = cursor});
    for (const Chain& chain : chains_) {
        const Stroke& head = strokes_[chain.head];
        const Stroke& foot = strokes_[chain.foot];
        const int earliest =
            head.is_plain() && is_erased(head) ? head.earliest : std::max(head.earliest, head.first - 1);
        const int stop = !is_erased(foot) ? foot.end : foot.is_plain() ? chain.column : foot.tail;
        Leg leg{chain.head, earliest, {head.first, head.y}, exit_of(foot, stop)};
        int best = count(legs_);
        int least = cost(legs_.back(), leg);
        for (int place = best - 1; place > 0 && place >= count(legs_) - kPlacesTried; --place) {
            const int added = cost(legs_[place - 1], leg) + cost(leg, legs_[place]) - legs_[place].cost;
            best = added < least ? place : best;
            least = std::min(least, added);
        }
        leg.cost = cost(legs_[best - 1], leg);
        if (best < count(legs_)) legs_[best].cost = cost(leg, legs_[best]);
        legs_.insert(legs_.begin() + best, leg);
    }
    visits_.clear();
    for (const Leg& leg : std::span(legs_).subspan(1)) {
        for (int stroke = leg.head; stroke != kChainEnd; stroke = next_[stroke]) visits_.push_back({stroke});
    }
}

/// Adds the ways to make a visit from this column, after the way `before`. Those from `rivals` on make the same visit.
inline void Tour::add_ways(int index, int before, int start, int rivals) {
    const Stroke& stroke = strokes_[visits_[index].stroke];
    const int cost = ways_[before].cost + move_cost_(ways_[before].cursor, {start, stroke.y});
    const auto stop_at = [&](int stop) {
        const int spaces = stroke.first - start + stop - stroke.tail;
        const Way way{{visits_[index].stroke, start, stop},
                      exit_of(stroke, stop),
                      cost + spaces + stroke.erase_cost(stop),
                      before};
        for (auto rival = ways_.begin() + rivals; rival != ways_.end(); ++rival) {
            if (rival->visit.stop != stop) continue;
            if (way.cost < rival->cost) *rival = way;
            return;
        }
        ways_.push_back(way);
    };
    const int soonest = !can_erase_ ? stroke.end : stroke.is_plain() ? start : stroke.tail;
    stop_at(soonest);
    if (soonest < stroke.end && stroke.end - soonest <= kMostSpaces) stop_at(stroke.end);
}

/// Settles where each visit starts and stops, as a shortest path through the few ways that could be best.
void Tour::choose_ways(CellPlace cursor) {
    ways_.assign(1, {{}, cursor});
    const auto cheapest = [&](int from) {
        return std::ranges::min_element(ways_.begin() + from, ways_.end(), {}, &Way::cost);
    };
    int from = 0;
    for (int i = 0; i < count(visits_); ++i) {
        const Stroke& stroke = strokes_[visits_[i].stroke];
        const int end = count(ways_);
        const int dearest = cheapest(from)->cost + 1; // A way that is further behind seldom catches up.
        for (int before = from; before < end; ++before) {
            if (ways_[before].cost > dearest) continue;
            const int below = std::clamp(ways_[before].cursor.x, stroke.earliest, stroke.first);
            add_ways(i, before, below, end);
            if (stroke.first != below) add_ways(i, before, stroke.first, end);
            if (stroke.earliest == 0 && below != 0) add_ways(i, before, 0, end);
        }
        from = end;
    }
    auto way = cheapest(from);
    for (int i = count(visits_) - 1; i >= 0; --i, way = ways_.begin() + way->before) visits_[i] = way->visit;
}

const std::vector<StrokeVisit>& Tour::plan(const Brush& brush, std::span<const Stroke> strokes, CellPlace cursor) {
    width_ = brush.wanted.width();
    can_erase_ = brush.can_erase;
    strokes_ = strokes;
    form_chains();
    order_chains(cursor);
    choose_ways(cursor);
    return visits_;
}

} // namespace halflight
