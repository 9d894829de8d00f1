#include "halflight/check/level_check.hpp"

#include "findings.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/render/map.hpp"
#include "halflight/world/level/overrides.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// Plays a part of the solver's script, as text, and marks the tiles on the way.
void replay(World& world, const Tape& tape, Grid<char>& drawing) {
    for (const Hold hold : read_tape(script_text(tape))) {
        play_hold(hold, [&](Input input) {
            step(world, input);
            drawing[tile_at(world.player.at)] = '.';
        });
    }
}

/// With the marks of the game's own map, and also what that keeps from the player. Like it, a tile is two columns wide.
void finish_drawing(const World& world, const Grid<char>& way, CheckReport& report) {
    const Level& level = world.level();
    Grid<std::string> tiles(way.width(), way.height());
    way.each_place([&](Tile tile) { tiles[tile] = level.is_wall(tile) ? "##" : std::string{way[tile], ' '}; });
    const auto mark = [&](Vec2 at, char32_t glyph, bool fills = false) {
        if (tiles.contains(tile_at(at))) tiles[tile_at(at)] = utf8_of(glyph) + (fills ? utf8_of(glyph) : " ");
    };
    std::vector<MapMark> marks = all_marks(world);
    marks.push_back({level.exit, MarkKind::exit});
    for (const MapMark& each : marks) mark(each.at, mark_glyph(each, true), each.fills_tile());
    for (const Secret& secret : level.secrets) mark(centre(secret.tile), '~', true);
    for (const Creature& creature : level.creatures) {
        if (creature.kind != CreatureKind::snuffer) {
            mark(creature.at, name_of(creature.kind, kCreatureKindNames).front());
        }
    }
    mark(level.spawn.at, '@');
    tiles.each_place([&](Tile tile) { report.drawing += tiles[tile] + (tile.x + 1 == tiles.width() ? "\n" : ""); });
    for (const std::string& line : legend_of(marks, true, 80, INT16_MAX)) report.legend += line + '\n';
    report.legend += fmt::format(". the solver's way{}{}\n", level.secrets.empty() ? "" : "  ~~ secret wall",
                                 level.creatures.empty() ? "" : "  h hunter  m moth  s statue");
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

    Grid<char> drawing(level.walls.width(), level.walls.height(), ' ');
    World replayed = world;
    const Solution solution = solve(
        world, [&](const Tape& part) { replay(replayed, part, drawing); }, options.effort);
    const bool is_solved = solution.verdict == Verdict::won && replayed.won;
    World proven = world;
    Grid<char> proofs_way(level.walls.width(), level.walls.height(), ' ');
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
    finish_drawing(world, drawing, report);
    return report;
}

} // namespace halflight
