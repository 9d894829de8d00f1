#include "halflight/app/script/script_run.hpp"

#include "halflight/app/script/script_player.hpp"
#include "halflight/base/text.hpp"
#include "halflight/game/par.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

namespace halflight {
namespace {

/// A line on standard error, only if a person is watching and the run lasts long enough for them to wonder.
class ProgressLine {
public:
    ProgressLine(const Path& script, Ticks total) : name_(printable(script.filename().string())), total_(total) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (shown_) std::fputs("\r\x1b[K", stderr);
    }

    void update(Ticks done) {
        constexpr Ticks kLookEvery = 256;
        if (!watched_ || done % kLookEvery != 0 || Clock::now() < due_) return;
        due_ = Clock::now() + std::chrono::milliseconds(200);
        // Walks and waits for a test are not in the total.
        const std::string figure =
            done <= total_ ? fmt::format("{}% of {}", done * 100 / total_, total_) : std::to_string(done);
        std::fputs(fmt::format("\r{}: {} ticks\x1b[K", name_, figure).c_str(), stderr);
        shown_ = true;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::string name_;
    Ticks total_;
    bool watched_ = isatty(STDERR_FILENO) == 1;
    bool shown_ = false;
    Clock::time_point due_ = Clock::now() + std::chrono::milliseconds(500);
};

} // namespace

ScriptRun::ScriptRun(const Path& path, const Assignments& flags, TestOptions options, FileGuard& guard)
    : source_(path) {
    ScriptReader reader = source_.read_once(&guard);
    Catalog catalog;
    const Game& game = game_.emplace(source_.start(catalog, reader.header(), flags));
    for (const Path& file : catalog.files()) guard.add_input(file);
    KnownNames names(game);
    tests_.emplace(reader, game, names, source_.folder(), options).list_inputs(guard);
    counted_ticks_ = reader.ticks_so_far();
    source_.rest();
}

std::vector<std::string> ScriptRun::play(RunOutputs& outputs) {
    Game& game = game_.value();
    ProgressLine progress(source_.path(), counted_ticks_);
    ScriptReader reader = source_.read();
    ScriptPlayer player(reader, game, source_.folder(), std::ref(tests_.value()));
    while (const auto input = player.next()) {
        const Events events = tick(game, *input);
        if (game.world.won) settle_par(game); // Not before, since most tests never need it.
        outputs.after_tick(game, events);
        progress.update(game.tick);
    }
    outputs.close(game);
    source_.rest();
    return player.failures();
}

} // namespace halflight
