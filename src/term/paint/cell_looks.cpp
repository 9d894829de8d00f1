#include "halflight/term/paint/cell_looks.hpp"

#include "halflight/base/text.hpp"
#include "halflight/term/paint/painter.hpp"

#include <cmath>

namespace halflight {
namespace {

/// How much of each quarter of a cell takes the foreground, row by row.
std::array<double, 4> coverage_of(char32_t glyph) {
    for (const GlyphSet& set : kGlyphSets) {
        const std::size_t dots = set.glyphs.find(glyph);
        if (dots == std::u32string_view::npos) continue;
        std::array<double, 4> quarters{};
        for (int i = 0; i < 12; ++i) { // Two by six suits every set.
            const int dot = i / 2 * set.down / 6 * set.across + i % 2 * set.across / 2;
            quarters.at(i / 6 * 2 + i % 2) += static_cast<double>(dots >> dot & 1U) / 3;
        }
        return quarters;
    }
    // What a picture is made of where there is no colour.
    constexpr std::u32string_view kLighter = U"`·-~:;░+=*▒%&#▓@";
    const double share = static_cast<double>(std::min(kLighter.find(glyph), kLighter.size()) + 1) / 20;
    return {share, share, share, share};
}

} // namespace

CellLooks::CellLooks(ColorDepth depth, const std::optional<Slots>& slots) : depth_(depth), slots_(slots) {
    entries_.push_back({kUnknownCell, {{1e6}}});
}

Look CellLooks::look_of(const Cell& cell) const {
    const auto lab = [&](TermColor color) {
        if (color == TermColor::own) return Lab{-1};
        return oklab_of(slots_ ? slots_->at(color_number(color, depth_)) : rgb_of(color, depth_));
    };
    const Lab fg = lab(cell.fg);
    const Lab bg = lab(cell.bg);
    const auto [top_left, top_right, bottom_left, bottom_right] = coverage_of(cell.glyph);
    Look look;
    for (const int half : {0, 1}) {
        const double share = (half == 0 ? top_left + top_right : bottom_left + bottom_right) / 2;
        const double slant = (half == 0 ? top_left - top_right : bottom_left - bottom_right) / 2;
        const std::array parts{std::lerp(bg.lightness, fg.lightness, share), std::lerp(bg.a, fg.a, share),
                               std::lerp(bg.b, fg.b, share), slant * (fg.lightness - bg.lightness)};
        for (int i = 0; i < 4; ++i) {
            look.parts.at(4 * half + i) = static_cast<float>(100 * std::sqrt(0.5) * parts.at(i));
        }
    }
    return look;
}

int CellLooks::number_of(const Cell& cell) {
    // Each colour has 25 bits. Glyphs that agree in the other 14 are told apart below.
    std::uint64_t key = static_cast<std::uint64_t>(cell.glyph) << 50U | static_cast<std::uint64_t>(cell.fg) << 25U |
                        static_cast<std::uint64_t>(cell.bg);
    for (auto found = numbers_.find(key); found != numbers_.end(); found = numbers_.find(++key)) {
        if (entries_[found->second].cell == cell) return found->second;
    }
    const int number = numbers_[key] = size();
    std::string glyph;
    append_utf8(glyph, cell.glyph);
    entries_.push_back({cell, look_of(cell), count(glyph), number, {number, number, number}});
    if (cell.is_solid()) solids_.push_back(number);
    if (inverse_of(cell.glyph) == 0) return number;

    const int pass = number_of(Cell::halves(std::min(cell.fg, cell.bg), std::max(cell.fg, cell.bg)));
    const int fg = number_of(Cell::solid(cell.fg));
    const int bg = number_of(Cell::solid(cell.bg));
    Entry& entry = entries_[number];
    entry.pass = pass;
    entry.plain = {fg, bg, *std::ranges::min_element(solids_, {}, [&](int solid) {
                       return entries_[solid].look.error_from(entry.look);
                   })};
    return number;
}

} // namespace halflight
