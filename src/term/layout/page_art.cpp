#include "halflight/term/layout/page.hpp"

namespace halflight {
namespace {

/// Half-block pixels to lay over the canvas.
using Overprint = Grid<std::optional<TermColor>, Pixel>;

struct RampStep {
    Rgb rgb;
    Color plain{};
};
using LogoRamp = std::array<RampStep, 6>;

// Half the name is in moonlight, and half in firelight. Every step is one of xterm's 256.
constexpr LogoRamp kMoonlight{{{{255, 255, 255}, color::white},
                               {{215, 215, 255}, color::white},
                               {{175, 175, 255}, color::silver},
                               {{135, 135, 215}, color::silver},
                               {{95, 95, 215}, color::blue},
                               {{95, 95, 175}, color::blue}}};
constexpr LogoRamp kFirelight{{{{255, 255, 215}, color::white},
                               {{255, 255, 95}, color::yellow},
                               {{255, 215, 0}, color::yellow},
                               {{255, 175, 0}, color::orange},
                               {{255, 135, 0}, color::orange},
                               {{255, 95, 0}, color::red}}};

TermColor ramp_color(const Canvas& canvas, const LogoRamp& ramp, int y, int height) {
    const RampStep& step = ramp.at(y * count(ramp) / height);
    return canvas.color_of(step.rgb, step.plain);
}

/// Letters made of strokes, so that they can have any size.
struct Lettering {
    static constexpr std::string_view kName = "HALFLIGHT";

    int stroke;

    int gap() const { return std::max(std::min(stroke, 2), 2 * stroke / 3); }
    int height() const { return stroke == 1 ? 5 : 5 * stroke + 2; }
    int rows() const { return height() / 2 + 1; }
    int width(char letter) const {
        if (letter == 'I') return stroke;
        return letter == 'T' || letter == 'L' ? 3 * stroke : 7 * stroke / 2 + (stroke == 1 && letter == 'G' ? 1 : 0);
    }
    int width() const {
        int total = -gap();
        for (const char letter : kName) total += width(letter) + gap();
        return total;
    }

