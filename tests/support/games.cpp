#include "games.hpp"

#include "halflight/app/script/script_source.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/par.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/solver/solver.hpp"
#include "halflight/solver/walk.hpp"
#include "process.hpp"

#include <fmt/format.h>

#include <sstream>

namespace halflight::testing {

std::string room_text(std::string_view more) {
    return fmt::format(R"(format = 1
name = "ROOM"
map = """
#########
#.......#
#.......#
#.......#
#.......#
#.......#
#########
"""
spawn = {{ x = 1.5, y = 3.5, angle = 0 }}
exit = {{ x = 7.5, y = 5.5 }}
{}
)",
                       more);
}

std::string map_text(std::string_view map, std::string_view more, std::string_view legend) {
    return fmt::format("format = 1\nname = \"MAP\"\nmap = \"\"\"\n{}\n\"\"\"\n{}\n[legend]\nS = \"spawn\"\nE = "
                       "\"exit\"\nK = \"key\"\n{}\n",
                       map, more, legend);
}

Level level_from(std::string_view text) {
    LevelFile file = read_level_file(text);
    file.diagnostics.throw_if_refused("level");
    return file.level.value();
}

Game game_in(const std::vector<Level>& levels, const GameOptions& options) {
    Campaign campaign{"test", "TEST", {{"test"}}, {}};
    for (const Level& level : levels) {
        campaign.levels.push_back(
            {fmt::format("test-{}", campaign.levels.size() + 1), std::make_shared<const Level>(level)});
    }
    const CampaignRef home = std::make_shared<const Campaign>(std::move(campaign));
    return {std::make_shared<const Library>(Library{home, {home}, {}}), options};
}

Game game_in_room(std::string_view more) {
    return game_in({level_from(room_text(more))});
}

Game game_with_settings(const Assignments& settings, GameOptions options) {
    Catalog catalog;
    return Launch(catalog, settings).start(std::move(options));
}

Events play(Game& game, const std::string& script, const std::function<void()>& after_tick) {
    Events events;
    const auto one_tick = [&](Input input) {
        events.add(tick(game, input));
        if (game.world.won) settle_par(game);
        if (after_tick) after_tick();
    };
    std::stringbuf text(script, std::ios::in);
    ScriptReader reader(text, "script");
    while (const auto step = reader.next()) {
        if (const auto* hold = std::get_if<Hold>(&*step)) play_hold(*hold, one_tick);
        if (const auto* choice = std::get_if<Choose>(&*step)) one_tick(input_for(*choice, game));
    }
    return events;
}

Tape random_tape(Random& random, int holds, Button last) {
    Tape tape(holds);
    for (Hold& hold : tape) {
        for (int button = 0; button <= static_cast<int>(last); ++button) {
            if (random.percent(button == 0 ? 70 : 15)) hold.buttons.add(static_cast<Button>(button));
        }
        hold.ticks = random.between(1, 30);
    }
    return tape;
}

void throw_a_life_away(Game& game) {
    for (const int caught = game.world.caught; game.world.caught == caught;) {
        if (game.world.ticks > 60'000) throw std::runtime_error("nothing catches the player");
        Tape way;
        for (const Creature& creature : game.world.level().creatures) {
            if (way.empty()) way = find_walk(game.world, creature.at, 3000).tape;
        }
        if (way.empty()) way = solve(game.world).tape;
        way.resize(std::min<std::size_t>(way.size(), 60));
        play(game, script_text(way) + "wait 900\n");
    }
}

void win_level(Game& game) {
    play(game, script_text(solve(game.world).tape));
    while (game.curtain.is_moving()) tick(game, {});
}

std::unique_ptr<Frame> frame_of(const Game& game) {
    auto frame = std::make_unique<Frame>();
    draw(game, *frame);
    return frame;
}

Pixels pixels_of(const Game& game) {
    return flatten(*frame_of(game));
}

bool shows_text(const Game& game, std::string_view text) {
    return std::ranges::any_of(screen_text(game),
                               [&](const TextRun& run) { return run.text.find(text) != std::string::npos; });
}

Walk load_walk(const std::string& name, const Assignments& flags) {
    ScriptSource source(source_path("tests/walks") / (name + ".script"));
    Catalog catalog;
    return {source.start(catalog, source.read().header(), flags), contents(source.path())};
}

} // namespace halflight::testing
