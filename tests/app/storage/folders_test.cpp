#include "halflight/app/live/reloader.hpp"
#include "halflight/formats/media/sheet.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

#include <png.h>
#include <sys/stat.h>

namespace halflight::testing {

namespace {

std::string png_of(int width, int height, auto pixel_at) {
    Sheet sheet(width, height);
    sheet.each_place([&](Pixel at) { sheet[at] = pixel_at(at); });
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width;
    image.height = height;
    image.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    REQUIRE(png_image_write_to_memory(&image, bytes.data(), &size, 0, sheet.values().data(), 0, nullptr) != 0);
    bytes.resize(size);
    return bytes;
}

std::string plain_png(Color color, int width = 8, int height = 8) {
    return png_of(width, height, [&](Pixel /*at*/) { return Rgba{kPalette[color], 255}; });
}

std::string level_with_wall(const std::string& texture) {
    return room_text("wall = 't'\n[textures]\nt = " + texture);
}

CampaignRef campaign_at(const std::string& path) {
    return Catalog().choose({.levels = {path}}).campaign;
}

Sprite wall_in(const Level& level) {
    return level.sprites[level.walls.at(0, 0) - 1];
}

std::string named_room(const std::string& name) {
    std::string text = room_text();
    return text.replace(text.find("ROOM"), 4, name);
}

std::string write_in(const TempFolder& folder, const Path& name, std::string_view text) {
    std::filesystem::create_directories((folder.path() / name).parent_path());
    return folder.write(name, text);
}

} // namespace

TEST_CASE("a PNG, or a cell of one, becomes a texture in the palette's colours", "[folders]") {
    const TempFolder folder;
    // Four cells of 8 in a row: nearly red, clear, green and blue.
    write_in(folder, "art/sheet.png", png_of(32, 8, [](Pixel at) {
                 return std::array<Rgba, 4>{
                     {{{240, 10, 60}, 255}, {{9, 9, 9}, 20}, {{0, 220, 50}, 255}, {{50, 170, 255}, 200}}}[at.x / 8];
             }));
    folder.write("Big.PNG", png_of(64, 64, [](Pixel at) { return Rgba{kPalette[(at.x / 4 + at.y / 4) % 16], 255}; }));
    const auto wall = [&](const std::string& texture) {
        return wall_in(*campaign_at(folder.write("a.toml", level_with_wall(texture)))->level(0));
    };
    const Texture big = wall("'Big.PNG'").frames.at(0);
    REQUIRE(big.side() == 16);
    for (int i = 0; i < count(big); ++i) REQUIRE(big[i] == (i % 16 + i / 16) % 16);
    const std::string cell = "{ file = 'art/sheet.png', size = 8, column = ";
    const Sprite cells = wall("{ frames = [" + cell + "0 }, " + cell + "1 }, " + cell + "2 }, " + cell + "3 }] }");
    std::vector<int> corners;
    for (const Texture& frame : cells.frames) corners.push_back(frame.at(frame.side() - 1, 7));
    CHECK(corners == std::vector<int>{color::red, kClear, color::green, color::blue});
    CHECK_THROWS_WITH(wall(cell + "4 }"), has("has no column 4, row 0: it is 4x1 cells of size 8"));
    CHECK_THROWS_WITH(wall("{ file = 'Big.PNG', row = 1 }"), has("needs size"));
}

TEST_CASE("a level reads only regular files of its own folder, within the limits", "[folders]") {
    const TempFolder folder;
    const std::string secret = folder.write("secret.png", plain_png(color::red));
    write_in(folder, "level-two/near.png", plain_png(color::red));
    write_in(folder, "level/wide.png", plain_png(color::red, 2049, 1));
    folder.write("level/text.png", "no picture");
    folder.write("level/heavy.png", plain_png(color::red) + std::string(4 << 20, 'x'));
    std::filesystem::create_symlink(secret, folder / "level/link.png");
    std::filesystem::create_directory_symlink(folder.path(), folder / "level/up");
    REQUIRE(mkfifo((folder / "level/pipe.png").c_str(), S_IRWXU) == 0);
    for (const auto& [name, expected] : std::map<std::string, std::string>{{"../secret.png", "outside"},
                                                                           {"../absent.png", "outside"},
                                                                           {"../level-two/near.png", "outside"},
                                                                           {secret, "outside"},
                                                                           {"link.png", "outside"},
                                                                           {"up/secret.png", "outside"},
                                                                           {"absent.png", "No such file"},
                                                                           {"pipe.png", "not a regular file"},
                                                                           {"text.png", "not a readable PNG"},
                                                                           {"heavy.png", "limit of 4 MiB"},
                                                                           {"wide.png", "2049x1; the limit is 2048"}}) {
        CHECK_THROWS_WITH(campaign_at(folder.write("level/a.toml", level_with_wall("'" + name + "'"))), has(expected));
    }
    CHECK_THAT(run_game({"check", "-"}, level_with_wall("'secret.png'"), folder.path()).out, has("a file in a folder"));
}

TEST_CASE("a campaign shares its textures, its music and its folder with its levels", "[folders]") {
    const TempFolder folder;
    folder.write("green.png", plain_png(color::green));
    write_in(folder, "levels/a.toml", room_text("wall = 't'"));
    folder.write("levels/b.toml", level_with_wall("'../pink.png'\n[music]\ntempo = 60"));
    folder.write("pink.png", plain_png(color::pink));
    folder.write("tour.toml", "format = 1\nname = 'TOUR'\nlevels = ['levels/a.toml', 'levels/b.toml']\n"
                              "[textures]\nt = 'green.png'\n[music]\ntempo = 200");
    const CampaignRef tour = campaign_at(folder.path());
    CHECK(tour->name == "TOUR");
    CHECK(wall_in(*tour->level(0)).frames[0][0] == color::green);
    CHECK(tour->level(0)->music.tempo == 200);
    CHECK(wall_in(*tour->level(1)).frames[0][0] == color::pink);
    CHECK(tour->level(1)->music.tempo == 60);
    CHECK(run_game({"check", folder.path()}).status == 0);
    CHECK(campaign_at(folder / "levels/b.toml")->size() == 1);
}

TEST_CASE("a folder of levels plays in the order of their numbers", "[folders]") {
    const TempFolder folder;
    CHECK_THROWS_WITH(campaign_at(folder.path()), has("holds no level"));
    for (const std::string name : {"10", "2", "1"}) write_in(folder, "cave/l" + name + ".toml", named_room("L" + name));
    folder.write("cave/.l1.toml", "an editor's");
    const CampaignRef cave = campaign_at(folder / "cave/");
    CHECK(cave->name == "CAVE");
    CHECK(cave->source == campaign_at(folder / "cave")->source);
    REQUIRE(cave->size() == 3);
    CHECK(cave->level_name(1) + cave->level_name(2) == "L2L10");
    CHECK(run_shell("halflight solve --level cave | halflight run - --level cave", folder.path()).status == 0);
}

TEST_CASE("--watch notices a picture that appears or changes", "[folders]") {
    const TempFolder folder;
    const std::string picture = folder.write("a.png", plain_png(color::green));
    const CampaignSource source{.levels = {folder.write("a.toml", level_with_wall("'a.png'"))}};
    Catalog catalog;
    catalog.choose(source);
    Game game = game_with_settings({{"level", source.levels[0], {}}});
    Reloader watcher(source, catalog.files());
    std::filesystem::remove(picture);
    CHECK(watcher.on_wake(game, 1));
    CHECK_THAT(watcher.status(), has("cannot use \"a.png\""));
    folder.write("a.png", plain_png(color::pink));
    CHECK(watcher.on_wake(game, 2));
    CHECK(watcher.status().empty());
    CHECK(wall_in(game.world.level()).frames[0][0] == color::pink);
}

TEST_CASE("a file on the command line plays, and a word that is nothing is a mistyped command", "[folders]") {
    const TempFolder folder;
    Terminal terminal(game_with({folder.write("my.toml", named_room("MY OWN")), "--mute"}),
                      {.environment = {{"HOME", folder.path()}}});
    CHECK(terminal.wait_for("MY OWN"));
    CHECK_THAT(run_game({"chekc"}).err, has(R"(unknown command "chekc"; did you mean "check"?)"));
    CHECK_THAT(run_game({"chekc", "my.toml"}).err, has(R"(did you mean "check"?)"));
    CHECK_THAT(run_game({"absent.toml"}).err, has("cannot read absent.toml"));
}

TEST_CASE("installed campaigns are listed, and a recording that chose one replays", "[folders]") {
    const TempFolder data;
    write_in(data, "halflight/levels/My Cave/1.toml", named_room("FIRST"));
    write_in(data, "halflight/levels/tour.toml", "format = 1\nname = 'TOUR'\nlevels = ['part.toml', 'rest/a.toml']");
    write_in(data, "halflight/levels/part.toml", named_room("PART"));
    write_in(data, "halflight/levels/rest/a.toml", named_room("REST"));
    write_in(data, "halflight/levels/lone.toml", named_room("LONE"));
    write_in(data, "halflight/levels/broken.toml", "format = ");
    const Environment environment{{"XDG_DATA_HOME", data.path()}, {"HOME", data.path()}};
    const Outcome list = run({game_with({"list"}), environment, {}});
    CHECK_THAT(list.out, has("TOUR, installed; 2 levels") && has("my cave\n      FIRST, installed") &&
                             has("LONE, installed") && !has("PART") && !has("REST"));
    CHECK_THAT(list.err, has("left out of the menu") && has("broken.toml:1:"));

    const std::string recording = data / "game.script";
    Terminal terminal(game_with({"--level", "maze", "--mute", "--ascii", "--record", recording}),
                      {.environment = environment});
    REQUIRE(terminal.wait_for("THE MAZE"));
    terminal.type("m");
    REQUIRE(terminal.wait_for("Resume"));
    terminal.type("\x1b[D"); // Round to the last campaign.
    REQUIRE(terminal.wait_for("> LONE"));
    terminal.type("\r");
    REQUIRE(terminal.wait_until([&] { return terminal.screen.text().find("PAUSED") == std::string::npos; }));
    terminal.type("q");
    REQUIRE(terminal.wait_for_exit() == 0);
    CHECK_THAT(contents(recording), has("choose start installed/lone.toml 1"));
    CHECK(run({game_with({"run", recording}), environment, {}}).status == 0);
}

TEST_CASE("a pipe that a script, a campaign or a host's folder names is refused, not waited on", "[folders]") {
    const TempFolder folder;
    folder.write("tour.toml", "format = 1\nname = 'TOUR'\nlevels = ['levels/pipe.toml']");
    const std::string command =
        GENERATE("echo 'expect frame == pipe.png' | timeout 60 halflight run -",
                 "echo 'expect frame == pipe.png' | timeout 60 halflight run - --update",
                 "timeout 60 halflight check tour.toml", "timeout 60 halflight host --check --state . --levels levels");
    const Outcome outcome = run_shell("mkdir levels; mkfifo pipe.png levels/pipe.toml; " + command, folder.path());
    CHECK_THAT(outcome.out + outcome.err, has("is not a regular file"));
}

} // namespace halflight::testing
