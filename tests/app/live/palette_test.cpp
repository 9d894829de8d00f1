#include "halflight/term/link/palette_loader.hpp"
#include "support/player.hpp"
#include "support/simulated_tty.hpp"

namespace halflight::testing {
namespace {

/// Oklab's, times 100, by its published formula.
double oklab_lightness(Rgb rgb) {
    const auto linear = [](double level) {
        return level <= 10 ? level / 255 / 12.92 : std::pow((level / 255 + 0.055) / 1.055, 2.4);
    };
    const auto cone = [&](double r, double g, double b) {
        return std::cbrt(r * linear(rgb.r) + g * linear(rgb.g) + b * linear(rgb.b));
    };
    return 21.05 * cone(0.4122, 0.5363, 0.0515) + 79.36 * cone(0.2119, 0.6807, 0.1074) -
           0.41 * cone(0.0883, 0.2817, 0.6300);
}

/// One game with `--colors auto`, on a simulated terminal that has a theme.
struct ThemedGame {
    explicit ThemedGame(const std::string& level = "wick")
        : game(game_with_settings({{"level", level}, {"steady", ""}})) {
        tty.theme.emplace();
        tty.on_write = [this](std::string_view bytes) { wire += bytes; };
    }

    void play(Seconds end = 2) { tty.play(game, end, options); }

    /// The share of the cells of one colour that are within a few levels of their real one.
    double share_in_real_colors() const {
        Emulator screen(tty.window);
        screen.feed(wire);
        const Cells wanted = compose(*frame_of(game), {}, tty.window, {ColorDepth::truecolor});
        int solid = 0;
        int right = 0;
        wanted.each_place([&](CellPlace at) {
            const SeenCell seen = screen.at(at.x, at.y);
            if (!wanted[at].is_solid() || seen.glyph != U' ') return;
            const Rgb real = rgb_of(wanted[at].bg, ColorDepth::truecolor);
            const Rgb shown = tty.theme->rgb(seen.bg);
            ++solid;
            if (std::abs(real.r - shown.r) + std::abs(real.g - shown.g) + std::abs(real.b - shown.b) <= 15) ++right;
        });
        return static_cast<double>(right) / solid;
    }

