#include "halflight/base/map_view.hpp"

#include "halflight/base/text.hpp"

namespace halflight {

char32_t emblem_glyph(Emblem emblem, bool unicode) {
    return std::u32string_view(unicode ? U"◆▲■+○" : U"*A=+O")[static_cast<int>(emblem)];
}

char32_t mark_glyph(const MapMark& mark, bool unicode) {
    if (mark.kind == MarkKind::door || mark.kind == MarkKind::key) return emblem_glyph(mark.emblem, unicode);
    // In ASCII the star is a key.
    return std::u32string_view(unicode ? U"o;I*?:x_/$i\"H ! E•&"
                                       : U"o;I'?:x_/$i\"H ! E.&")[static_cast<int>(mark.kind)];
}

std::vector<std::string> legend_of(const std::vector<MapMark>& marks, bool unicode, int width, int most_lines) {
    constexpr std::array kNames{
        "obstacle", "lamp with no oil", "lit lamp",   "lamp",      "sign", "pit",  "breakable", "plate",
        "lever",    "treasure",         "unlit lamp", "open gate", "gate", "door", "torch",     "key",
        "exit",     "the way back",     "pack"};
    std::vector<std::string> lines{"@ you"};
    for (int kind = count(kNames) - 1; kind >= 0; --kind) {
        std::string shapes; // Keys and doors have one for each colour.
        for (const MapMark& mark : marks) {
            const std::string glyph = utf8_of(mark_glyph(mark, unicode));
            if (static_cast<int>(mark.kind) != kind || shapes.find(glyph) != std::string::npos) continue;
            shapes += mark.kind == MarkKind::door ? glyph + glyph : glyph;
        }
        if (shapes.empty()) continue;
        const std::string entry = shapes + " " + kNames[kind];
        if (columns(lines.back()) + columns(entry) + 4 <= width) {
            lines.back() += "  " + entry;
        } else if (count(lines) < most_lines) {
            lines.push_back(entry);
        }
    }
    return lines;
}

} // namespace halflight