    bool covers(char letter, int x, int y) const {
        const int from_right = width(letter) - 1 - x;
        const int from_bottom = height() - 1 - y;
        const int middle = (height() - stroke) / 2;
        const bool left = x < stroke;
        const bool right = from_right < stroke;
        const bool top = y < stroke;
        const bool bar = y >= middle && y < middle + stroke;
        const bool bottom = from_bottom < stroke;
        const int bevel = (stroke + 1) / 2;
        switch (letter) {
        case 'H': return left || right || bar;
        case 'A': return (left || right || top || bar) && std::min(x, from_right) + y >= bevel;
        case 'L': return left || bottom;
        case 'F': return left || top || (bar && from_right >= stroke / 2 + 1);
        case 'G':
            return (left || top || bottom || (right && y >= middle) || (bar && x >= width(letter) / 2)) &&
                   x + std::min(y, from_bottom) >= bevel;
        case 'T': return top || (!left && !right);
        default: return true;
        }
    }
};

std::optional<Lettering> lettering_for(WindowSize size) {
    constexpr int kBoldest = 8;
    constexpr int kRowsForTheRest = 11;
    for (int stroke = kBoldest; stroke > 0; --stroke) {
        const Lettering letters{stroke};
        if (letters.width() + 4 <= size.columns &&
            letters.rows() <= std::min(size.rows / 3, size.rows - kRowsForTheRest)) {
            return letters;
        }
    }
    return std::nullopt;
}

/// A black edge below and to the right keeps it clear of any scene.
Overprint with_shadow(const Overprint& decal) {
    Overprint shadowed(decal.width() + 1, decal.height() / 2 * 2 + 2);
    decal.each_place([&](Pixel at) {
        if (!decal[at]) return;
        for (const Pixel off : {Pixel{1, 0}, Pixel{0, 1}, Pixel{1, 1}}) {
            shadowed.at(at.x + off.x, at.y + off.y) = TermColor::black;
        }
    });
    decal.each_place([&](Pixel at) {
        if (decal[at]) shadowed[at] = decal[at];
    });
    return shadowed;
}

void draw_centred(Canvas& canvas, int top, const Overprint& art) {
    const Overprint decal = with_shadow(art);
    const Area area{(canvas.cells.width() - art.width()) / 2, top, decal.width(), decal.height() / 2};
    const Capabilities& shown = canvas.capabilities;
    // Among a picture made of characters it could not be told apart.
    if (shown.colors == ColorDepth::mono) {
        canvas.fill({area.left - 2, top - 1, area.columns + 3, area.rows + 2}, TermColor::black);
    }
    for (int row = 0; row < area.rows; ++row) {
        for (int x = 0; x < area.columns; ++x) {
            const std::optional<TermColor> upper = decal.at(x, 2 * row);
            const std::optional<TermColor> lower = decal.at(x, 2 * row + 1);
            if ((!upper && !lower) || !canvas.cells.contains(area.left + x, top + row)) continue;
            const Cell under = canvas.cells.at(area.left + x, top + row);
            Cell cell = Cell::halves(upper.value_or(under.fg), lower.value_or(under.bg));
            if (shown.colors == ColorDepth::mono) {
                const std::size_t dots = (cell.fg == TermColor::black ? 0 : 1) + (cell.bg == TermColor::black ? 0 : 2);
                cell.glyph = (shown.unicode ? kHalfBlocks.glyphs : U" # #")[dots];
            } else if (!shown.unicode) {
                cell = Cell::solid(cell.fg);
            }
            canvas.put(area.left + x, top + row, cell);
        }
    }
}

} // namespace

int logo_rows(WindowSize size) {
    const auto letters = lettering_for(size);
    return letters ? letters->rows() : 0;
}

void draw_logo(Canvas& canvas, int top) {
    const Lettering letters = lettering_for({canvas.cells.width(), canvas.cells.height()}).value();
    constexpr int kMoonlitLetters = 4;
    Overprint logo(letters.width(), letters.height());
    int left = 0;
    for (int i = 0; i < count(Lettering::kName); ++i) {
        const char letter = Lettering::kName[i];
        for (int y = 0; y < letters.height(); ++y) {
            const TermColor color =
                ramp_color(canvas, i < kMoonlitLetters ? kMoonlight : kFirelight, y, letters.height());
            for (int x = 0; x < letters.width(letter); ++x) {
                if (letters.covers(letter, x, y)) logo.at(left + x, y) = color;
            }
        }
        left += letters.width(letter) + letters.gap();
    }
    draw_centred(canvas, top, logo);
}

void draw_large_stars(Canvas& canvas, int top, int lit) {
    // clang-format off
    constexpr std::array<std::string_view, 9> kStar{"    #    ",
                                                    "    #    ",
                                                    "   ###   ",
                                                    "#########",
                                                    " ####### ",
                                                    "  #####  ",
                                                    "  #####  ",
                                                    " ### ### ",
                                                    " #     # "};
    // clang-format on
    constexpr int kSide = count(kStar);
    constexpr int kPitch = kSide + 3;
    // Without colour an unlit star would look like a lit one.
    const int stars = canvas.capabilities.colors == ColorDepth::mono ? std::max(1, lit) : 3;
    Overprint decal((stars - 1) * kPitch + kSide, kSide);
    decal.each_place([&](Pixel at) {
        if (at.x % kPitch >= kSide || kStar.at(at.y)[at.x % kPitch] == ' ') return;
        decal[at] = at.x / kPitch < lit ? ramp_color(canvas, kFirelight, at.y, kSide + 2)
                                        : canvas.color_of(Rgb{68, 68, 68}, color::slate);
    });
    draw_centred(canvas, top, decal);
}

} // namespace halflight
