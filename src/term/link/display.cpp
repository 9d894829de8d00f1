#include "halflight/term/link/display.hpp"

namespace halflight {
namespace {

// The alternate screen, no cursor, no wrapping; then bracketed paste, focus events and win32-input-mode.
constexpr std::string_view kSetModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[?9001h";
// The clear is for terminals without an alternate screen, such as GNU screen as it comes.
constexpr std::string_view kResetModes =
    "\x1b[?9001l\x1b[?1004l\x1b[?2004l\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l";
// A block finds a terminal with double-width blocks. Latin-1 would print that as one letter, but prints this é as two.
constexpr std::string_view kWidthProbes = "\x1b[H▀\x1b[6n\x1b[Hé\x1b[6n\x1b[H\x1b[K";
constexpr std::string_view kKeyboardQuery = "\x1b[?u";
constexpr std::string_view kPushKeyboard = "\x1b[>15u";
constexpr std::string_view kPopKeyboard = "\x1b[<u";
constexpr std::string_view kSynchronizedQuery = "\x1b[?2026$p";
constexpr std::string_view kBeginFrame = "\x1b[?2026h";
constexpr std::string_view kEndFrame = "\x1b[?2026l";

constexpr Seconds kProbeWait = 0.15;
constexpr Seconds kAmbientGap = 0.1;
constexpr double kAmbientRate = 6000; // Bytes a second, for each 80x24 cells.
constexpr Seconds kAmbientLinkTime = 0.015;

} // namespace

Display::Display(DisplayOptions options)
    : options_(std::move(options)), pacer_(options_.most_frames_per_second, options_.type.is_ansi) {
    // There is no asking an old terminal whether it takes UTF-8.
    if (!options_.type.is_ansi) options_.capabilities.unicode = false;
    make_painter();
}

void Display::make_painter() {
    painter_.reset();
    painter_ = options_.use_curses || !options_.type.is_ansi
                   ? make_curses_painter(options_.type.name, options_.capabilities.colors)
                   : make_tuned_painter(options_.capabilities.colors, options_.type.can_erase);
    redraw();
}

std::string Display::enter(Seconds now) {
    redraw();
    pacer_.forget_in_flight();
    decoder_ = {};
    pushed_keyboard_ = false;
    if (!options_.type.is_ansi) return options_.type.enter;
    std::string bytes(kSetModes);
    // ncurses counts on the wrapping that terminfo promises.
    if (options_.use_curses) bytes += "\x1b[?7h";
    bytes += kKeyboardQuery;
    bytes += kSynchronizedQuery;
    width_probes_owed_ = options_.capabilities.unicode ? 2 : 0;
    if (options_.capabilities.unicode) bytes += kWidthProbes;
    held_until_ = now + kProbeWait;
    return bytes += pacer_.fence(now);
}

std::string Display::leave() const {
    if (!options_.type.is_ansi) return options_.type.leave;
    return std::string(synchronized_ ? kEndFrame : "").append(pushed_keyboard_ ? kPopKeyboard : "").append(kResetModes);
}

std::vector<TerminalEvent> Display::receive(std::string_view bytes, Seconds now, std::string& output) {
    std::vector<TerminalEvent> events;
    // Up to each 'u' at a time: a report of the keyboard's flags changes what the bytes after it mean.
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, std::min(bytes.find('u'), bytes.size()) + 1);
        bytes.remove_prefix(part.size());
        for (const TerminalEvent& event : decoder_.feed(part, now)) {
            const Report* report = std::get_if<Report>(&event);
            if (report == nullptr || report->kind == Report::Kind::focus_lost) {
                events.push_back(event);
            } else {
                on_report(*report, now, output);
            }
        }
    }
    return events;
}

void Display::on_report(Report report, Seconds now, std::string& output) {
    switch (report.kind) {
    case Report::Kind::status: pacer_.on_status(now); break;
    case Report::Kind::attributes:
        pacer_.on_fence();
        held_until_ = 0;
        width_probes_owed_ = 0;
        break;
    case Report::Kind::cursor_column:
        // Shift-F3 looks like this report too, so only those asked for count.
        if (width_probes_owed_ == 0) break;
        --width_probes_owed_;
        if (report.value > 2 && options_.capabilities.unicode) {
            options_.capabilities.unicode = false;
            make_painter();
        }
        break;
    case Report::Kind::keyboard_flags:
        if (pushed_keyboard_) {
            // The second answer marks where the new flags took hold. Some terminals take only a few of them.
            constexpr int kEventTypes = 2;
            decoder_.expect_releases(report.value == 0 || (report.value & kEventTypes) != 0);
        } else {
            output.append(kPushKeyboard).append(kKeyboardQuery);
            pushed_keyboard_ = true;
        }
        break;
    case Report::Kind::synchronized: synchronized_ = true; break;
    case Report::Kind::focus_lost: break;
    }
}

