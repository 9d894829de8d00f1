#include "halflight/app/script/proof.hpp"

#include "halflight/app/script/script_player.hpp"

#include <sstream>

namespace halflight {
namespace {

Game game_of_one_level(const Level& level, Danger danger) {
    const auto home = std::make_shared<const Campaign>(
        Campaign{"proof", "YOUR LEVEL", {{"proof"}}, {{"proof", std::make_shared<const Level>(level)}}});
    return {std::make_shared<const Library>(Library{home, {home}}),
            {.start_level = 0, .overrides = {.danger = danger}}};
}

} // namespace

Tape play_proof(const LevelFile& file, const CheckOptions& options) {
    if (!file.read_named) throw UserError("a level that is in no folder cannot name a file");
    const Level& level = file.level.value();
    const auto open = [&](const Path& name) {
        const std::string text = file.read_named(name.string(), kMaxScriptBytes);
        return IncludedFile{std::make_unique<std::stringbuf>(text, std::ios::in), name.string(),
                            name.lexically_normal().string()};
    };
    const IncludedFile script = open(level.proof);
    const auto include = [&](const std::string& name) { return open(Path(level.proof).parent_path() / name); };
    ScriptReader reader(*script.text, script.name, {.open = include, .identity = script.identity});

    Game game = game_of_one_level(level, options.danger);
    ScriptPlayer player(reader, game, {});
    Tape tape;
    while (!game.world.won && !options.effort.is_stopped()) {
        const std::optional<Input> input = player.next();
        if (!input) break;
        const Ticks before = game.world.ticks;
        if (tick(game, *input).has(Event::level_started)) tape.clear();
        if (game.world.ticks > before) append(tape, as_in_level(*input));
    }
    if (!player.failures().empty()) throw UserError(player.failures().front());
    return tape;
}

} // namespace halflight
