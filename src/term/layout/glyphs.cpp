#include "halflight/term/layout/glyphs.hpp"

namespace halflight {

char32_t inverse_of(char32_t glyph) {
    if (glyph < U'▀') return 0;
    for (const GlyphSet& set : kGlyphSets) {
        const std::size_t dots = set.glyphs.find(glyph);
        if (dots < set.glyphs.size() - 1) return set.glyphs[set.glyphs.size() - 1 - dots];
    }
    return 0;
}

} // namespace halflight
