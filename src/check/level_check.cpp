#include "halflight/check/level_check.hpp"

#include "findings.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/world/level/overrides.hpp"

#include <fmt/format.h>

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
    for (const Creature& creature : level.creatures) mark(creature.at, "HMSN"[static_cast<int>(creature.kind)]);
    for (const Prop& prop : level.props) mark(prop.at, prop.health > 0 ? 'x' : 'o');
    for (const Door& door : level.doors) mark(centre(door.tile), " RBGY"[static_cast<int>(door.color)]);
    for (const Pickup& key : world.stage->keys) mark(key.at, "krbgy"[static_cast<int>(key.color)]);
    mark(level.exit, 'E');
    mark(level.spawn.at, '@');
    std::string text;
    drawing.each_place([&](Tile tile) { text += {drawing[tile], tile.x + 1 == drawing.width() ? '\n' : ' '}; });
    return text;
}

/// Only the presses count, so that no script proves anything by a short cut such as `start at`. Returns what is wrong.
std::string try_proof(World& world, const LevelFile& file, const CheckOptions& options, Grid<char>& drawing) {
    try {
        replay(world, options.play_proof(file, options), drawing);
        return world.won ? "" : "its presses do not win the level";
    } catch (const UserError& error) {
        return printable(error.what());
    }
}

} // namespace

CheckReport check_level(std::string file, LevelFile parsed, const CheckOptions& options) {
    CheckReport report{.file = std::move(file), .diagnostics = std::move(parsed.diagnostics)};
    if (parsed.campaign) report.name = parsed.campaign->name;
    if (!parsed.level) return report;
    const World world(with_overrides(*parsed.level, {.danger = options.danger}));
    const Level& level = world.level();
    report.name = level.name;
    const FloorPlan plan(world.stage);
    report_doubts(world, plan, parsed.places, report.diagnostics);

    Grid<char> drawing(level.walls.width(), level.walls.height(), '.');
    World replayed = world;
    const Solution solution = solve(
        world, [&](const Tape& part) { replay(replayed, part, drawing); }, options.effort);
    const bool is_solved = solution.verdict == Verdict::won && replayed.won;
    World proven = world;
    Grid<char> proofs_way(level.walls.width(), level.walls.height(), '.');
    if (!level.proof.empty() && options.play_proof) {
        if (const std::string fault = try_proof(proven, parsed, options, proofs_way); !fault.empty()) {
            report.diagnostics.add(Severity::warning, parsed.places.proof,
                                   fmt::format("the proof {} fails: {}", in_quotes(level.proof), fault));
        }
    }
    if (solution.verdict == Verdict::unwinnable) {
        report.verdict = Verdict::unwinnable;
        report_unreachable(world, plan, parsed.places, report.diagnostics);
    } else if (is_solved) {
        report.verdict = Verdict::won;
        report.solver_ticks = solution.ticks;
        report.solver_throws = solution.throws;
        report.solver_caught = solution.caught;
        report.par = level.par > 0 ? level.par : par_for(solution, level);
    } else if (proven.won) {
        report.verdict = Verdict::won;
        report.proof_ticks = proven.ticks;
        drawing = std::move(proofs_way);
    } else {
        report.verdict = Verdict::gave_up;
        report.diagnostics.add(
            Severity::fault, parsed.places.spawn,
            fmt::format("not proven either way: the solver gave up ({}); if you can win it, record that with --record "
                        "and name the file in the level, as in proof = \"win.script\"",
                        level.gates.empty() && level.creatures.empty()
                            ? "is a gap very tight?"
                            : "is a timer too short, a throw blocked, or a creature impossible to pass?"));
    }
    report.drawing = finish_drawing(world, std::move(drawing));
    return report;
}

} // namespace halflight
