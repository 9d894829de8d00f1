#include "halflight/term/layout/compose.hpp"
#include "halflight/term/link/terminal_type.hpp"
#include "halflight/term/paint/painter.hpp"
#include "support/catch.hpp"
#include "support/emulator.hpp"
#include "support/games.hpp"

#include <set>
#include <span>

namespace halflight::testing {

namespace {

/// Changes some runs of cells, as a frame of the game would, and now and then writes text over them.
void scribble(Canvas& canvas, Random& random) {
    const Capabilities& can = canvas.capabilities;
    const int colors = random.between(1, random.percent(50) ? 5 : 200);
    const auto any_color = [&] {
        const std::uint64_t bits = scramble(random.between(0, colors));
        return term_color(Rgb{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U),
                              static_cast<std::uint8_t>(bits >> 16U)},
                          can.colors);
    };
    const GlyphSet& set = kGlyphSets.at(static_cast<int>(can.picture));
    for (int strokes = random.between(0, 40); strokes > 0; --strokes) {
        const int left = random.between(-3, canvas.cells.width() - 1);
        const int y = random.between(0, canvas.cells.height() - 1);
        const TermColor fg = any_color();
        const TermColor bg = random.percent(60) ? fg : any_color();
        for (int x = left + random.between(0, random.percent(50) ? 3 : 30); x >= left; --x) {
            const int dots = random.between(0, count(set.glyphs) - 1);
            canvas.put(x, y,
                       can.has_blocks() ? Cell::mosaic(set, dots, fg, bg) : Cell::text(fg == bg ? U' ' : U'#', fg, bg));
        }
        if (random.percent(15)) {
            canvas.write(std::max(0, left), y, random.pick(std::array{"2 keys left", "é→迷宮x", "░▒█·", "迷", "▀▄▚"}),
                         any_color(), any_color(), 999);
        }
    }
}

/// Slides some rows sideways, as a turn would. Those with a wide character stay, since that could cut it in two.
void turn(Cells& cells, Painter& painter, Random& random) {
    const int margin = random.between(0, 2);
    const int by = random.between(1, cells.width() - margin - 1);
    for (int y = 0; y < cells.height(); ++y) {
        const std::span row(&cells.at(0, y), cells.width());
        if (random.percent(20) || std::ranges::count(row, kWideTail, &Cell::glyph) > 0) continue;
        std::rotate(row.begin() + margin, row.begin() + margin + by, row.end());
        painter.slide(y, random.percent(50) ? -by : cells.width() - margin - by);
    }
}

void check_random_frames(Painter& painter, Capabilities capabilities, bool has_bce, int seed) {
    Random random(seed);
    std::optional<Emulator> screen;
    std::optional<Canvas> canvas;
    for (int frame = 0; frame < 40; ++frame) {
        if (frame % 10 == 0) {
            const WindowSize size{random.between(4, 120), random.between(2, 14)};
            canvas.emplace(size, capabilities);
            screen.emplace(size).feed("\x1b[31;42mleft over\x1b[?7l");
            painter.forget();
        }
        if (frame % 3 == 2 && frame % 10 != 0) turn(canvas->cells, painter, random);
        if (frame % 6 != 2) scribble(*canvas, random);
        std::string bytes = painter.paint(canvas->cells);
        // libvterm always erases with the current background. A terminal that does not would gain nothing by this.
        if (const std::size_t clear = bytes.find("\x1b[2J"); !has_bce && clear != std::string::npos) {
            bytes.erase(clear, capabilities.colors == ColorDepth::mono ? 0 : 4);
        }
        screen->feed(bytes);
        CAPTURE(seed, frame);
        REQUIRE(screen->first_difference(canvas->cells, capabilities.colors).empty());
        REQUIRE(painter.paint(canvas->cells).empty());
    }
}

} // namespace

