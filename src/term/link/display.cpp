#include "halflight/term/link/display.hpp"

#include "halflight/term/link/input_filter.hpp"
#include "halflight/term/paint/kitty_graphics.hpp"

#include <utility>

namespace halflight {

Display::Display(DisplayOptions options)
    : options_(std::move(options)), trusts_pixels_(options_.capabilities.picture == PictureKind::pixels),
      negotiation_(options_.input), pacer_(options_.most_frames_per_second, options_.type.is_ansi),
      quality_(options_.most_frames_per_second) {
    // There is no asking an old terminal whether it takes UTF-8.
    if (!options_.type.is_ansi) options_.capabilities.unicode = false;
    options_.capabilities.has_bright_backgrounds = !options_.type.is_linux_console();
    fit_presenter();
}

void Display::fit_presenter() {
    Capabilities wanted = options_.capabilities;
    if (uses_curses() && wanted.colors == ColorDepth::truecolor) wanted.colors = ColorDepth::indexed;
    const bool is_unproven =
        wanted.picture == PictureKind::pixels && !trusts_pixels_ && negotiation_.has_graphics() != true;
    if (is_unproven || !can_show(wanted.picture)) wanted.picture = PictureKind::half;
    wanted.can_repeat = negotiation_.can_repeat();
    if (presenter_ && wanted == shown_) return;

    if (shown_.picture == PictureKind::pixels && has_sent_images_) unsent_ += delete_images();
    shown_ = wanted;
    make_presenter();
}

void Display::make_presenter() {
    presenter_.reset();
    auto painter = uses_curses() ? make_curses_painter(options_.type.name, shown_.colors)
                                 : make_tuned_painter(shown_.colors, options_.type.erasing, shown_.can_repeat);
    presenter_.emplace(std::move(painter), shown_, palette_.loaded());
    redraw();
}

bool Display::may_load_palette() const {
    return options_.loads_palette && shown_.colors == ColorDepth::indexed && options_.type.is_ansi &&
           !mishandles_palette(options_.type.term) && !mishandles_palette(negotiation_.name());
}

std::string Display::fit_palette(const Frame& frame) {
    const Frame* picture = frame.page ? frame.page->scene.get() : &frame;
    // A list's picture changes from row to row, so it makes do with what is loaded.
    const bool keeps = frame.page && frame.page->kind == Page::Kind::list && palette_.wanted();
    if (!may_load_palette()) {
        palette_.want(std::nullopt);
    } else if (picture != nullptr && !keeps) {
        palette_.want(picture->palette);
    }
    if (!palette_.is_due()) return {};
    // The screen goes black first, or the last frame would be seen in the next one's slots.
    constexpr std::string_view kBlackOut = "\x1b[48;5;16m\x1b[2J\x1b[0m";
    std::string bytes = std::string(kBlackOut) + palette_.load();
    make_presenter();
    return bytes;
}

bool Display::can_show(PictureKind picture) const {
    const Capabilities& has = options_.capabilities;
    if (picture != PictureKind::pixels) return picture == PictureKind::half || has.has_blocks();
    if (uses_curses() || has.colors == ColorDepth::mono) return false;
    if (trusts_pixels_) return true;
    // The Linux console would print the question.
    return has.has_blocks() && !options_.type.is_linux_console() && !is_multiplexer(options_.type.term) &&
           negotiation_.has_graphics().value_or(true);
}

void Display::set_picture(PictureKind picture) {
    options_.capabilities.picture = picture;
    trusts_pixels_ = false;
    if (picture == PictureKind::pixels) ask_about_pixels();
    fit_presenter();
}

void Display::set_view(ViewMode view) {
    options_.capabilities.view = view;
    fit_presenter();
}

void Display::set_colors(int choice) {
    options_.capabilities.colors = chosen_colors(choice, options_.type);
    options_.loads_palette = choice == 0;
    fit_presenter();
}

std::string Display::terminal_name() const {
    return negotiation_.name().empty() ? "TERM=" + options_.type.term : negotiation_.name();
}

bool Display::is_known_to_do_better() const {
    // A terminal that has not answered yet may still turn out to have another name.
    const bool goes_by_term = negotiation_.name().empty() && known_terminal(options_.type.term).has_sharper_pictures;
    return pacer_.is_answered() && can_show(PictureKind::sextant) &&
           (negotiation_.known().has_sharper_pictures || goes_by_term);
}

bool Display::needs_truecolor() const {
    return is_known_to_do_better() && shown_.colors == ColorDepth::indexed && !uses_curses() &&
           (!may_load_palette() || palette_.is_refused());
}

std::string Display::enter(Seconds now) {
    // Leaving gave the slots back, and the theme may have changed since.
    if (std::exchange(palette_, {}).loaded()) make_presenter();
    redraw();
    pacer_.forget_in_flight();
    decoder_ = {};
    if (!options_.type.is_ansi) return options_.type.enter;
    constexpr Seconds kProbeWait = 0.15;
    held_until_ = now + kProbeWait;
    // ncurses counts on the wrapping that terminfo promises.
    return negotiation_.enter(options_.use_curses, options_.capabilities.unicode).append(pacer_.fence(now));
}

ResetSequence Display::leave(Seconds now) const {
    if (!options_.type.is_ansi) return {options_.type.leave, 0, pacer_.patience(now)};
    const std::string& colors = palette_.giving_back();
    // A colour may be half sent, and kitty would take all that follows for the rest of it.
    std::string bytes = colors.empty() ? "" : "\x1b\\";
    bytes.append(has_sent_images_ ? delete_images() : "").append(negotiation_.leave()).append(colors);
    return {std::move(bytes), pacer_.fences_owed() + 1,
            pacer_.patience(now) + static_cast<double>(colors.size()) / pacer_.rate()};
}

std::vector<TerminalEvent> Display::receive(std::string_view bytes, Seconds now, std::string& output) {
    auto events = filter_input(decoder_, bytes, now, [&](const Report& report) { output += on_report(report, now); });
    if (!events.empty()) pacer_.on_key();
    return events;
}

void Display::set_idle(bool is_idle) {
    if (options_.type.is_ansi) unsent_ += negotiation_.set_idle(is_idle);
    if (is_idle) decoder_.expect_releases(false);
}

Seconds Display::settle_at() const {
    // Most split sequences are whole again by then. That counts in GNU screen, whose replies overtake the link.
    constexpr Seconds kBeforeAsking = 0.1;
    constexpr Seconds kBeforeGuessing = 0.6;
    constexpr int kMostFences = 16;
    if (decoder_.open_since() == settled_ || pacer_.fences_owed() >= kMostFences) return kForever;
    return decoder_.open_since() + (has_replied_ ? kBeforeAsking : kBeforeGuessing);
}

std::vector<TerminalEvent> Display::overdue_keys(Seconds now) {
    if (now < settle_at()) return {};
    settled_ = decoder_.open_since();
    if (!has_replied_) return decoder_.give_up();
    unsent_ += pacer_.fence(now);
    return {};
}

std::string Display::on_report(const Report& report, Seconds now) {
    if (report.kind == Report::Kind::status) pacer_.on_status(now);
    if (report.kind == Report::Kind::attributes) {
        has_replied_ = options_.type.is_ansi;
        pacer_.on_fence();
        if (pacer_.fences_owed() == 0) {
            negotiation_.on_all_answered();
            palette_.on_all_answered();
        }
        held_until_ = 0;
    }
    if (report.kind == Report::Kind::slot_color) palette_.on_color(report);
    std::string answer = negotiation_.on_report(report);
    if (report.kind == Report::Kind::keyboard_flags) decoder_.expect_releases(negotiation_.promises_releases());
    if (negotiation_.refuses_unicode()) options_.capabilities.unicode = false;
    if (report.kind == Report::Kind::cell_pixels) cell_shape_.cell = {report.width, report.value};
    if (report.kind == Report::Kind::window_pixels) cell_shape_.told_window = {report.width, report.value};
    options_.capabilities.cell_shape = cell_shape_.value().value_or(options_.capabilities.cell_shape);
    fit_presenter();
    return answer;
}

void Display::resize(WindowSize size, WindowSize window, PixelSize pixels) {
    size_ = size;
    cell_shape_ = {window, cell_shape_.cell, pixels};
    options_.capabilities.cell_shape = cell_shape_.value().value_or(options_.capabilities.cell_shape);
    unsent_ += negotiation_.ask_sizes_again();
    fit_presenter();
    redraw();
}

int Display::rows_shown() const {
    const auto fitted = layout(true);
    return fitted ? fitted->picture.rows : kScreenSize;
}

void Display::redraw() {
    presenter_->forget();
    quality_.restart(size_);
}

std::string Display::check_link(Seconds now) {
    std::string bytes = std::exchange(unsent_, {});
    if (wants_pixels_answer_ && can_show(PictureKind::pixels)) {
        if (const std::string_view query = negotiation_.ask_about_graphics(); !query.empty()) {
            bytes.append(query).append(pacer_.fence(now));
            redraw();
        }
    }
    if (negotiation_.is_introduced() && may_load_palette()) {
        if (std::string questions = palette_.ask(); !questions.empty()) {
            bytes += pacer_.stamp(std::move(questions), now);
            bytes += pacer_.fence(now);
        }
    }
    if (palette_.is_due()) redraw();
    return bytes.append(now >= pacer_.nudge_at() ? pacer_.nudge(now) : "");
}

Seconds Display::check_at(Seconds now) const {
    return std::min({settle_at(), pacer_.nudge_at(), outer_pacer_.check_at(),
                     now < pacer_.lost_at() ? pacer_.lost_at() : kForever});
}

Seconds Display::ready_at(FrameReason reason, Seconds now) const {
    return std::max({held_until_, pacer_.ready_at(now), outer_pacer_.ready_at(), quality_.ready_at(reason)});
}

std::string Display::paint(const Frame& frame, const Overlay& overlay, FrameReason reason, Seconds now) {
    const std::string loading = fit_palette(frame);
    const double rate = std::min(pacer_.rate(), outer_pacer_.rate());
    has_sent_images_ = has_sent_images_ || (shown_.picture == PictureKind::pixels && !frame.page);
    Presented shown = presenter_->present(frame, overlay, size_, quality_.budget(reason, rate));
    quality_.record(reason, shown, rate, now);
    shown.bytes.insert(0, loading);
    if (shown.bytes.empty()) {
        held_until_ = now + 0.8 / options_.most_frames_per_second;
        return {};
    }
    std::string bytes =
        pacer_.stamp(negotiation_.synchronize(std::move(shown.bytes)), now, reason == FrameReason::moving);
    outer_pacer_.add_frame(bytes.size(), now);
    statistics_.add_frame(bytes.size(), now);
    return bytes;
}

LinkFigures Display::figures(Seconds now) const {
    return statistics_.figures(pacer_.is_answered() ? std::optional(pacer_.round_trip()) : std::nullopt, now);
}

} // namespace halflight