    Game game;
    SimulatedTty tty;
    SessionOptions options{.display = {.loads_palette = true}};
    std::string wire;
};

} // namespace

TEST_CASE("a terminal that takes a palette shows real colours at 256, and gets its own back", "[pictures]") {
    const std::string level = GENERATE("wick", "marsh", "courtyard");
    CAPTURE(level);
    ThemedGame played(level);
    played.options.display.use_curses = GENERATE(false, true);
    played.options.display.type = look_up_terminal("xterm-256color", false);
    played.play(3); // Through ncurses, the marsh's moving lights take over two seconds to catch up at first.
    CHECK(played.share_in_real_colors() > 0.9);
    CHECK_THAT(played.wire, !has("8;2;"));

    Theme& theme = *played.tty.theme;
    const Theme own;
    CHECK(theme != own);
    CHECK(std::equal(own.slots.begin(), own.slots.begin() + 22, theme.slots.begin()));
    for (int slot = 22; slot < 256; ++slot) {
        CHECK(oklab_lightness(theme.rgb(slot)) == Approx(oklab_lightness(own.rgb(slot))).margin(20));
    }
    const std::string_view leaving = played.tty.leaving;
    for (std::size_t end = 1; end <= leaving.size(); ++end) theme.obey(leaving.substr(0, end));
    CHECK(theme == own);
}

TEST_CASE("no colour of a theme gets into the picture, whichever slots it has changed", "[pictures]") {
    const int first = GENERATE(16, 22, 232);
    CAPTURE(first);
    ThemedGame played;
    std::fill_n(played.tty.theme->slots.begin() + first, 6, "rgb:ffff/0000/ffff");
    played.play();
    Emulator screen(played.tty.window);
    screen.feed(played.wire);
    int themed = 0;
    for (int i = 0; i < 80 * 24; ++i) {
        themed += played.tty.theme->rgb(screen.at(i % 80, i / 80).bg) == Rgb{255, 0, 255} ? 1 : 0;
    }
    CHECK(themed == 0);
}

TEST_CASE("on a slow link the first picture does not wait for the palette, which costs little", "[pictures]") {
    ThemedGame played;
    played.tty.rate = 8000;
    played.tty.round_trip = 0.3;
    played.tty.at(0.2, [&] { CHECK_THAT(played.wire, has("▀") && !has("]4;")); });
    played.play(5);
    CHECK(played.share_in_real_colors() > 0.95);
    CHECK(count_of(played.wire, "]4;") < 400);
    CHECK(played.tty.leaving.size() < 3500);
}

TEST_CASE("a terminal that is known to mishandle a palette is not asked about it", "[pictures]") {
    ThemedGame played;
    SECTION("by its name") {
        const std::string name = GENERATE("Konsole 24.12", "tmux 3.6", "Zellij(4301)");
        played.tty.replies["\x1b[>0q"] = "\x1bP>|" + name + "\x1b\\";
    }
    SECTION("by its TERM") {
        played.options.display.type.term = GENERATE("screen-256color", "tmux", "linux");
    }
    SECTION("nor one with other colours") {
        played.options.display.capabilities.colors = GENERATE(ColorDepth::sixteen, ColorDepth::mono);
    }
    played.play();
    CHECK_THAT(played.wire, !has("]4;"));
}

TEST_CASE("a terminal that does not prove that it takes a palette keeps the fixed colours", "[pictures]") {
    ThemedGame played;
    const bool answers = GENERATE(false, true);
    played.tty.theme->is_settable = false;
    if (!answers) played.tty.theme.reset();
    played.play();
    CHECK(count_of(played.wire, "]4;") == (answers ? 3 : 1));
    CHECK(count_of(played.wire, "\x1b[2J") == 1);
}

TEST_CASE("a terminal that answers only after reading a whole write takes a palette too", "[pictures]") {
    Theme theme;
    PaletteLoader loader;
    loader.want(Palette{});
    for (std::string bytes; !(bytes = loader.ask()).empty(); loader.on_all_answered()) {
        std::vector<std::string_view> questions;
        for (std::size_t end = 1; end <= bytes.size(); ++end) {
            const std::string_view so_far = std::string_view(bytes).substr(0, end);
            if (!theme.obey(so_far).empty()) questions.push_back(so_far);
        }
        for (const std::string_view question : questions) {
            loader.on_color(std::get<Report>(KeyDecoder().feed(theme.obey(question), 0).at(0)));
        }
    }
    CHECK(loader.is_due());
    CHECK(theme == Theme());
}

TEST_CASE("choosing 256 gives the slots back, behind a black screen", "[pictures]") {
    ThemedGame played;
    played.tty.at(1, [&] {
        played.game.preferences.colors = 1;
        played.wire.clear();
    });
    played.tty.type(1, "p");
    played.play();
    CHECK(played.tty.theme == Theme{});
    CHECK(played.wire.find("\x1b[2J") < played.wire.find("]4;"));
}

TEST_CASE("moving through the menu's previews loads nothing", "[pictures]") {
    ThemedGame played("marsh");
    played.tty.type(1, "m");
    played.tty.at(1, [&] { played.wire.clear(); });
    for (int row = 0; row < 20; ++row) played.tty.type(2 + 0.3 * row, "\x1b[B");
    played.play(9);
    CHECK(played.game.screen() == Screen::menu);
    CHECK_THAT(played.wire, !has("]4;"));
}

TEST_CASE("a slot's colour is no key, wherever the link stalls in it", "[pictures]") {
    const std::string reply = GENERATE("\x1b]4;130;rgb:afaf/5f5f/0000\x1b\\", "\x1b]4;130;rgb:AF/5F/0\a");
    for (std::size_t cut = 1; cut < reply.size(); ++cut) {
        KeyDecoder decoder;
        CHECK(decoder.feed(reply.substr(0, cut), 0).empty());
        const auto events = decoder.feed(reply.substr(cut), 10);
        REQUIRE(events.size() == 1);
        CHECK(std::get<Report>(events[0]).value == 130);
        CHECK(std::get<Report>(events[0]).color == Rgb{0xaf, 0x5f, 0});
    }
    for (const char* wrong : {"256;rgb:0/0/0", "22;rgb:0/0", "22;rgb:0/0/00000", "22;rgb:0/0/x", "22;red"}) {
        CHECK(KeyDecoder().feed(std::string("\x1b]4;") + wrong + "\x1b\\", 0).empty());
    }
}

} // namespace halflight::testing
