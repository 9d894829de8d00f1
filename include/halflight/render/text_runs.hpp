#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/base/text.hpp"

namespace halflight {

inline TextRun centred_run(int y, Color color, std::string text, TextRole role = TextRole::centred) {
    return {std::max(0, (kScreenSize - columns(text) * kGlyphWidth) / 2), y, color, std::move(text), role};
}

/// A table's row: a label on the left, cut short if need be, and a value on the right.
inline void add_row(std::vector<TextRun>& runs, int y, Color color, std::string_view label, std::string value,
                    Color value_color) {
    const int room = kLineLength - columns(value) - (value.empty() ? 0 : 1);
    std::string fitted;
    int used = 0;
    for (const char32_t glyph : glyphs(label)) {
        used += columns(glyph);
        if (used <= room) append_utf8(fitted, glyph);
    }
    runs.push_back({1, y, color, std::move(fitted), TextRole::left});
    if (value.empty()) return;
    runs.push_back({kScreenSize - 1 - columns(value) * kGlyphWidth, y, value_color, std::move(value), TextRole::right});
}

} // namespace halflight
