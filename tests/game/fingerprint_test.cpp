#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {

namespace {

Level with_every_field() {
    return level_from(contents(source_path("tests/fixtures/level-1.toml")));
}

using Edit = std::function<void(Level&)>;

} // namespace

TEST_CASE("looks, words and par are no part of a fingerprint", "[game]") {
    const std::vector<Edit> edits{
        [](Level& level) { level.name = "OTHER"; },
        [](Level& level) { level.hint.clear(); },
        [](Level& level) { level.par = 1; },
        [](Level& level) { level.sprites[0].frames[0][0] = 9; },
        [](Level& level) { level.walls.at(0, 0) = level.walls.at(3, 0); },
        [](Level& level) { level.ceiling = level.floor; },
        [](Level& level) { level.fog = {}; },
        [](Level& level) { level.minimap = MinimapMode::hidden; },
        [](Level& level) { level.music = {}; },
        [](Level& level) { level.props[0].sprite = level.props[1].sprite; },
        [](Level& level) { level.decals.clear(); },
        [](Level& level) { level.lamps.clear(); },
    };
    const Level original = with_every_field();
    for (int i = 0; i < count(edits); ++i) {
        CAPTURE(i);
        Level level = original;
        edits[i](level);
        CHECK((level != original));
        CHECK(fingerprint(level) == fingerprint(original));
    }
}

TEST_CASE("whatever changes how a game goes changes the fingerprint", "[game]") {
    const std::vector<Edit> edits{
        [](Level& /*level*/) {},
        [](Level& level) { level.walls.at(2, 2) = level.walls.at(0, 0); },
        [](Level& level) { level.spawn.at.x += 0.01; },
        [](Level& level) { level.spawn.angle = 0; },
        [](Level& level) { level.exit.y += 0.01; },
        [](Level& level) { level.allows_throwing = false; },
        [](Level& level) { level.keys[0].at.x += 0.01; },
        [](Level& level) { level.keys[0].color = KeyColor::green; },
        [](Level& level) { std::swap(level.keys[0], level.keys[1]); },
        [](Level& level) { level.doors[0].color = KeyColor::green; },
        [](Level& level) { ++level.doors[0].tile.x; },
        [](Level& level) { level.doors.clear(); },
        [](Level& level) { level.props[0].at.y += 0.01; },
        [](Level& level) { ++level.props[0].health; },
        [](Level& level) { level.props[0].drop.reset(); },
    };
    std::set<std::string> all;
    for (const Edit& edit : edits) {
        Level level = with_every_field();
        edit(level);
        all.insert(fingerprint(level));
    }
    CHECK(all.size() == edits.size());
}

TEST_CASE("stored fingerprints never change", "[game]") {
    const Level corridor = game_with_settings({{"level", "corridor"}}).world.level();
    CHECK(fingerprint(corridor) == "2-fa020e5c3566870b");
    CHECK(fingerprint(with_every_field()) == "2-383f8e1686d24320");
    CHECK(fingerprint_1(corridor) == "0dcb9be9acc1e23f");
    CHECK(fingerprint_1(with_every_field()) == "44c17617af038c20");
}

TEST_CASE("edition 1 of nightfall plays as it did when it was released", "[game]") {
    const Game game = game_with_settings({{"level", "nightfall"}});
    std::vector<std::string> found(game.campaign->size());
    for (int i = 0; i < count(found); ++i) found[i] = fingerprint(*game.campaign->level(i, 1));
    CHECK(found == std::vector<std::string>{"2-f609173e22b47d5c", "2-07adadc835811de3", "2-2f85884bcd4f0ced",
                                            "2-b5065e4ac00ad162", "2-0b7a87a0f423d46a", "2-784c23b260cb1dbf",
                                            "2-b480b3c6765b4591", "2-522d00ab7983b62e", "2-c057188a89eb3716",
                                            "2-42d20bac2774306e", "2-cdae89d4dfc576a4", "2-87bfb70c168f219f"});
}

} // namespace halflight::testing
