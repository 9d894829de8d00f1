#pragma once

#include <array>
#include <string_view>

namespace halflight {

/// Characters that divide a cell into dots of two colours.
struct GlyphSet {
    int across;
    int down;
    /// By which dots take the foreground: one bit for each, row by row from the lowest bit.
    std::u32string_view glyphs;
};

inline constexpr GlyphSet kWholeCells{1, 1, U" █"};
inline constexpr GlyphSet kHalfBlocks{1, 2, U" ▀▄█"};
inline constexpr GlyphSet kQuadrants{2, 2, U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"};
inline constexpr GlyphSet kSextants{
    2, 3,
    U" 🬀🬁🬂🬃🬄🬅🬆🬇🬈🬉🬊🬋🬌🬍🬎🬏🬐🬑🬒🬓"
    U"▌🬔🬕🬖🬗🬘🬙🬚🬛🬜🬝"
    U"🬞🬟🬠🬡🬢🬣🬤🬥🬦🬧▐🬨🬩🬪🬫🬬🬭🬮🬯🬰🬱"
    U"🬲🬳🬴🬵🬶🬷🬸🬹🬺🬻█"};
inline constexpr std::array kGlyphSets{kHalfBlocks, kQuadrants, kSextants};

/// The glyph that looks the same with the two colours swapped; 0 for text.
char32_t inverse_of(char32_t glyph);
/// Terminals disagree about the width of rarer characters. The picture's go with the block that was probed.
bool is_surely_narrow(char32_t glyph);

} // namespace halflight
