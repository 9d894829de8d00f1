#include "halflight/app/storage/catalog.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

/// A campaign whose one level, in a folder of its own, uses its texture.
void write_tour(const TempFolder& folder) {
    std::filesystem::create_directories(folder.path() / "tour/rooms");
    std::filesystem::copy(source_path("tests/cases/greens.png"), folder.path() / "tour");
    folder.write("tour/trip.toml", "format = 1\nname = 'TRIP'\nauthor = 'The makers'\nlevels = "
                                   "['rooms/one.toml']\n[textures]\nlawn = 'greens.png'");
    folder.write("tour/rooms/one.toml", room_text("wall = 'lawn'"));
}

Outcome at_home(const TempFolder& folder, const std::string& line) {
    return run_shell("export HOME=$PWD; " + line, folder.path());
}

} // namespace

TEST_CASE("a level that uses its campaign's textures can be checked, solved and watched alone", "[folders]") {
    const TempFolder folder;
    write_tour(folder);
    CHECK(
        at_home(folder,
                "halflight check tour/rooms/one.toml && halflight solve --level tour/rooms/one.toml | halflight run -")
            .status == 0);
    Catalog catalog;
    catalog.choose({.levels = {folder / "tour/rooms/one.toml"}});
    for (const char* watched : {"trip.toml", "greens.png"}) {
        CHECK(std::ranges::any_of(catalog.files(), [&](const Path& file) { return file.filename() == watched; }));
    }
    folder.write("tour/rooms/two.toml", room_text("wall = 'lawn'"));
    CHECK_THAT(at_home(folder, "halflight check tour/rooms/two.toml").out,
               has("a campaign that has this level") && !has("brick"));
}

TEST_CASE("what is installed is in the list, and plays by its name when its source is gone", "[folders]") {
    const TempFolder folder;
    write_tour(folder);
    std::filesystem::copy(source_path("docs/tiled"), folder.path() / "tiled");
    folder.write("Lone.toml", room_text("author = 'Somebody'"));
    const auto [path, name, listed] =
        GENERATE(table<std::string, std::string, std::string>({{"tour/trip.toml", "trip", "TRIP by The makers"},
                                                               {"tour/", "tour", "TRIP by The makers"},
                                                               {"tiled/crypt.tmx", "crypt", "THE CRYPT"},
                                                               {"tiled", "tiled", "THE CRYPT"},
                                                               {"Lone.toml", "lone", "ROOM by Somebody"}}));
    const Outcome installed = at_home(folder, "halflight install " + path + " && rm -r tour tiled Lone.toml");
    INFO(path << installed.out << installed.err);
    REQUIRE(installed.status == 0);
    CHECK_THAT(at_home(folder, "halflight list").out, has("\n" + name + "\n      " + listed + ", installed"));
    CHECK(at_home(folder, "halflight check " + name + " && halflight solve --level " + name + " | halflight run -")
              .status == 0);
}

TEST_CASE("install takes nothing faulty or partial, and keeps what it replaces", "[folders]") {
    const TempFolder folder;
    write_tour(folder);
    folder.write("shut.toml", map_text("#####\n#S#E#\n#####"));
    folder.write("maze.toml", room_text());
    CHECK(at_home(folder, "halflight install shut.toml").status == 1);
    CHECK_THAT(at_home(folder, "halflight install maze.toml").err, has("the game's own"));
    CHECK_THAT(at_home(folder, "halflight install tour/rooms/one.toml").err, has("install its campaign"));
    const std::string map = contents(source_path("docs/tiled/crypt.tmx"));
    folder.write("tour/rooms/stray.tmx", std::string(map).insert(map.find("walls.tsx"), "../"));
    CHECK(at_home(folder, "halflight install tour/rooms/stray.tmx").status == 1);
    CHECK_THAT(at_home(folder, "halflight list").out, !has("installed"));

    folder.write("proven.toml", room_text("proof = 'win.script'"));
    folder.write("win.script", "include _way.script");
    CHECK_THAT(at_home(folder, "halflight solve --level proven.toml > _way.script; halflight install proven.toml && "
                               "halflight check proven")
                   .out,
               has("installed") && !has("warning"));

    folder.write("den.toml", room_text("hint = 'first'"));
    at_home(folder, "halflight install den.toml");
    folder.write("den.toml", room_text("hint = 'second'"));
    CHECK_THAT(at_home(folder, "halflight install den.toml").out, has("the earlier one is kept"));
    const Path levels = folder.path() / ".local/share/halflight/levels";
    CHECK_THAT(contents(levels / "den.toml"), has("second"));
    CHECK_THAT(contents(levels / ".den.earlier-1.toml"), has("first"));
    CHECK_THAT(at_home(folder, "halflight install " + (levels / "den.toml").string()).err, has("installed already"));
}

TEST_CASE("a Tiled map plays in a campaign, is watched with its tileset, and is never written over", "[folders]") {
    const TempFolder folder;
    std::filesystem::copy(source_path("docs/tiled"), folder.path());
    Catalog catalog;
    CHECK(catalog.choose({.levels = {folder.write("tour.toml", "format = 1\nname = 'T'\nlevels = ['crypt.tmx']")}})
              .campaign->level_name(0) == "THE CRYPT");
    CHECK(catalog.files().size() == 4);
    CHECK_THAT(at_home(folder, "halflight check maze --junit crypt.tmx").err, has("would overwrite"));
}

} // namespace halflight::testing
