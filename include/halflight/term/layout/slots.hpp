#pragma once

#include "halflight/base/oklab.hpp"
#include "halflight/term/layout/cells.hpp"

namespace halflight {

/// What each of a terminal's 256 colours looks like, by its number.
using Slots = std::array<Rgb, 256>;

/// Themes use the slots before this one, so those are never loaded.
inline constexpr int kFirstLoadable = 22;

/// As xterm has them, from 16 on.
Slots fixed_slots();
/// The terminal's `own` slots, with as many of the colours put in as need it and fit. Earlier colours come first.
Slots fit_colors(const std::vector<Rgb>& colors, const Slots& own);

/// Takes cells in truecolor to the slots that are most like them.
class SlotMap {
public:
    explicit SlotMap(const Slots& slots) : looks_(labs_of(std::span(slots).subspan(kFirstFixed))) {}

    void apply(Cells& cells);

private:
    TermColor slot_of(TermColor real);

    std::vector<Lab> looks_;
    std::vector<std::pair<TermColor, TermColor>> known_{1024, {TermColor::own, TermColor::own}}; ///< By a hash.
};

} // namespace halflight
