#include "halflight/app/script/script_player.hpp"

#include "halflight/app/script/expectations.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/app/storage/script_profile.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/migrations.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/par.hpp"
#include "halflight/solver/walk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace halflight {
namespace {

constexpr std::size_t kMostFailures = 20;

/// Whether the level's fields are only what they will be when it starts.
bool is_level_waiting(const Game& game) {
    if (!game.has_level) return game.screen() != Screen::victory;
    const bool is_over_intro = game.screen() == Screen::menu && game.world.ticks == 0 && !game.level->intro.empty();
    return game.screen() == Screen::intro || is_over_intro;
}

std::string not_in_level(std::string_view what, const Game& game) {
    const std::string_view way_in = game.has_level && is_level_waiting(game) ? "; `choose resume` gets past it"
                                    : is_level_waiting(game)
                                        ? "; `set level` starts one, and `choose resume` gets past its intro"
                                        : "";
    return fmt::format("{} needs a level in play, but the screen is {} (tick {}){}", what,
                       name_of(game.screen(), kScreenNames), game.tick, way_in);
}

/// Whether the step looks at the HUD's line or a page, which show the par.
bool sees_par(const Step& step) {
    const auto* hold = std::get_if<HoldUntil>(&step);
    return std::holds_alternative<ExpectText>(step) || std::holds_alternative<TerminalShot>(step) ||
           std::holds_alternative<ExpectShot>(step) ||
           (hold != nullptr && std::holds_alternative<ExpectText>(hold->test));
}

void start_practice(Game& game, const PracticeStart& start) {
    WorldState state = static_cast<const WorldState&>(game.world);
    state.player = {start.place, start.angle.value_or(state.player.angle)};
    KeyRing found;
    for (int key = 0; key < count(state.collected); ++key) {
        const KeyColor color = game.world.stage->keys[key].color;
        found.add(color);
        if (start.has_all_keys || start.keys.has(color)) state.collected[key] = true;
    }
    for (int color = 0; color < count(kKeyColorNames); ++color) {
        if (start.keys.has(static_cast<KeyColor>(color)) && !found.has(static_cast<KeyColor>(color))) {
            throw UserError(fmt::format("this level has no {} key", kKeyColorNames[color]));
        }
    }
    if (!restore(game.world, state)) {
        throw UserError(fmt::format("the player cannot stand at {} {}", start.place.x, start.place.y));
    }
    game.world.exit_open = game.world.keys_left == 0;
    game.is_practice = game.has_moved = true;
    game.playthrough.tape.reset();
}

} // namespace

ScriptPlayer::ScriptPlayer(ScriptReader& reader, Game& game, Path folder, Observer observer)
    : reader_(reader), game_(game), folder_(std::move(folder)), observer_(std::move(observer)), first_tick_(game.tick) {
}

std::optional<Input> ScriptPlayer::next() {
    while (!has_ended_) {
        if (step_) {
            if (const auto input = next_of_step()) {
                ++step_ticks_;
                last_ = *input;
                return reader_.header().format == 1 ? migrate_input(game_, last_) : last_;
            }
            if (has_ended_) break;
        }
        step_ = reader_.next();
        step_ticks_ = 0;
        walk_.reset();
        has_ended_ = !step_;
    }
    return std::nullopt;
}

std::optional<Input> ScriptPlayer::next_of_step() try {
    if (expected_screen != game_.screen()) expected_screen.reset();
    if (observer_ && sees_par(step_.value())) settle_par(game_);
    if (const auto* test = std::get_if<ExpectField>(&step_.value()); test != nullptr && observer_) {
        check_level_is_seen(*test);
    }
    const auto input = std::visit(
        [this](const auto& step) -> std::optional<Input> {
            if constexpr (requires { this->play(step); }) {
                return this->play(step);
            } else {
                if (const std::string failure = observer_ ? observer_(*step_, game_) : ""; !failure.empty()) {
                    fail(failure);
                }
                return std::nullopt;
            }
        },
        step_.value());
    if (input && game_.tick - first_tick_ >= kMaxScriptTicks) {
        throw UserError(fmt::format("the script is longer than the limit of {} ticks", kMaxScriptTicks));
    }
    return input;
} catch (const UserError& error) {
    throw UserError(reader_.located(error.what()));
}

