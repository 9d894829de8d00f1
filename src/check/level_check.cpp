#include "halflight/check/level_check.hpp"

#include "halflight/base/words.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/solver/floor_plan.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

void report_unreachable(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    const Level& level = world.level();
    const std::vector<Pickup>& keys = world.stage->keys;
    const FloorPlan plan(world.stage);
    const Reach reach = find_reach(world, plan);
    const Reach unlocked = find_reach(world, plan, {KeyColor::red, KeyColor::blue, KeyColor::green, KeyColor::yellow});
    std::array<std::optional<Reach>, kKeyColorNames.size()> with_own_door_open;
    const auto is_behind_own_door = [&](int key) {
        std::optional<Reach>& found = with_own_door_open[static_cast<int>(keys[key].color)];
        if (!found) found = find_reach(world, plan, {keys[key].color});
        return found->keys[key];
    };
    constexpr std::string_view kBehindDoor = ": it is behind a door that cannot be opened";
    for (int i = 0; i < count(keys); ++i) {
        if (reach.keys[i] || level.is_wall(tile_at(keys[i].at))) continue;
        const std::string color =
            keys[i].color == KeyColor::plain ? "" : fmt::format("{} ", name_of(keys[i].color, kKeyColorNames));
        const std::string_view why = !unlocked.keys[i]       ? ""
                                     : is_behind_own_door(i) ? ": it is locked behind its own door"
                                                             : kBehindDoor;
        diagnostics.add(Severity::fault, keys[i].holder ? places.of(Props{}, *keys[i].holder) : places.of(Keys{}, i),
                        fmt::format("the {}key at {},{} is unreachable{}", color, keys[i].at.x, keys[i].at.y, why));
    }
    if (!reach.exit && !level.is_wall(tile_at(level.exit))) {
        diagnostics.add(Severity::fault, places.exit,
                        fmt::format("the exit at {},{} is unreachable{}", level.exit.x, level.exit.y,
                                    unlocked.exit ? kBehindDoor : ""));
    }
}

void report_keyless_doors(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    KeyRing colors;
    for (const Pickup& key : world.stage->keys) colors.add(key.color);
    for (int i = 0; i < count(world.level().doors); ++i) {
        const KeyColor color = world.level().doors[i].color;
        if (colors.has(color)) continue;
        diagnostics.add(Severity::warning, places.of(Doors{}, i),
                        fmt::format("this door never opens: the level has no {} key", name_of(color, kKeyColorNames)));
    }
}

/// Plays a part of the solver's script, as text, and marks the tiles on the way.
void replay(World& world, const Tape& tape, Grid<char>& drawing) {
    for (const Hold hold : read_tape(script_text(tape))) {
        play_hold(hold, [&](Input input) {
            step(world, input);
            drawing[tile_at(world.player.at)] = '*';
        });
    }
}

std::string finish_drawing(const World& world, Grid<char> drawing) {
    const Level& level = world.level();
    const auto mark = [&](Vec2 at, char symbol) {
        if (drawing.contains(tile_at(at))) drawing[tile_at(at)] = symbol;
    };
    drawing.each_place([&](Tile tile) { drawing[tile] = level.is_wall(tile) ? '#' : drawing[tile]; });
    for (const Decal& decal : level.decals) mark(centre(decal.tile), level.is_wall(decal.tile) ? '%' : '?');
    for (const Lamp& lamp : level.lamps) mark(lamp.at, '!');
    for (const Prop& prop : level.props) mark(prop.at, prop.health > 0 ? 'x' : 'o');
    for (const Door& door : level.doors) mark(centre(door.tile), " RBGY"[static_cast<int>(door.color)]);
    for (const Pickup& key : world.stage->keys) mark(key.at, "krbgy"[static_cast<int>(key.color)]);
    mark(level.exit, 'E');
    mark(level.spawn.at, '@');
    std::string text;
    drawing.each_place([&](Tile tile) { text += {drawing[tile], tile.x + 1 == drawing.width() ? '\n' : ' '}; });
    return text;
}

} // namespace

CheckReport check_level(std::string file, LevelFile parsed) {
    CheckReport report{.file = std::move(file), .diagnostics = std::move(parsed.diagnostics)};
    if (parsed.campaign) report.name = parsed.campaign->name;
    if (!parsed.level) return report;
    const World world(std::move(*parsed.level));
    const Level& level = world.level();
    report.name = level.name;
    report_keyless_doors(world, parsed.places, report.diagnostics);

    Grid<char> drawing(level.walls.width(), level.walls.height(), '.');
    World replayed = world;
    const Solution solution = solve(world, [&](const Tape& part) { replay(replayed, part, drawing); });
    if (solution.verdict == Verdict::unwinnable) {
        report.verdict = Verdict::unwinnable;
        report_unreachable(world, parsed.places, report.diagnostics);
    } else if (solution.verdict == Verdict::won && replayed.won) {
        report.verdict = Verdict::won;
        report.solver_ticks = solution.ticks;
        report.par = level.par > 0 ? level.par : par_for(solution);
    } else {
        report.verdict = Verdict::gave_up;
        report.diagnostics.add(
            Severity::warning, parsed.places.spawn,
            "not proven either way: there seems to be a way, but the solver gave up (is a gap very tight?)");
    }
    report.drawing = finish_drawing(world, std::move(drawing));
    return report;
}

} // namespace halflight
