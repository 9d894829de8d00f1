#include "halflight/check/level_check.hpp"

#include "findings.hpp"
#include "halflight/formats/script/script.hpp"

namespace halflight {
namespace {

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
    for (const Pit& pit : level.pits) mark(centre(pit.tile), ':');
    for (const Sign& sign : level.signs) mark(centre(sign.tile), '"');
    for (const Switch& lever : level.switches) mark(centre(lever.tile), '/');
    for (const Plate& plate : level.plates) mark(centre(plate.tile), '_');
    for (const Gate& gate : level.gates) mark(centre(gate.tile), '=');
    for (const Secret& secret : level.secrets) mark(centre(secret.tile), '~');
    for (const Treasure& treasure : level.treasures) mark(treasure.at, '$');
    for (const Creature& creature : level.creatures) mark(creature.at, "HMS"[static_cast<int>(creature.kind)]);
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
    const FloorPlan plan(world.stage);
    report_doubts(world, plan, parsed.places, report.diagnostics);

    Grid<char> drawing(level.walls.width(), level.walls.height(), '.');
    World replayed = world;
    const Solution solution = solve(world, [&](const Tape& part) { replay(replayed, part, drawing); });
    if (solution.verdict == Verdict::unwinnable) {
        report.verdict = Verdict::unwinnable;
        report_unreachable(world, plan, parsed.places, report.diagnostics);
    } else if (solution.verdict == Verdict::won && replayed.won) {
        report.verdict = Verdict::won;
        report.solver_ticks = solution.ticks;
        report.solver_throws = solution.throws;
        report.solver_caught = solution.caught;
        report.par = level.par > 0 ? level.par : par_for(solution);
    } else {
        report.verdict = Verdict::gave_up;
        report.diagnostics.add(
            Severity::warning, parsed.places.spawn,
            std::string("not proven either way: there seems to be a way, but the solver gave up ") +
                (level.gates.empty() && level.creatures.empty()
                     ? "(is a gap very tight?)"
                     : "(is a timer too short, a throw blocked, or a creature impossible to pass?)"));
    }
    report.drawing = finish_drawing(world, std::move(drawing));
    return report;
}

} // namespace halflight