void ScriptPlayer::check_level_is_seen(const ExpectField& test) {
    if (!is_level_waiting(game_) || expected_screen) return;
    // An intro shows the last three too.
    constexpr std::array<std::string_view, 7> kSeen{"screen",   "tick",  "curtain",     "stars",
                                                    "campaign", "level", "level_number"};
    const std::string_view field = test.subject.name;
    if (field == "screen" && test.comparison == Comparison::equal && passes(test, game_)) {
        expected_screen = game_.screen();
    }
    if (find_word(Words(kSeen).first(game_.has_level ? 7 : 4), field)) return;
    throw UserError(fmt::format("{}; to test it here, put `expect screen == {}` first",
                                not_in_level(fmt::format("a test of {}", field), game_),
                                name_of(game_.screen(), kScreenNames)));
}

bool ScriptPlayer::is_in_level(std::string_view step) {
    if (is_level_waiting(game_)) throw UserError(not_in_level(step, game_));
    if (game_.screen() != Screen::playing) give_up(not_in_level(step, game_));
    return game_.screen() == Screen::playing;
}

void ScriptPlayer::fail(std::string_view message) {
    failures_.push_back(printable(reader_.located(message)));
    has_ended_ = failures_.size() == kMostFailures;
}

std::nullopt_t ScriptPlayer::give_up(std::string_view message) {
    fail(message);
    has_ended_ = true;
    return std::nullopt;
}

std::optional<Input> ScriptPlayer::play(const Hold& hold) const {
    if (step_ticks_ == hold.ticks) return std::nullopt;
    return Input{hold.buttons, step_ticks_ == 0};
}

std::optional<Input> ScriptPlayer::play(const Choose& choice) {
    if (step_ticks_ > 0) return std::nullopt;
    offer_installed(game_, choice.campaign);
    return input_for(choice, game_);
}

std::optional<Input> ScriptPlayer::play(const HoldUntil& hold) {
    const bool has_passed = std::visit([&](const auto& test) { return passes(test, game_); }, hold.test);
    if (!has_passed && step_ticks_ < hold.timeout) return Input{hold.buttons, step_ticks_ == 0};
    // Only now, since the buttons or the curtain may have been leading into the level.
    if (const auto* test = std::get_if<ExpectField>(&hold.test); test != nullptr && observer_) {
        check_level_is_seen(*test);
    }
    if (has_passed) return std::nullopt;
    return give_up(fmt::format("timed out after {} ticks: {}", hold.timeout,
                               std::visit([&](const auto& test) { return failure_of(test, game_); }, hold.test)));
}

std::optional<Input> ScriptPlayer::play(const WalkTo& walk) {
    bool fresh = !walk_;
    if (!walk_) {
        if (game_.curtain.is_moving()) return Input{};
        if (!is_in_level("goto")) return std::nullopt;
        Walkway way = find_walk(game_.world, walk.place, walk.timeout);
        if (!way.why_not.empty()) {
            const Vec2 at = game_.world.player.at;
            return give_up(fmt::format("cannot go to {} {} from {:.2f} {:.2f}: {} (tick {})", walk.place.x,
                                       walk.place.y, at.x, at.y, way.why_not, game_.tick));
        }
        std::ranges::reverse(way.tape);
        walk_ = std::move(way.tape);
    } else if (walk_->back().ticks == 0) {
        walk_->pop_back();
        fresh = true;
    }
    if (walk_->empty()) return std::nullopt;
    --walk_->back().ticks;
    return Input{walk_->back().buttons, fresh};
}

std::optional<Input> ScriptPlayer::play(const Face& face) {
    if (game_.curtain.is_moving()) return Input{};
    if (!is_in_level("face")) return std::nullopt;
    const auto turn = turn_towards(game_.world.player, face.place);
    if (!turn) return std::nullopt;
    if (step_ticks_ == kUntilTimeout) return give_up(fmt::format("timed out after {} ticks of turning", step_ticks_));
    return Input{{*turn}, step_ticks_ == 0 || !last_.held.has(*turn)};
}

std::optional<Input> ScriptPlayer::play(const PracticeStart& start) {
    if (game_.curtain.is_moving()) return Input{};
    if (is_in_level("start")) start_practice(game_, start);
    return std::nullopt;
}

std::optional<Input> ScriptPlayer::play(const ProfileChange& change) {
    replace_profile(game_, change.profile, folder_);
    return std::nullopt;
}

std::optional<Input> ScriptPlayer::play(const DateChange& change) {
    change_date(game_, change.date);
    return std::nullopt;
}

std::optional<Input> ScriptPlayer::play(const LevelMark& mark) const {
    verify(mark, game_);
    return std::nullopt;
}

} // namespace halflight
