#include "halflight/term/layout/glyphs.hpp"

namespace halflight {

namespace {

// Every mosaic is among the block elements or the sextants, so those two stretches of Unicode make one small table.
constexpr char32_t kFirstBlock = U'▀';
constexpr char32_t kFirstSextant = U'🬀';
constexpr std::size_t kStretch = 64;

constexpr std::size_t slot_of(char32_t glyph) {
    if (glyph >= kFirstSextant) return kStretch + (glyph - kFirstSextant);
    return glyph >= kFirstBlock && glyph < kFirstBlock + kStretch ? glyph - kFirstBlock : 2 * kStretch;
}

constexpr auto kInverses = [] {
    std::array<char32_t, 2 * kStretch> inverses{};
    for (const GlyphSet& set : kGlyphSets) {
        const std::size_t all = set.glyphs.size() - 1;
        for (std::size_t dots = 1; dots < all; ++dots) inverses[slot_of(set.glyphs[dots])] = set.glyphs[all - dots];
    }
    return inverses;
}();

} // namespace

char32_t inverse_of(char32_t glyph) {
    const std::size_t slot = slot_of(glyph);
    return slot < kInverses.size() ? kInverses[slot] : 0;
}

bool is_surely_narrow(char32_t glyph) {
    return (glyph > 0 && glyph < 0x80) || inverse_of(glyph) != 0 || (glyph >= U'█' && glyph <= U'▓') || glyph == U'·';
}

} // namespace halflight
