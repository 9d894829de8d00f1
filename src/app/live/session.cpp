#include "halflight/app/live/session.hpp"

#include "halflight/app/live/driver.hpp"
#include "halflight/app/live/multiplexer.hpp"
#include "halflight/app/live/pointing.hpp"
#include "halflight/app/live/preference_sync.hpp"
#include "halflight/app/live/tutor.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/input/keymap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <utility>

namespace halflight {
namespace {

constexpr Seconds kTickLength = 1.0 / kTicksPerSecond;
constexpr Seconds kFiguresEvery = 0.5;
constexpr Seconds kLongestRepeatGap = 0.2;
constexpr Seconds kIdleAfter = 19.5;     // So that the last bytes go within 20 seconds of the last key.
constexpr Seconds kLastLook = 1;         // At the end of a script.
constexpr Seconds kStillShowEvery = 0.1; // How often a show in which nobody moves is played on.

std::string figures_text(const LinkFigures& figures) {
    return fmt::format("{:.0f} fps {:.1f} KB/s rtt {}", figures.frames_per_second, figures.bytes_per_second / 1000,
                       figures.round_trip ? fmt::format("{:.0f} ms", *figures.round_trip * 1000) : "?");
}

/// A replay has no use for key releases or the mouse.
DisplayOptions display_for(const SessionOptions& options) {
    DisplayOptions display = options.display;
    if (options.script) display.input = {.releases = false, .mouse = false};
    return display;
}

/// The loop of live play. It sleeps until something is due, and then runs all the ticks that have passed, each with
/// the keys of its own moment. So the game keeps time at any frame rate, and costs nothing while nothing happens.
class Session {
public:
    Session(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks, Tty& tty,
            const Clock& clock, const LinkProbe& probe)
        : game_(game), options_(options), hooks_(hooks), tty_(tty), clock_(clock), probe_(probe),
          display_(display_for(options)),
          preferences_(game.preferences, display_, options.preferences, options.flags, !options.script),
          tutor_(preferences_.store(), options.teaches && !options.script), driver_{.steering =
                                                                                        Steering(options.assists)} {}

    Ending run() {
        try {
            take_screen();
            while (!ending_) turn();
        } catch (...) {
            flush();
            throw;
        }
        flush();
        ending_->was_held_back = display_.quality().is_held_back();
        return *ending_;
    }

private:
    /// Why the game stands still. A lost link shows the help, which no key closes until the player has seen it.
    enum class Pause { none, help, link_unseen, link_seen, script_over, map, small_window };

    Pause pause() const {
        if (pause_ != Pause::none) return pause_;
        if (!lay_out(display_.size())) return Pause::small_window;
        // The large map hides the creatures, so they wait while it is up.
        return overlay_.large_map && is_hunted() && frame_->map && show_ == nullptr ? Pause::map : Pause::none;
    }
    void set_pause(Pause reason) {
        pause_ = reason;
        stale_ = true;
        driver_.release_all();
    }
    bool is_paused() const { return pause() != Pause::none; }
    bool shows_help() const { return pause_ != Pause::none && pause_ != Pause::script_over; }
    bool takes_moves() const { return !is_paused() && !options_.script && show_ == nullptr; }
    bool is_idle() const { return now_ >= last_key_ + kIdleAfter; }
    const Game& seen() const { return show_ == nullptr ? game_ : show_->game(); }
    KeyLayout key_layout() const { return static_cast<KeyLayout>(game_.preferences.keys); }
    bool shows_clock() const { return game_.screen() == Screen::playing && !overlay_.clock_rests; }
    bool is_active() const { return !is_paused() && (options_.script || driver_.is_active(now_) || is_busy(game_)); }

    /// Tells the hooks, and paints if a frame is due. Returns when there is next something to do.
    Seconds attend() {
        if (preferences_.update(game_.screen() == Screen::playing, now_)) stale_ = true;
        on_wake();
        if (const auto reason = frame_reason();
            !ending_ && reason && !tty_.is_backed_up() && display_.ready_at(*reason, now_) <= now_) {
            paint(*reason);
        }
        return next_wake();
    }

