#include "halflight/app/script/script_run.hpp"

#include "halflight/app/script/known_names.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/app/storage/script_profile.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <chrono>

namespace halflight {
namespace {

constexpr std::size_t kMostFailures = 20;
constexpr std::size_t kMaxPictureBytes = 16 << 20;

Path difference_path(Path picture) {
    return picture.replace_extension(".diff.png");
}

std::string shown(const FieldValue& value) {
    return std::holds_alternative<std::string>(value) ? in_quotes(to_string(value)) : to_string(value);
}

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
        std::fputs(fmt::format("\r{}: {}% of {} ticks", name_, done * 100 / total_, total_).c_str(), stderr);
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

ScriptRun::ScriptRun(const Path& path, const Assignments& flags, Capabilities capabilities, bool updates_pictures)
    : source_(path), capabilities_(capabilities), updates_pictures_(updates_pictures) {
    ScriptReader reader = source_.read();
    Catalog catalog;
    KnownNames names(game_.emplace(source_.start(catalog, reader.header(), flags)));
    level_files_ = catalog.files();
    while (const auto step = reader.next()) {
        if (const auto* change = std::get_if<ProfileChange>(&*step)) {
            Game later = *game_;
            replace_profile(later, change->profile, source_.folder());
            names.add_saved_campaigns(later);
        }
        if (const auto* test = std::get_if<ExpectField>(&*step)) {
            if (const auto fault = names.fault_in(*test))
                throw UserError(fmt::format("{}: {}", reader.where(), *fault));
        }
        if (const auto* shot = std::get_if<PictureShot>(&*step)) shots_.insert(shot->path);
        if (const auto* shot = std::get_if<TerminalShot>(&*step)) shots_.insert(shot->path);
        if (const auto* test = std::get_if<ExpectFrame>(&*step)) {
            pictures_.insert(test->path);
            if (!shots_.contains(test->path)) stored_pictures_.insert(test->path);
        }
        constexpr std::size_t kMostFiles = 20'000;
        if (shots_.size() + pictures_.size() > kMostFiles) {
            throw UserError(fmt::format("{}: more than the limit of {} files", reader.where(), kMostFiles));
        }
    }
    total_ticks_ = reader.ticks_so_far();
    source_.rest();
}

void ScriptRun::list_inputs(FileGuard& guard) const {
    for (const Path& file : level_files_) guard.add_input(file);
    if (updates_pictures_) return;
    for (const std::string& picture : stored_pictures_) guard.add_input(source_.resolve(picture));
}

void ScriptRun::check_outputs(FileGuard& guard) const {
    for (const std::string& shot : shots_) guard.check_output(source_.resolve(shot), "a shot");
    for (const std::string& picture : pictures_) {
        if (!updates_pictures_) {
            guard.check_output(difference_path(source_.resolve(picture)), "a difference image");
        } else if (stored_pictures_.contains(picture)) {
            guard.check_output(source_.resolve(picture), "--update");
        }
    }
}

std::vector<std::string> ScriptRun::play(RunOutputs& outputs) {
    Game& game = game_.value();
    std::vector<std::string> failures;
    ProgressLine progress(source_.path(), total_ticks_);
    const auto run_step = [&](const auto& step) -> std::string {
        if constexpr (std::is_same_v<decltype(step), const Hold&>) {
            play_hold(step, [&](Input input) {
                outputs.after_tick(game, tick(game, input));
                progress.update(game.tick);
            });
            return {};
        } else if constexpr (std::is_same_v<decltype(step), const Choose&>) {
            offer_installed(game, step.campaign);
            outputs.after_tick(game, tick(game, input_for(step, game)));
            return {};
        } else {
            return perform(step);
        }
    };
    ScriptReader reader = source_.read();
    for (auto step = reader.next(); step && failures.size() < kMostFailures; step = reader.next()) {
        try {
            const std::string failure = std::visit(run_step, *step);
            if (!failure.empty()) failures.push_back(printable(fmt::format("{}: {}", reader.where(), failure)));
        } catch (const UserError& error) {
            throw UserError(fmt::format("{}: {}", reader.where(), error.what()));
        }
    }
    outputs.close(game);
    source_.rest();
    return failures;
}

std::unique_ptr<Frame> ScriptRun::drawn() const {
    auto frame = std::make_unique<Frame>();
    draw(*game_, *frame);
    return frame;
}

std::string ScriptRun::perform(const ExpectField& test) const {
    const FieldValue actual = field_value(test.field, *game_);
    if (test.accepts(actual)) return {};
    const std::string within =
        test.tolerance == ExpectField{}.tolerance ? "" : fmt::format(" within {}", test.tolerance);
    return fmt::format("expected {} {} {}{}, but it is {} (tick {})", field_names()[test.field],
                       name_of(test.comparison, kComparisonNames), shown(test.value), within, shown(actual),
                       game_->tick);
}

std::string ScriptRun::perform(const ExpectText& test) const {
    std::vector<std::string> all;
    bool found = false;
    for (const TextRun& run : screen_text(*game_)) {
        all.push_back(in_quotes(run.text));
        found = found || glyphs(lower_case(run.text)).find(glyphs(lower_case(test.text))) != std::u32string::npos;
    }
    if (found == test.wanted) return {};
    return fmt::format("expected text that {} {}, but it is {} (tick {})", test.wanted ? "contains" : "lacks",
                       in_quotes(test.text), fmt::join(all, ", "), game_->tick);
}

std::string ScriptRun::perform(const ExpectFrame& test) const {
    const Path path = source_.resolve(test.path);
    const Pixels actual = flatten_with_text(*drawn());
    if (updates_pictures_ && stored_pictures_.contains(test.path)) {
        write_file(path, encode_png(actual, 1));
        return {};
    }
    std::error_code error;
    if (!std::filesystem::exists(path, error)) {
        return fmt::format("there is no picture {}; --update stores one", path.string());
    }
    const PictureDifference difference = compare_pictures(decode_png(read_file(path, kMaxPictureBytes)), actual);
    if (difference.pixels == 0) return {};
    constexpr int kDifferenceScale = 4;
    write_file(difference_path(path), encode_png(difference.picture, kDifferenceScale));
    return fmt::format("expected the frame in {}, but {} pixels differ, the first at {},{} (tick {}); see {}",
                       path.string(), difference.pixels, difference.first.x, difference.first.y, game_->tick,
                       difference_path(path).string());
}

std::string ScriptRun::perform(const PictureShot& shot) const {
    write_file(source_.resolve(shot.path), encode_png(flatten_with_text(*drawn()), shot.scale));
    return {};
}

std::string ScriptRun::perform(const TerminalShot& shot) const {
    write_file(source_.resolve(shot.path),
               ansi_text(compose(*drawn(), {}, {shot.columns, shot.rows}, capabilities_), capabilities_.colors));
    return {};
}

std::string ScriptRun::perform(const ProfileChange& change) {
    replace_profile(*game_, change.profile, source_.folder());
    return {};
}

std::string ScriptRun::perform(const LevelMark& mark) const {
    verify(mark, *game_);
    return {};
}

} // namespace halflight