void Display::resize(WindowSize size) {
    if (size != size_) coarseness_in_motion_ = frames_measured_ = 0;
    size_ = size;
    redraw();
}

void Display::redraw() {
    painter_->forget();
    shown_ = {};
    owed_ = FrameReason::settled;
}

Seconds Display::ready_at(FrameReason reason, Seconds now) const {
    return std::max({held_until_, pacer_.ready_at(now), reason == FrameReason::ambient ? ambient_ready_at_ : 0});
}

int Display::choose_coarseness(FrameReason reason, Seconds now) {
    // A tap is over before going coarse, and sharp again, could pay.
    constexpr Seconds kShortestMotion = 0.08;
    moving_since_ = reason == FrameReason::moving ? std::min(moving_since_, now) : kForever;
    return now - moving_since_ > kShortestMotion ? coarseness_in_motion_ : 0;
}

void Display::adapt_coarseness(double bytes, Seconds now) {
    usual_bytes_ += (bytes - usual_bytes_) / std::min(++frames_measured_, 8);
    const double carried = pacer_.rate(now) / usual_bytes_;
    const double wanted = std::min(15, options_.most_frames_per_second);
    // One step changes the bytes up to threefold, so going back needs that much to spare.
    const bool too_slow = carried < wanted && (frames_measured_ >= 3 || carried < wanted / 1.5);
    const bool has_room = carried > 4 * wanted && frames_measured_ >= 20;
    const int next = std::clamp(coarseness_in_motion_ + (too_slow ? 1 : 0) - (has_room ? 1 : 0), 0, kCoarsest);
    if (next != coarseness_in_motion_) frames_measured_ = 0;
    coarseness_in_motion_ = next;
}

bool Display::trim_to_budget(Cells& wanted, Seconds now) {
    if (shown_.width() != wanted.width() || shown_.height() != wanted.height()) return false;
    constexpr double kBytesPerCell = 5;
    double cells_left = pacer_.rate(now) * kAmbientLinkTime / kBytesPerCell;
    bool trimmed = false;
    const int first = next_ambient_row_;
    for (int i = 0; i < wanted.height(); ++i) {
        const int y = (first + i) % wanted.height();
        const bool fits = cells_left > 0;
        for (int x = 0; x < wanted.width(); ++x) {
            if (wanted.at(x, y) == shown_.at(x, y)) continue;
            --cells_left;
            if (fits) continue;
            if (!trimmed) next_ambient_row_ = y;
            trimmed = true;
            wanted.at(x, y) = shown_.at(x, y);
        }
    }
    return trimmed;
}

std::string Display::paint(const Frame& frame, const Overlay& overlay, FrameReason reason, Seconds now) {
    const int coarseness = choose_coarseness(reason, now);
    Cells wanted = compose(frame, overlay, size_, options_.capabilities, coarseness);
    const bool trimmed = reason == FrameReason::ambient && trim_to_budget(wanted, now);
    std::string bytes = painter_->paint(wanted);
    const auto size = static_cast<double>(bytes.size());

    // A frame that changes the coarseness repaints everything, and says nothing about the ones to come.
    const bool is_typical =
        reason == FrameReason::moving && coarseness == coarseness_in_motion_ && coarseness == shown_coarseness_;
    if (is_typical && !bytes.empty() && shown_.width() > 0) adapt_coarseness(size, now);
    shown_ = std::move(wanted);
    shown_coarseness_ = coarseness;
    owed_ = coarseness > 0 ? std::optional(FrameReason::settled)
            : trimmed      ? std::optional(FrameReason::ambient)
                           : std::nullopt;
    const double area = std::max(1.0, size_.columns * size_.rows / (80.0 * 24));
    const double ambient_rate = std::min(kAmbientRate * area, pacer_.rate(now) / 4);
    ambient_ready_at_ =
        now + std::max(trimmed ? 0 : kAmbientGap, reason == FrameReason::ambient ? (size + 30) / ambient_rate : 0);
    if (bytes.empty()) {
        held_until_ = now + 0.8 / options_.most_frames_per_second;
        return bytes;
    }

    if (synchronized_) bytes.insert(0, kBeginFrame).append(kEndFrame);
    bytes = pacer_.stamp(std::move(bytes), now);
    recent_frames_.emplace_back(now, bytes.size());
    while (recent_frames_.front().first < now - 1) recent_frames_.pop_front();
    return bytes;
}

LinkFigures Display::figures(Seconds now) const {
    LinkFigures figures;
    for (const auto& [sent, bytes] : recent_frames_) {
        if (sent < now - 1) continue;
        ++figures.frames_per_second;
        figures.bytes_per_second += static_cast<double>(bytes);
    }
    if (pacer_.is_answered(now)) figures.round_trip = pacer_.round_trip();
    return figures;
}

} // namespace halflight