    /// In motion most wakes are for a repeated key or a reply, and the next frame is soon enough for all else.
    std::optional<Seconds> frame_soon() const {
        constexpr Seconds kSoon = 0.06;
        if (!(driver_.is_active(now_) || show_moves()) || is_paused() || tty_.is_backed_up()) return std::nullopt;
        const Seconds ready = std::max(stale_ ? 0 : next_tick_, display_.ready_at(FrameReason::moving, now_));
        return ready > now_ && ready < attended_at_ + kSoon ? std::optional(ready) : std::nullopt;
    }

    void turn() {
        // No release will come of whatever is still down.
        if (is_idle()) driver_.release_all();
        display_.set_idle(is_idle());
        watch_link();
        std::optional<Seconds> until = now_ < deaf_until_ ? std::nullopt : frame_soon();
        if (!until) {
            attended_at_ = now_;
            until = attend();
        }
        if (ending_) return;
        const Wake wake = tty_.wait(*until - clock_(), now_ >= deaf_until_);
        now_ = clock_();
        if (wake.continued && !wake.fatal_signal && !wake.hung_up) resume_after_stop();
        run_ticks();
        if (wake.resized) fit_window();
        if (!wake.input.empty()) receive(wake.input);
        take_events(display_.overdue_keys(now_));
        if (wake.suspend) suspend();
        if (now_ >= script_ended_at_ + kLastLook) ending_ = Ending{};
        if (now_ >= last_key_ + options_.idle_limit) ending_ = Ending{Ending::Reason::idle};
        if (wake.fatal_signal) ending_ = Ending{Ending::Reason::signal, *wake.fatal_signal};
        if (wake.hung_up) ending_ = Ending{Ending::Reason::hang_up};
    }

    /// Any write may change what leaving takes, and a crash can come at any moment.
    void send(std::string_view bytes) {
        tty_.set_reset_sequence(display_.leave(now_));
        tty_.write(bytes);
    }

    void take_screen() {
        last_key_ = now_ = clock_();
        next_tick_ = now_ + kTickLength;
        driver_.release_all();
        fit_window();
        send(display_.enter(now_));
    }

    void resume_after_stop() {
        // In the background, taking the terminal stops the process again, and it may then be ended without warning.
        flush();
        send(display_.leave(now_).bytes);
        tty_.make_raw();
        take_screen();
    }

    void fit_window() {
        const WindowSize size = tty_.size();
        display_.resize({std::min(size.columns, options_.largest_window.columns),
                         std::min(size.rows, options_.largest_window.rows)},
                        size, tty_.pixel_size());
    }

    void flush() {
        preferences_.update(false, now_);
        tutor_.remember();
        send({});
        for (SessionHook* hook : hooks_) hook->flush(game_);
    }

    void suspend() {
        if (!options_.may_suspend || ending_) return;
        flush();
        tty_.suspend();
        take_screen();
    }

    /// Pauses the game of a player whose link has gone.
    void watch_link() {
        display_.observe(probe_(false, now_), now_);
        if (const std::string query = display_.check_link(now_); !query.empty()) send(query);
        note_pause_seen();
        if (!display_.is_lost(now_) || shows_help() || options_.script || game_.screen() != Screen::playing) return;
        set_pause(Pause::link_unseen);
    }

    void note_pause_seen() {
        if (pause_ == Pause::link_unseen && !stale_ && display_.is_caught_up()) pause_ = Pause::link_seen;
    }

    bool is_hunted() const {
        return game_.screen() == Screen::playing && !game_.world.creature_at.empty() && !options_.script;
    }

    /// Whether creatures would move unseen: frames are held up, or are about to stop for an idle player.
    bool is_unwatched(Seconds moment) const {
        constexpr Seconds kLongestUnpainted = 1.5;
        constexpr Seconds kLastFrames = 0.5;
        const bool is_away = moment + kLastFrames >= last_key_ + options_.animate_for && !driver_.is_active(moment);
        return is_hunted() && (is_away || moment > watched_at_ + kLongestUnpainted);
    }