TEST_CASE("the tuned painter leaves exactly the wanted cells, with every set of capabilities", "[term]") {
    const Capabilities capabilities{
        GENERATE(ColorDepth::indexed, ColorDepth::truecolor, ColorDepth::sixteen, ColorDepth::mono),
        GENERATE(true, false), GENERATE(PictureKind::half, PictureKind::quadrant, PictureKind::sextant)};
    const Erasing erasing = GENERATE(Erasing::never, Erasing::freely, Erasing::apart);
    CAPTURE(capabilities.colors, capabilities.unicode, erasing);
    for (int seed = 0; seed < 4; ++seed) {
        check_random_frames(*make_tuned_painter(capabilities.colors, erasing, seed % 2 == 1), capabilities,
                            erasing != Erasing::never, seed);
    }
}

TEST_CASE("a run of half blocks is repeated where that is allowed, and one of sextants never", "[term]") {
    const auto bytes_for = [](const GlyphSet& set, bool can_repeat) {
        const Cells cells(20, 1, Cell::mosaic(set, 1, TermColor{1}, TermColor{2}));
        return make_tuned_painter(ColorDepth::indexed, Erasing::freely, can_repeat)->paint(cells);
    };
    CHECK_THAT(bytes_for(kHalfBlocks, true), has("▀\x1b[19b") || has("▄\x1b[19b"));
    CHECK_THAT(bytes_for(kHalfBlocks, false), !has("b"));
    CHECK_THAT(bytes_for(kSextants, true), !has("b"));
}

TEST_CASE("both painters show a walk exactly, and the tuned one with few kinds of sequence", "[term]") {
    const WindowSize size = GENERATE(WindowSize{80, 24}, WindowSize{128, 64});
    const int kind = GENERATE(0, 1, 2);
    const auto painter = kind == 2
                             ? make_curses_painter("tmux-256color", ColorDepth::indexed)
                             : make_tuned_painter(ColorDepth::indexed, kind == 1 ? Erasing::freely : Erasing::never);
    Emulator screen(size);
    Walk walk = load_walk("props", {{"fog", "dither"}});
    std::set<char> finals;
    play(walk.game, walk.script, [&] {
        if (walk.game.tick % 16 > 2) return;
        const Cells cells = compose(*frame_of(walk.game), {}, size, {});
        const std::string bytes = painter->paint(cells);
        screen.feed(bytes);
        REQUIRE(screen.first_difference(cells, ColorDepth::indexed).empty());
        for (std::size_t at = bytes.find('\x1b'); at != std::string::npos; at = bytes.find('\x1b', at + 1)) {
            finals.insert(bytes[bytes.find_first_not_of("[0123456789;", at + 1)]);
        }
    });
    if (kind != 2) CHECK(std::string(finals.begin(), finals.end()) == (kind == 1 ? "ABCDHJKMXm" : "ABCDHJMm"));
}

TEST_CASE("one changed cell costs a colour, a move and a byte", "[term]") {
    const auto painter = make_tuned_painter(ColorDepth::indexed, Erasing::freely);
    Cells cells(80, 24);
    painter->paint(cells);
    cells.at(9, 4) = Cell::solid(term_color(color::navy, ColorDepth::indexed));
    CHECK(painter->paint(cells) == "\x1b[48;5;17m\x1b[5;10H ");
    for (int x = 10; x < 40; ++x) cells.at(x, 5) = Cell::solid(term_color(color::navy, ColorDepth::indexed));
    CHECK(painter->paint(cells) == "\n\x1b[30X");
}

TEST_CASE("erases are used inside tmux under any name, and never where GNU screen may be", "[term]") {
    for (const char* term : {"tmux-256color", "screen-256color", "screen", "xterm-256color"}) {
        CHECK(look_up_terminal(term, false, true).erasing == Erasing::apart);
        CHECK(look_up_terminal(term, true, true).erasing == Erasing::never);
    }
    // Over SSH from inside tmux, it is the painter's own bytes that cross the link.
    CHECK(look_up_terminal("tmux-256color", false, false).erasing == Erasing::freely);
    CHECK(look_up_terminal("screen-256color", false, false).erasing == Erasing::never);
}

} // namespace halflight::testing
