#include "halflight/base/bytes.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/term/paint/kitty_graphics.hpp"
#include "support/player.hpp"
#include "support/simulated_tty.hpp"

#include <netinet/in.h>
#include <png.h>

#include <csignal>

namespace halflight::testing {
namespace {

/// The images that a terminal with the graphics protocol would hold after some bytes.
struct Images {
    explicit Images(std::string_view bytes) {
        std::string id;
        std::string text;
        for (std::size_t at = bytes.find("\x1b_G"); at != std::string::npos; at = bytes.find("\x1b_G", at + 1)) {
            const auto parts = split(bytes.substr(at + 3, bytes.find('\x1b', at + 1) - at - 3), ';');
            std::map<char, std::string> keys;
            // A crash may cut a command short anywhere, and a terminal then drops what it cannot read.
            for (const std::string_view pair : split(parts[0], ',')) {
                if (pair.size() > 2) keys[pair[0]] = pair.substr(2);
            }
            if (keys['a'] == "d") up.erase(keys['i']);
            if (keys['a'] == "d" || keys['a'] == "q") continue;
            if (keys['a'] == "T") cells.clear();
            if (keys.contains('r')) cells[keys['p']] = std::stoi(keys['c']) * std::stoi(keys['r']);
            if (keys['a'] == "p" || parts.size() < 2) continue;
            if (keys['a'] == "T") std::tie(id, text) = std::pair(keys['i'], "");
            longest_chunk = std::max(longest_chunk, parts.at(1).size());
            text += parts.at(1);
            if (keys['m'] != "1") up[id] = text;
        }
    }

    Grid<Rgb, Pixel> only_one() const {
        REQUIRE(up.size() == 1);
        const std::string png = from_base64(up.begin()->second).value();
        png_image image{.version = PNG_IMAGE_VERSION};
        REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0);
        CHECK((image.format & PNG_FORMAT_FLAG_COLORMAP) != 0);
        image.format = PNG_FORMAT_RGB;
        Grid<Rgb, Pixel> picture(static_cast<int>(image.width), static_cast<int>(image.height));
        REQUIRE(png_image_finish_read(&image, nullptr, &picture.at(0, 0), 0, nullptr) != 0);
        return picture;
    }

    std::map<std::string, std::string> up;
    /// That each placement of the last one covers. As in WezTerm, one without a number replaces the one before.
    std::map<std::string, int> cells;
    std::size_t longest_chunk = 0;
};

/// The same bytes with each colour as the Linux console takes it: 90 to 97 turn bold on, which brightens any
/// foreground until it is turned off, and 100 to 107 are 40 to 47.
std::string as_on_linux_console(std::string bytes) {
    bool is_bold = false;
    int fg = 7;
    int bg = 0;
    for (std::size_t at = bytes.find("\x1b["); at != std::string::npos; at = bytes.find("\x1b[", at + 1)) {
        const std::size_t length = bytes.find_first_not_of("0123456789;", at + 2) - at - 2;
        if (bytes[at + 2 + length] != 'm') continue;
        for (const std::string_view text : split(std::string_view(bytes).substr(at + 2, length), ';')) {
            const auto code = static_cast<int>(parse_integer(text).value_or(0));
            is_bold = code == 1 || code / 10 == 9 || (is_bold && code != 0 && code != 22);
            if (code / 10 == 3 || code / 10 == 9) fg = code % 10;
            if (code / 10 == 4 || code / 10 == 10) bg = code % 10;
        }
        bytes.replace(at + 2, length, std::to_string((is_bold ? 90 : 30) + fg) + ";" + std::to_string(40 + bg));
    }
    return bytes;
}

/// One game in the courtyard, on a simulated terminal.
struct Sitting {
    explicit Sitting(const std::string& name = {}, bool has_graphics = false) {
        if (!name.empty()) tty.replies["\x1b[>0q"] = "\x1bP>|" + name + "\x1b\\";
        if (has_graphics) tty.replies[std::string(kGraphicsQuery)] = "\x1b_Gi=31;OK\x1b\\";
        tty.on_write = [this](std::string_view bytes) { wire += bytes; };
    }