    void tick_show() {
        const Show::Change change = show_->tick();
        stale_ = stale_ || change != Show::Change::none;
        if (change == Show::Change::moved) shown_moved_at_ = now_;
    }

    /// Hooks may have begun or dropped one.
    void find_show() {
        Show* found = nullptr;
        for (SessionHook* hook : hooks_) {
            if (hook->show() != nullptr) found = hook->show();
            if (hook->ends_session()) ending_ = Ending{};
        }
        if (std::exchange(show_, found) == found) return;
        stale_ = true;
        shown_moved_at_ = found == nullptr ? -kForever : now_;
        driver_.release_all();
    }

    void run_ticks() {
        for (; next_tick_ <= now_ && !is_paused(); next_tick_ += kTickLength) {
            if (show_ != nullptr) {
                tick_show();
                continue;
            }
            if (is_unwatched(next_tick_)) {
                set_pause(Pause::help);
                break;
            }
            std::optional<Input> input =
                options_.script ? options_.script(game_) : driver_.next_tick(game_, next_tick_);
            if (!input) {
                pause_ = Pause::script_over;
                script_ended_at_ = now_;
                break;
            }
            stale_ = stale_ || input->held.any() || input->wheel != 0;
            for (SessionHook* hook : hooks_) input = hook->filter(game_, *input);
            const bool was_changing = is_busy(game_) || game_.tick + 1 == game_.notice.until;
            const Events events = tick(game_, *input);
            is_clock_stale_ = is_clock_stale_ || (shows_clock() && game_.world.ticks % kTicksPerSecond == 0);
            stale_ = stale_ || was_changing || events.any();
            script_moves_ = options_.script && input->held.any();
            owes_tick_ = false;
            if (shows_lesson_) tutor_.on_line_shown();
            if (events.has(Event::level_won)) tutor_.on_level_won();
            for (SessionHook* hook : hooks_) hook->after_tick(game_, *input, events);
        }
        if (is_paused()) next_tick_ = now_ + kTickLength;
        if (is_paused() || !is_hunted()) watched_at_ = now_;
    }

    void receive(std::string_view bytes) {
        // Tiny reads cost a wake each, so they count as more than they are.
        constexpr std::size_t kLeastCharged = 32;
        deaf_until_ = std::max(deaf_until_, now_ - 1) +
                      static_cast<double>(std::max(bytes.size(), kLeastCharged)) / options_.input_rate;
        std::string answer;
        const std::vector<TerminalEvent> events = display_.receive(bytes, now_, answer);
        // The next frame will bring what leaving takes up to date.
        if (!answer.empty() || !frame_soon()) send(answer);
        take_events(events);
    }

    void take_events(const std::vector<TerminalEvent>& events) {
        if (!std::ranges::all_of(events,
                                 [](const TerminalEvent& event) { return std::holds_alternative<Report>(event); })) {
            display_.observe(probe_(true, now_), now_);
            note_pause_seen();
        }
        for (const TerminalEvent& event : events) {
            if (const auto* key = std::get_if<KeyEvent>(&event)) {
                on_key(*key);
            } else if (const auto* mouse = std::get_if<MouseEvent>(&event)) {
                if (display_.has_mouse()) on_mouse(*mouse);
            } else {
                driver_.release_all();
            }
        }
    }

    void on_mouse(const MouseEvent& event) {
        last_key_ = now_;
        owes_tick_ = true;
        const bool is_click = event.kind == MouseEvent::Kind::left_press || event.kind == MouseEvent::Kind::right_press;
        if (event.kind == MouseEvent::Kind::left_release) return driver_.controls.on_pointer(std::nullopt, now_);
        if (shows_help() && is_click) return on_command(TerminalCommand::help, pause_ != Pause::link_unseen);
        if (show_ != nullptr && event.kind == MouseEvent::Kind::right_press) show_->end();
        const auto layout = display_.layout(frame_->map.has_value());
        if (!takes_moves() || !layout) return;
        if (game_.screen() == Screen::playing) {
            if (point_in_level(event, layout->picture.area, driver_.controls, now_)) tutor_.on_mouse_walk();
        } else if (frame_->page && painted_view_ == game_.view.index() && !game_.curtain.is_moving()) {
            point_at_page(event, *frame_->page, display_.size(), driver_);
            stale_ = true;
        }
    }

