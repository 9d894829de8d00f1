#include "halflight/term/paint/dirty_cells.hpp"

namespace halflight {

void DirtyCells::find(const Cells& shown, const Cells& wanted) {
    wanted_ = wanted.values().data();
    pending_.assign(wanted.values().size(), 0);
    had_turn_ = {};
    const Cell* before = shown.values().data();
    for (int i = 0, cells = count(pending_); i < cells; ++i) {
        const Cell cell = wanted_[i];
        if (cell == before[i] || cell.glyph == kWideTail) continue;
        pending_[i] = 1;
        if (cell.is_solid()) {
            plain_[cell.bg].push_back(i);
        } else if (inverse_of(cell.glyph) != 0) {
            halves_[std::min(cell.fg, cell.bg)][std::max(cell.fg, cell.bg)].push_back(i);
        } else {
            texts_[cell.bg][cell.fg].push_back(i);
        }
    }
}

std::optional<Color> DirtyCells::next_background() {
    std::optional<Color> best;
    for (Color color = 0; color < kColorCount; ++color) {
        if (!had_turn_[color] && (!best || plain_[color].size() > plain_[*best].size())) best = color;
    }
    if (best) had_turn_[*best] = true;
    return best;
}

std::vector<Color> DirtyCells::foregrounds_on(Color background) const {
    const auto cells_with = [&](Color fg) {
        return count(halves_[std::min(fg, background)][std::max(fg, background)]) + count(texts_[background][fg]);
    };
    std::vector<Color> foregrounds;
    for (Color fg = 0; fg < kColorCount; ++fg) {
        if (cells_with(fg) > 0) foregrounds.push_back(fg);
    }
    std::ranges::sort(foregrounds, {}, [&](Color fg) { return std::pair(-cells_with(fg), fg); });
    return foregrounds;
}

void DirtyCells::take_from(CellList& list) {
    if (list.empty()) return;
    merged_.resize(taken_.size() + list.size());
    std::ranges::merge(taken_, list, merged_.begin());
    taken_.swap(merged_);
    list.clear();
}

const DirtyCells::CellList& DirtyCells::take(std::optional<Color> foreground, Color background) {
    taken_.clear();
    if (foreground) {
        take_from(halves_[std::min(*foreground, background)][std::max(*foreground, background)]);
        take_from(texts_[background][*foreground]);
    }
    std::ranges::sort(spoilt_[background]);
    take_from(spoilt_[background]);
    take_from(plain_[background]);
    return taken_;
}

void DirtyCells::spoil(int cell) {
    pending_[cell] = 1;
    spoilt_[wanted_[cell].bg].push_back(cell);
}

} // namespace halflight