    /// A key each half second, and then a second's rest.
    Sitting& play(const TempFolder& folder, std::string_view keys = {}) {
        options.preferences = PreferenceStore([&] { return folder.path(); });
        for (int i = 0; i < count(keys); ++i) tty.type(0.5 * (i + 1), keys.substr(i, 1));
        tty.play(game, 0.5 * count(keys) + 1, options);
        return *this;
    }

    PictureKind picture() const { return static_cast<PictureKind>(game.preferences.picture); }
    std::string text() const {
        Emulator screen(tty.window);
        // libvterm would print the graphics commands.
        std::string bytes = wire;
        for (std::size_t at = bytes.find("\x1b_"); at != std::string::npos; at = bytes.find("\x1b_", at)) {
            bytes.erase(at, bytes.find('\x1b', at + 1) + 2 - at);
        }
        screen.feed(bytes);
        return screen.text();
    }

    Game game = game_with_settings({{"level", "courtyard"}, {"fog", "dither"}, {"steady", ""}});
    SimulatedTty tty;
    SessionOptions options;
    std::string wire;
};

} // namespace

TEST_CASE("the PNG on the wire is the view's rows of the buffer, small in motion and large when still", "[pictures]") {
    Sitting sitting;
    sitting.tty.window = GENERATE(WindowSize{80, 24}, WindowSize{200, 55});
    sitting.tty.rate = GENERATE(32'000.0, kForever);
    Capabilities& capabilities = sitting.options.display.capabilities;
    capabilities = {.picture = PictureKind::pixels, .view = GENERATE(ViewMode::wide, ViewMode::full)};
    sitting.tty.hold(kRightKey, 0.2, 1);
    sitting.tty.at(0.9, [&] { CHECK(Images(sitting.wire).only_one().width() <= 2 * kScreenSize); });
    sitting.tty.play(sitting.game, 15, sitting.options);

    const Images images(sitting.wire);
    const Grid<Rgb, Pixel> picture = images.only_one();
    const Viewport view = lay_out(sitting.tty.window, capabilities)->picture;
    const int scale = picture.width() / kScreenSize;
    CHECK(scale >= 4);
    REQUIRE(picture.height() == scale * view.rows);
    const Pixels buffer = flatten(*frame_of(sitting.game), Colors::real, false);
    int wrong = 0;
    picture.each_place([&](Pixel at) {
        if (picture[at] != kPalette[buffer[(view.first_row() + at.y / scale) * kScreenSize + at.x / scale]]) ++wrong;
    });
    CHECK(wrong == 0);
    const Cells cells = compose(*frame_of(sitting.game), {}, sitting.tty.window, capabilities);
    int open = 0;
    cells.each_place([&](CellPlace at) { open += cells[at].bg == TermColor::own ? 1 : 0; });
    for (const auto& [number, covered] : images.cells) open -= covered;
    CHECK(open == 0);
    CHECK(images.longest_chunk <= 4096);
    CHECK_THAT(sitting.text(), has("COURTYARD"));
}

TEST_CASE("the Linux console shows all sixteen colours, but for one half of a cell that is bright in both",
          "[pictures]") {
    Sitting sitting;
    sitting.options.display = {look_up_terminal("linux", false), {ColorDepth::sixteen}, GENERATE(false, true)};
    sitting.tty.hold(kRightKey, 0.2, 1);
    sitting.tty.play(sitting.game, 2.5, sitting.options);
    Emulator screen(sitting.tty.window);
    screen.feed(as_on_linux_console(sitting.wire));
    Cells wanted = compose(*frame_of(sitting.game), {}, sitting.tty.window, {ColorDepth::sixteen});
    wanted.each_place([&](CellPlace at) {
        Cell& cell = wanted[at];
        const bool keeps_both = cell.is_solid() || (dots_of(cell.glyph) && cell.fg < TermColor{8});
        if (!keeps_both) cell.bg = static_cast<TermColor>(static_cast<int>(cell.bg) % 8);
    });
    CHECK(screen.first_difference(wanted, ColorDepth::sixteen).empty());
}

TEST_CASE("a still image is sent once, and a menu or another picture takes it down", "[pictures]") {
    const TempFolder folder;
    Sitting sitting;
    sitting.options.display.capabilities.picture = PictureKind::pixels;
    sitting.options.flags = {{"picture", "pixels"}};
    sitting.play(folder, GENERATE("pppm", "pppv"));
    CHECK(count_of(sitting.wire, "a=T") == 1);
    CHECK(Images(sitting.wire).up.empty());
}

TEST_CASE("no image outlives the game, however it ends", "[pictures]") {
    Person person;
    Terminal& terminal = person.start({"--level", "courtyard", "--picture", "pixels"});
    REQUIRE(terminal.wait_until([&] { return !Images(terminal.received).up.empty(); }));
    terminal.resize({100, 30});
    REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, "c=100,") > 0; }));
    terminal.child->signal(GENERATE(SIGTERM, SIGSEGV));
    terminal.wait_for_exit();
    CHECK(Images(terminal.received.substr(0, terminal.received.rfind("\x1b[?1049l"))).up.empty());
    CHECK(terminal.damage().empty());
    CHECK(!std::filesystem::exists(person.home / ".local/state/halflight/preferences.json"));
}