    void on_key(KeyEvent event) {
        // Neither keys that were typed into a dead link nor one that is still held end the pause that it caused.
        const bool repeats = std::exchange(last_event_, event) == event && now_ < last_key_ + kLongestRepeatGap;
        const bool may_resume = pause_ != Pause::link_unseen && !(pause_ == Pause::link_seen && repeats);
        last_key_ = now_;
        owes_tick_ = true;
        const bool is_press = event.action == KeyAction::typed || event.action == KeyAction::pressed;
        const bool is_in_level = game_.screen() == Screen::playing;
        const Action& action =
            keymap_.action_of(event, key_layout(), !is_in_level && game_.screen() != Screen::menu, now_);
        const auto command = is_press ? command_for(action, event.key) : std::nullopt;
        if (takes_moves()) {
            // Every key goes there, since any key at all stops the one before it from repeating.
            driver_.controls.on_key(command ? Action{} : action,
                                    {event.place != 0 ? event.place : event.key, event.action}, is_in_level, now_);
            if (is_press && is_in_level) tutor_.on_action(action);
        }
        const auto* button = std::get_if<Button>(&action.does);
        if (show_ != nullptr && is_press && !command && button != nullptr && *button == Button::menu) show_->end();
        if (command) on_command(*command, may_resume);
    }

    /// What a key asks of the terminal rather than of the game. Most keys close the help, and Esc the large map.
    std::optional<TerminalCommand> command_for(const Action& action, int code) const {
        const auto* own = std::get_if<TerminalCommand>(&action.does);
        const auto command = own == nullptr ? std::nullopt : std::optional(*own);
        if (shows_help() && command != TerminalCommand::quit && command != TerminalCommand::suspend &&
            command != TerminalCommand::redraw) {
            return TerminalCommand::help;
        }
        if (!command && pause() == Pause::map) return TerminalCommand::map;
        if (code == key::escape && overlay_.large_map && frame_->map && !frame_->page) return TerminalCommand::map;
        return command;
    }

    void on_command(TerminalCommand command, bool may_resume) {
        switch (command) {
        case TerminalCommand::quit: ending_ = Ending{}; break;
        case TerminalCommand::suspend: suspend(); break;
        case TerminalCommand::redraw: display_.redraw(); break;
        case TerminalCommand::help:
            if (may_resume && pause_ != Pause::script_over) set_pause(shows_help() ? Pause::none : Pause::help);
            break;
        case TerminalCommand::map:
            overlay_.large_map = !overlay_.large_map;
            if (pause() == Pause::map) driver_.release_all();
            break;
        case TerminalCommand::picture: preferences_.next_picture(now_); break;
        case TerminalCommand::figures:
            figures_.clear();
            figures_due_ = figures_due_ == kForever ? now_ : kForever;
            break;
        }
        stale_ = true;
    }

