#include "halflight/base/map_view.hpp"

#include "halflight/base/text.hpp"

#include <map>

namespace halflight {
namespace {

struct MarkLook {
    std::string_view name;
    char32_t glyph = 0; ///< A key or a door has its emblem instead.
    char32_t ascii = glyph;
};

MarkLook look_of(MarkKind kind) {
    switch (kind) {
    case MarkKind::prop: return {"obstacle", 'o'};
    case MarkKind::dry_lamp: return {"burnt down", ';'};
    case MarkKind::own_lamp: return {"lit lamp", 'I'};
    case MarkKind::lamp: return {"lamp", '*', '\''}; // In ASCII the star is a key.
    case MarkKind::oil_lamp: return {"feeds the torch", '*', '\''};
    case MarkKind::sign: return {"sign", '?'};
    case MarkKind::pit: return {"pit", ':'};
    case MarkKind::water: return {"water", ':'};
    case MarkKind::breakable: return {"breakable", 'x'};
    case MarkKind::plate: return {"plate", '_'};
    case MarkKind::lever: return {"lever", '/'};
    case MarkKind::treasure: return {"treasure", '$'};
    case MarkKind::cold_lamp: return {"unlit lamp", 'i'};
    case MarkKind::gate: return {"gate", 'H'};
    case MarkKind::door: return {"door"};
    case MarkKind::torch: return {"torch", '!'};
    case MarkKind::key: return {"key"};
    case MarkKind::exit: return {"exit", 'E'};
    case MarkKind::way: return {"the way back", U'•', '.'};
    case MarkKind::pack: return {"pack", '&'};
    }
    return {};
}

} // namespace

char32_t emblem_glyph(Emblem emblem, bool unicode) {
    return std::u32string_view(unicode ? U"◆▲■+○" : U"*A=+O")[static_cast<int>(emblem)];
}

char32_t mark_glyph(const MapMark& mark, bool unicode) {
    const MarkLook look = look_of(mark.kind);
    return look.glyph == 0 ? emblem_glyph(mark.emblem, unicode) : unicode ? look.glyph : look.ascii;
}

std::vector<std::string> legend_of(const std::vector<MapMark>& marks, bool unicode, int width, int most_lines) {
    // Keys and doors have a shape for each colour.
    std::map<MarkKind, std::string, std::greater<>> shapes_of;
    for (const MapMark& mark : marks) {
        const std::string glyph = utf8_of(mark_glyph(mark, unicode));
        std::string& shapes = shapes_of[mark.kind];
        if (shapes.find(glyph) == std::string::npos) shapes += mark.kind == MarkKind::door ? glyph + glyph : glyph;
    }
    std::vector<std::string> lines{"@ you"};
    for (const auto& [kind, shapes] : shapes_of) {
        const std::string entry = shapes + " " + std::string(look_of(kind).name);
        if (columns(lines.back()) + columns(entry) + 4 <= width) {
            lines.back() += "  " + entry;
        } else if (count(lines) < most_lines) {
            lines.push_back(entry);
        }
    }
    return lines;
}

} // namespace halflight