TEST_CASE("V steps through the pictures that work, and each type of terminal keeps its own", "[pictures]") {
    const TempFolder folder;
    CHECK_THAT(Sitting("kitty(0.26.5)", true).play(folder, "vv").text(), has("Picture: pixels"));
    CHECK(Sitting("XTerm(379)").play(folder, "vvvv").picture() == PictureKind::quadrant);
    CHECK(Sitting().play(folder, "vv").picture() == PictureKind::sextant);

    CHECK(Images(Sitting("kitty(0.40.0)", true).play(folder).wire).up.size() == 1);
    CHECK(Sitting("XTerm(390)").play(folder).picture() == PictureKind::quadrant);
    CHECK(Sitting().play(folder).picture() == PictureKind::sextant);
    CHECK(Sitting("foot(1.13)").play(folder).picture() == PictureKind::half);

    Sitting ascii("foot(1.13)");
    ascii.options.display.capabilities.unicode = false;
    CHECK_THAT(ascii.play(folder, "v").text(), has("No other picture"));
}

TEST_CASE("the first V gives sextants where they are known to work, and truecolor if no palette loads", "[pictures]") {
    const auto [name, colors] = GENERATE(table<std::string, int>({{"foot(1.13)", 0}, {"Konsole 24.12", 2}}));
    const TempFolder folder;
    Sitting sitting(name);
    sitting.tty.theme.emplace();
    sitting.options.display.loads_palette = true;
    CHECK(sitting.play(folder, "v").game.preferences == Preferences{.picture = 2, .colors = colors});
}

TEST_CASE("a choice made just before quitting is kept", "[pictures]") {
    const TempFolder folder;
    Sitting first;
    first.tty.type(0.5, "vq");
    first.play(folder);
    CHECK(Sitting().play(folder).picture() == PictureKind::quadrant);
}

TEST_CASE("remembered pixels are half blocks until the terminal says that it has them", "[pictures]") {
    const TempFolder folder;
    const std::string name = GENERATE("kitty", "tmux");
    PreferenceStore([&] { return folder.path(); }).change([&](RememberedChoices& remembered) {
        remembered.terminal(name).choices["picture"] = "pixels";
    });
    Sitting sitting(name + " 3.3a");
    sitting.play(folder);
    CHECK(sitting.picture() == PictureKind::pixels);
    CHECK_THAT(sitting.wire, !has("a=T") && has("▀"));
    CHECK(count_of(sitting.wire, "a=q") == (name == "tmux" ? 0 : 1));
}

TEST_CASE("a terminal that can do better is told of once", "[pictures]") {
    const TempFolder folder;
    CHECK_THAT(Sitting("XTerm(379)").play(folder).text(), !has("press V"));
    CHECK_THAT(Sitting("kitty(0.26.5)").play(folder).text(), has("press V"));
    CHECK_THAT(Sitting("kitty(0.26.5)").play(folder).text(), !has("press V"));
}