    void on_wake() {
        if (now_ >= figures_due_) {
            figures_ = figures_text(display_.figures(now_));
            figures_due_ = now_ + kFiguresEvery;
        }
        const bool rests = is_idle() && !is_active() && !is_paused();
        if (rests != std::exchange(overlay_.clock_rests, rests) && game_.screen() == Screen::playing) stale_ = true;
        if (std::exchange(overlay_.idle_note, idle_note()) != idle_note()) stale_ = true;
        if (std::exchange(overlay_.walks_on, driver_.steering.is_cruising()) != driver_.steering.is_cruising()) {
            stale_ = true;
        }
        std::vector<std::string> status;
        if (!figures_.empty()) status.push_back(figures_);
        if (std::string line = preferences_.status(now_); !line.empty() && game_.screen() != Screen::menu) {
            status.push_back(std::move(line));
        }
        if (const std::pair keys(keymap_.letters(key_layout()), display_.has_shifted_arrows());
            keys != std::exchange(keys_in_help_, keys)) {
            overlay_.keys = key_help(keys.first, display_.has_mouse(), keys.second);
            stale_ = true;
        }
        std::string taught = lesson();
        shows_lesson_ = !taught.empty();
        if (shows_lesson_) status.push_back(std::move(taught));
        for (SessionHook* hook : hooks_) {
            if (hook->on_wake(game_, now_)) stale_ = true;
            if (std::string line = hook->status(); !line.empty()) status.push_back(std::move(line));
        }
        find_show();
        stale_ = stale_ || status != overlay_.status;
        overlay_.status = std::move(status);
    }

    std::string_view idle_note() const {
        if (!is_idle()) return {};
        if (display_.promises_releases() || driver_.controls.has_releases()) {
            return display_.has_mouse() ? "Idle: mouse and key releases off until a key"
                                        : "Idle: key releases off until a key";
        }
        return display_.has_mouse() ? "Idle: mouse off until a key" : "";
    }

    std::string lesson() const {
        // Whoever asks for the exact buffer gets nothing written over it.
        const auto layout = display_.layout(true);
        const bool is_in_view = game_.screen() == Screen::playing && !game_.curtain.is_moving() && !shows_help() &&
                                !overlay_.large_map && layout && !layout->is_exact;
        // A player who gets along without a move is not nagged about it.
        constexpr Ticks kLessonTicks = 45 * kTicksPerSecond;
        const bool is_new = game_.world.ticks < kLessonTicks || game_.world.player == game_.world.level().spawn;
        // A creature's rule and the cause of a catch matter more, and are shown only briefly.
        if (!is_in_view || !is_new || game_.shows_rule() || is_stunned(game_.world)) return {};
        return tutor_.line(keymap_.letters(key_layout()), driver_.controls.has_releases(), display_.has_mouse());
    }

    bool show_moves() const { return now_ < shown_moved_at_ + kStillShowEvery; }

    std::optional<FrameReason> frame_reason() const {
        const bool is_in_view = seen().screen() == Screen::playing && !is_paused();
        const bool moving = is_in_view && (script_moves_ || driver_.is_active(now_) || show_moves());
        if (stale_) return moving ? FrameReason::moving : FrameReason::settled;
        if (moving && display_.quality().is_rough()) return std::nullopt;
        const std::optional<FrameReason> clock = is_clock_stale_ ? std::optional(FrameReason::clock) : std::nullopt;
        if (const auto owed = std::max(clock, display_.quality().owed())) return owed;
        const bool animates = is_in_view ? seen().world.stage->is_animated || ghost_pose(seen())
                                         : (seen().screen() == Screen::title ||
                                            (seen().screen() == Screen::outro && seen().level->finale)) &&
                                               !is_paused() && !is_idle();
        if (animates && !moving && now_ < std::max(last_key_, shown_moved_at_) + options_.animate_for) {
            return FrameReason::ambient;
        }
        return std::nullopt;
    }

    void paint(FrameReason reason) {
        draw(seen(), *frame_, display_.rows_shown(), display_.has_color());
        painted_view_ = game_.view.index();
        overlay_.help = shows_help();
        if (frame_->page) {
            frame_->page->quit_keys = overlay_.keys.quit;
            for (const SessionHook* hook : hooks_) hook->add_to(*frame_->page, seen());
        }
        send(display_.paint(*frame_, overlay_, reason, now_));
        stale_ = is_clock_stale_ = false;
        watched_at_ = now_;
    }

