#include "halflight/term/paint/dirty_cells.hpp"

namespace halflight {

DirtyCells::Background& DirtyCells::background(TermColor color) {
    const auto [entry, is_new] = indices_.try_emplace(color, count(backgrounds_));
    if (is_new) backgrounds_.push_back({color});
    return backgrounds_[entry->second];
}

DirtyCells::Pair& DirtyCells::pair_for(Cell cell) {
    const bool is_mosaic = inverse_of(cell.glyph) != 0;
    for (const int pair : background(cell.bg).pairs) {
        if (pairs_[pair].is_mosaic == is_mosaic && pairs_[pair].fits(cell.fg, cell.bg)) return pairs_[pair];
    }
    background(cell.bg).pairs.push_back(count(pairs_));
    if (is_mosaic) background(cell.fg).pairs.push_back(count(pairs_));
    return pairs_.emplace_back(Pair{cell.fg, cell.bg, is_mosaic, {}});
}

void DirtyCells::find(const Cells& shown, const Cells& wanted) {
    wanted_ = wanted.values().data();
    pending_.assign(wanted.values().size(), 0);
    indices_.clear();
    backgrounds_.clear();
    pairs_.clear();
    const Cell* before = shown.values().data();
    CellList* list = nullptr;
    for (int i = 0, last = 0, cells = count(pending_); i < cells; ++i) {
        const Cell cell = wanted_[i];
        if (cell == before[i] || cell.glyph == kWideTail) continue;
        pending_[i] = 1;
        if (list == nullptr || cell != wanted_[last])
            list = cell.is_solid() ? &background(cell.bg).plain : &pair_for(cell).cells;
        list->push_back(last = i);
    }
}

std::optional<TermColor> DirtyCells::next_background() {
    Background* best = nullptr;
    for (Background& candidate : backgrounds_) {
        if (!candidate.had_turn && (best == nullptr || candidate.plain.size() > best->plain.size())) best = &candidate;
    }
    if (best == nullptr) return std::nullopt;
    best->had_turn = true;
    return best->color;
}

bool DirtyCells::has_had_turn(TermColor background) const {
    // One that this frame does not need gets no turn, since setting it would cost more than could be saved.
    const auto found = indices_.find(background);
    return found == indices_.end() || backgrounds_[found->second].had_turn;
}

std::vector<TermColor> DirtyCells::foregrounds_on(TermColor background) const {
    std::vector<int> pairs = backgrounds_[indices_.at(background)].pairs;
    std::erase_if(pairs, [&](int pair) { return pairs_[pair].cells.empty(); });
    std::ranges::sort(pairs, {}, [&](int pair) { return std::pair(-count(pairs_[pair].cells), pair); });
    std::vector<TermColor> foregrounds;
    for (const int pair : pairs) {
        const TermColor other = pairs_[pair].bg == background ? pairs_[pair].fg : pairs_[pair].bg;
        if (std::ranges::count(foregrounds, other) == 0) foregrounds.push_back(other);
    }
    return foregrounds;
}

void DirtyCells::take_from(CellList& list) {
    if (list.empty()) return;
    merged_.resize(taken_.size() + list.size());
    std::ranges::merge(taken_, list, merged_.begin());
    taken_.swap(merged_);
    list.clear();
}

const DirtyCells::CellList& DirtyCells::take(std::optional<TermColor> foreground, TermColor background) {
    taken_.clear();
    Background& under = backgrounds_[indices_.at(background)];
    for (const int pair : under.pairs) {
        if (foreground && pairs_[pair].fits(*foreground, background)) take_from(pairs_[pair].cells);
    }
    std::ranges::sort(under.spoilt);
    take_from(under.spoilt);
    take_from(under.plain);
    return taken_;
}

void DirtyCells::spoil(int cell) {
    pending_[cell] = 1;
    backgrounds_[indices_.at(wanted_[cell].bg)].spoilt.push_back(cell);
}

} // namespace halflight
