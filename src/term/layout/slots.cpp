#include "halflight/term/layout/slots.hpp"

#include "halflight/base/oklab.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace halflight {
namespace {

/// An `unlikeness` that is hard to see, and less than that between two steps of a ramp.
constexpr double kGoodMatch = 0.012 * 0.012;
/// A dropped link leaves the slots loaded, and text must stay readable. This keeps within 0.2 in plain Oklab.
constexpr double kLightnessLeeway = 0.18;

/// The HUD, the panels and the map are large and flat, so the nearest of a picture's colours would show as a tint.
constexpr std::array<Rgb, 5> kPanelColors{{{18, 18, 18}, {28, 28, 28}, {38, 38, 38}, {48, 48, 48}, {95, 95, 135}}};

/// Dark slots are few, so each colour leaves the darkest for those that can go nowhere else.
double price_of(const Lab& slot, const Lab& color) {
    constexpr double kDark = 0.6;
    return slot.lightness < kDark ? 2 - slot.lightness : unlikeness(color, slot);
}

} // namespace

Slots fixed_slots() {
    Slots slots;
    for (int slot = kFirstFixed; slot < count(slots); ++slot) {
        slots[slot] = rgb_of(xterm_color(slot), ColorDepth::indexed);
    }
    return slots;
}

Slots fit_colors(const std::vector<Rgb>& colors, const Slots& own) {
    std::vector<Rgb> wanted(kPanelColors.begin(), kPanelColors.end());
    for (const Rgb rgb : colors) wanted.push_back(rgb);
    Slots slots = own;
    std::vector<Lab> looks = labs_of(std::span(own).subspan(kFirstFixed));
    const auto look = [&](int slot) -> Lab& { return looks[slot - kFirstFixed]; };
    std::vector<int> spare;
    for (int slot = kFirstLoadable; slot < count(own); ++slot) spare.push_back(slot);

    for (const Rgb rgb : wanted) {
        const Lab color = lab_of(rgb);
        const int match = kFirstFixed + most_like(color, looks);
        if (unlikeness(color, look(match)) < kGoodMatch) {
            std::erase(spare, match);
            continue;
        }
        std::optional<int> best;
        for (const int slot : spare) {
            if (std::abs(look(slot).lightness - color.lightness) > kLightnessLeeway) continue;
            if (!best || price_of(look(slot), color) < price_of(look(*best), color)) best = slot;
        }
        if (!best) continue;
        slots[*best] = rgb;
        look(*best) = color;
        std::erase(spare, *best);
    }
    return slots;
}

TermColor SlotMap::slot_of(TermColor real) {
    if (real == TermColor::own) return real;
    auto& [known, slot] = known_[static_cast<std::uint32_t>(real) * 0x9e3779b1U >> 22U];
    if (std::exchange(known, real) != real) {
        slot = xterm_color(kFirstFixed + most_like(lab_of(rgb_of(real, ColorDepth::truecolor)), looks_));
    }
    return slot;
}

void SlotMap::apply(Cells& cells) {
    cells.each_place([&](CellPlace at) {
        Cell& cell = cells[at];
        cell = {cell.glyph, slot_of(cell.fg), slot_of(cell.bg)};
        if (cell.fg == cell.bg && !cell.is_solid() && inverse_of(cell.glyph) != 0) cell = Cell::solid(cell.bg);
    });
}

} // namespace halflight