    Seconds next_wake() const {
        Seconds wake = std::min({figures_due_, preferences_.wake_at(now_), display_.check_at(now_),
                                 last_key_ + options_.idle_limit, script_ended_at_ + kLastLook});
        if (!is_idle()) wake = std::min(wake, last_key_ + kIdleAfter);
        if (now_ < deaf_until_) wake = std::min(wake, deaf_until_);
        for (const SessionHook* hook : hooks_) wake = std::min(wake, hook->wake_at());
        if (is_paused()) return std::min(wake, next_frame());
        if (shows_clock()) {
            const Ticks to_next_second = kTicksPerSecond - 1 - game_.world.ticks % kTicksPerSecond;
            wake = std::min(wake, next_tick_ + static_cast<double>(to_next_second) * kTickLength);
        }
        if (game_.shows_notice()) {
            wake = std::min(wake, next_tick_ + static_cast<double>(game_.notice.until - game_.tick - 1) * kTickLength);
        }
        // A link that takes no frames must not keep a moving game from being saved, so it still wakes now and then.
        const Seconds may_paint =
            std::min(now_ + 1, tty_.is_backed_up() ? kForever : display_.ready_at(FrameReason::moving, now_));
        if (show_ != nullptr) {
            wake = std::min(wake, std::max(show_moves() ? next_tick_ : now_ + kStillShowEvery, may_paint));
        } else if (is_active() || owes_tick_) {
            wake = std::min(wake, std::max(next_tick_, may_paint));
        }
        return std::min(wake, next_frame());
    }

    Seconds next_frame() const {
        const auto reason = frame_reason();
        return reason && !tty_.is_backed_up() ? display_.ready_at(*reason, now_) : kForever;
    }

    Game& game_;
    const SessionOptions& options_;
    const std::vector<SessionHook*>& hooks_;
    Tty& tty_;
    const Clock& clock_;
    const LinkProbe& probe_;
    Display display_;
    PreferenceSync preferences_;
    Tutor tutor_;
    Driver driver_;
    Keymap keymap_;
    std::pair<MoveLetters, bool> keys_in_help_; ///< The letters, and whether Shift with an arrow.
    std::size_t painted_view_ = 0;              ///< A click is meant for what is on the screen.
    Show* show_ = nullptr;
    Overlay overlay_;
    std::unique_ptr<Frame> frame_ = std::make_unique<Frame>();

    Seconds now_ = 0;
    Seconds next_tick_ = 0;
    Seconds last_key_ = 0;
    Seconds watched_at_ = 0;
    Seconds attended_at_ = 0;
    Seconds shown_moved_at_ = -kForever;
    Seconds deaf_until_ = -kForever;
    Seconds figures_due_ = kForever;
    Seconds script_ended_at_ = kForever;
    KeyEvent last_event_;
    Pause pause_ = Pause::none; ///< The reasons that last until something ends them; see `pause`.
    std::string figures_;
    bool stale_ = true;
    bool is_clock_stale_ = false;
    bool owes_tick_ = true;
    bool script_moves_ = false;
    bool shows_lesson_ = false;
    std::optional<Ending> ending_;
};

} // namespace

Ending play_session(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks, Tty& tty,
                    const Clock& clock, const LinkProbe& probe) {
    return Session(game, options, hooks, tty, clock, probe).run();
}

Ending play_session(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks) {
    // Opened before there is a display, so that ncurses finds the signals taken and leaves them alone.
    const std::unique_ptr<Tty> tty = Tty::open();
    const auto began = std::chrono::steady_clock::now();
    const Clock clock = [=] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(); };
    Multiplexer multiplexer;
    return play_session(game, options, hooks, *tty, clock,
                        [&](bool key_came, Seconds now) { return multiplexer.outer_link(key_came, now); });
}

std::string link_advice(Ending ending) {
    if (!ending.was_held_back || ending.reason != Ending::Reason::quit || !is_over_ssh()) return {};
    return "The link was too slow for the full picture. `ssh -C` carries three times as much.\n";
}

int exit_status(Ending ending) {
    if (ending.reason == Ending::Reason::signal) std::raise(ending.signal);
    return 0;
}

} // namespace halflight