TEST_CASE("a VTE that gives no name is told of sextants if it has them", "[pictures]") {
    const auto [model, has_sextants] =
        GENERATE(table<std::string, bool>({{"65;7006;1", true}, {"65;5402;1", false}, {"0;136;0", false}}));
    const TempFolder folder;
    Sitting sitting;
    sitting.tty.replies["\x1b[>c"] = "\x1b[>" + model + "c";
    CHECK(count_of(sitting.play(folder).text(), "press V") == (has_sextants ? 1 : 0));
}

TEST_CASE("the first format of preferences opens, a flag wins over it, and it stays as it was", "[pictures]") {
    const TempFolder folder;
    const std::string text = contents(source_path("tests/fixtures/preferences-1.json"));
    CHECK(write_preferences_file(read_preferences_file(text)) == text);
    folder.write("preferences.json", "\xef\xbb\xbf" + text);
    Sitting sitting("kitty(0.26.5)", true);
    sitting.options.flags = {{"view", "wide"}};
    CHECK(sitting.play(folder).game.preferences == Preferences{.picture = 3, .keys = 2});
    CHECK(contents(folder / "preferences.json").ends_with(text));
}

TEST_CASE("a change on the options page shows at once, and is remembered", "[pictures]") {
    const TempFolder folder;
    Sitting sitting;
    sitting.tty.at(0.2, [&] { sitting.game.preferences = {.colors = 2, .sound = 1}; });
    CHECK_THAT(sitting.play(folder, "p").wire, has("48;2;"));
    CHECK(Sitting().play(folder).game.preferences == Preferences{.colors = 2, .sound = 1});
    CHECK(Sitting("foot").play(folder).game.preferences == Preferences{.sound = 1});
}

TEST_CASE("preferences that cannot be read are never written over", "[pictures]") {
    const TempFolder folder;
    folder.write("preferences.json", "{\"format\": 2}");
    CHECK_THAT(Sitting().play(folder).text(), has("newer halflight"));
    CHECK_THAT(Sitting().play(folder, "v").text(), has("not remembered"));
    CHECK(contents(folder / "preferences.json") == "{\"format\": 2}");

    folder.write("preferences.json", "{oops");
    CHECK_THAT(Sitting().play(folder).text(), has("not JSON at byte 2"));
    Sitting().play(folder, "v");
    CHECK(contents(folder / "preferences.damaged-1.json") == "{oops");
    CHECK(Sitting().play(folder).picture() == PictureKind::quadrant);
}

TEST_CASE("names of terminals are plain, short and few", "[pictures]") {
    CHECK(plain_terminal_name("iTerm2 3.5.6") == "iterm2");
    CHECK(plain_terminal_name("\xc2\x9b/x").empty());
    CHECK(plain_terminal_name(std::string(500, 'a')).size() == 32);
    RememberedChoices remembered;
    for (int i = 0; i < 100; ++i) remembered.terminal(std::to_string(i));
    CHECK(remembered.terminals.size() == kMostTerminals);
    CHECK(remembered.terminals.back().name == "68");
}

TEST_CASE("a cell's shape comes from the best report that is sane", "[pictures]") {
    CHECK(CellShape{{80, 24}, {10, 22}, {640, 384}}.value() == 2.2);
    CHECK(CellShape{{80, 24}, {1, 900}, {804, 604}}.value() == 2.5);
    CHECK(CellShape{{80, 24}, {}, {640, 480}, {800, 432}}.value() == 1.8);
    CHECK(!CellShape{}.value());

    Sitting sitting;
    sitting.options.display.capabilities = {.picture = PictureKind::pixels, .view = ViewMode::full};
    sitting.tty.replies["\x1b[16t"] = "\x1b[6;25;10t";
    sitting.tty.play(sitting.game, 1, sitting.options);
    CHECK_THAT(sitting.wire, has("c=57,r=23"));
}

} // namespace halflight::testing
