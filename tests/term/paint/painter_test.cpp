#include "halflight/term/layout/compose.hpp"
#include "halflight/term/paint/painter.hpp"
#include "support/catch.hpp"
#include "support/emulator.hpp"
#include "support/games.hpp"

#include <set>

namespace halflight::testing {

namespace {

/// Changes some runs of cells, as a frame of the game would, and now and then writes text over them.
void scribble(Canvas& canvas, Random& random) {
    const int colors = random.between(1, 15);
    for (int strokes = random.between(0, 40); strokes > 0; --strokes) {
        const int left = random.between(-3, canvas.cells.width() - 1);
        const int y = random.between(0, canvas.cells.height() - 1);
        const auto top = static_cast<Color>(random.between(0, colors));
        const auto bottom = random.percent(60) ? top : static_cast<Color>(random.between(0, colors));
        const bool has_halves = canvas.capabilities.unicode && canvas.capabilities.colors != ColorDepth::mono;
        for (int x = left + random.between(0, random.percent(50) ? 3 : 30); x >= left; --x) {
            canvas.put(x, y,
                       has_halves ? Cell::pixels(top, bottom) : Cell::text(top == bottom ? U' ' : U'#', top, bottom));
        }
        if (random.percent(15)) {
            canvas.write(std::max(0, left), y, random.pick(std::array{"2 keys left", "é→迷宮x", "░▒█·", "迷"}), top,
                         999);
        }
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
        scribble(*canvas, random);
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
        GENERATE(true, false)};
    const bool can_erase = GENERATE(true, false);
    CAPTURE(capabilities.colors, capabilities.unicode, can_erase);
    for (int seed = 0; seed < 8; ++seed) {
        check_random_frames(*make_tuned_painter(capabilities.colors, can_erase), capabilities, can_erase, seed);
    }
}

TEST_CASE("both painters show a walk exactly, and the tuned one with few kinds of sequence", "[term]") {
    const WindowSize size = GENERATE(WindowSize{80, 24}, WindowSize{128, 64});
    const int kind = GENERATE(0, 1, 2);
    const auto painter = kind == 2 ? make_curses_painter("tmux-256color", ColorDepth::indexed)
                                   : make_tuned_painter(ColorDepth::indexed, kind == 1);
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
    if (kind != 2) CHECK(std::string(finals.begin(), finals.end()) == (kind == 1 ? "ABCDHJMXm" : "ABCDHJMm"));
}

TEST_CASE("one changed cell costs a colour, a move and a byte", "[term]") {
    const auto painter = make_tuned_painter(ColorDepth::indexed, true);
    Cells cells(80, 24);
    painter->paint(cells);
    cells.at(9, 4) = Cell::solid(color::navy);
    CHECK(painter->paint(cells) == "\x1b[48;5;17m\x1b[5;10H ");
    for (int x = 10; x < 40; ++x) cells.at(x, 5) = Cell::solid(color::navy);
    CHECK(painter->paint(cells) == "\n\x1b[30X");
}

} // namespace halflight::testing
