#include "halflight/term/link/display.hpp"

#include "halflight/term/link/input_filter.hpp"

namespace halflight {

Display::Display(DisplayOptions options)
    : options_(std::move(options)), pacer_(options_.most_frames_per_second, options_.type.is_ansi),
      quality_(options_.most_frames_per_second) {
    // There is no asking an old terminal whether it takes UTF-8.
    if (!options_.type.is_ansi) options_.capabilities.unicode = false;
    ColorDepth& colors = options_.capabilities.colors;
    if ((options_.use_curses || !options_.type.is_ansi) && colors == ColorDepth::truecolor)
        colors = ColorDepth::indexed;
    make_presenter();
}

void Display::make_presenter() {
    presenter_.reset();
    const ColorDepth colors = options_.capabilities.colors;
    presenter_ = make_cell_presenter(options_.use_curses || !options_.type.is_ansi
                                         ? make_curses_painter(options_.type.name, colors)
                                         : make_tuned_painter(colors, options_.type.can_erase),
                                     options_.capabilities);
    redraw();
}

std::string Display::enter(Seconds now) {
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
    return {negotiation_.leave(), pacer_.fences_owed() + 1, pacer_.patience(now)};
}

std::vector<TerminalEvent> Display::receive(std::string_view bytes, Seconds now, std::string& output) {
    auto events = filter_input(decoder_, bytes, now, [&](Report report) { output += on_report(report, now); });
    if (!events.empty()) pacer_.on_key();
    return events;
}

std::string Display::on_report(Report report, Seconds now) {
    if (report.kind == Report::Kind::status) pacer_.on_status(now);
    if (report.kind == Report::Kind::attributes) {
        pacer_.on_fence();
        held_until_ = 0;
    }
    std::string answer = negotiation_.on_report(report);
    decoder_.expect_releases(negotiation_.promises_releases());
    if (negotiation_.refuses_unicode() && options_.capabilities.unicode) {
        options_.capabilities.unicode = false;
        make_presenter();
    }
    return answer;
}

void Display::resize(WindowSize size) {
    size_ = size;
    redraw();
}

void Display::redraw() {
    presenter_->forget();
    quality_.restart(size_);
}

std::string_view Display::check_link(Seconds now) {
    return now >= pacer_.nudge_at() ? pacer_.nudge(now) : "";
}

Seconds Display::check_at(Seconds now) const {
    return std::min({pacer_.nudge_at(), outer_pacer_.check_at(), now < pacer_.lost_at() ? pacer_.lost_at() : kForever});
}

Seconds Display::ready_at(FrameReason reason, Seconds now) const {
    return std::max({held_until_, pacer_.ready_at(now), outer_pacer_.ready_at(), quality_.ready_at(reason)});
}

std::string Display::paint(const Frame& frame, const Overlay& overlay, FrameReason reason, Seconds now) {
    const double rate = std::min(pacer_.rate(), outer_pacer_.rate());
    const Quality quality = quality_.choose(reason, rate, now);
    Presented shown = presenter_->present(frame, overlay, size_, quality);
    quality_.record(reason, quality, shown, rate, now);
    if (shown.bytes.empty()) {
        held_until_ = now + 0.8 / options_.most_frames_per_second;
        return {};
    }
    std::string bytes = pacer_.stamp(negotiation_.synchronize(std::move(shown.bytes)), now);
    outer_pacer_.add_frame(bytes.size(), now);
    statistics_.add_frame(bytes.size(), now);
    return bytes;
}

LinkFigures Display::figures(Seconds now) const {
    return statistics_.figures(pacer_.is_answered() ? std::optional(pacer_.round_trip()) : std::nullopt, now);
}

} // namespace halflight
