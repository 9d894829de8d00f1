#pragma once

#include "halflight/term/link/negotiation.hpp"
#include "halflight/term/link/outer_pacer.hpp"
#include "halflight/term/link/pacer.hpp"
#include "halflight/term/link/quality.hpp"
#include "halflight/term/link/statistics.hpp"
#include "halflight/term/link/terminal_type.hpp"
#include "halflight/term/link/tty.hpp"

namespace halflight {

struct DisplayOptions {
    TerminalType type;
    Capabilities capabilities;
    bool use_curses = false;
    int most_frames_per_second = 60;
};

/// The whole conversation with a terminal, as bytes in and bytes out. It joins the parts that decide what the terminal
/// can do, when to paint and how sharply. It has no clock and no file of its own.
class Display {
public:
    explicit Display(DisplayOptions options);

    /// Takes the screen, and asks what the terminal can do.
    std::string enter(Seconds now);
    ResetSequence leave(Seconds now) const;
    /// Returns the keys, and reports that focus was lost. What must be sent in answer is added to `output`.
    std::vector<TerminalEvent> receive(std::string_view bytes, Seconds now, std::string& output);

    void resize(WindowSize size);
    void redraw();
    WindowSize size() const { return size_; }
    const QualityControl& quality() const { return quality_; }

    void observe(const OuterLink& link, Seconds now) { outer_pacer_.observe(link, now); }
    /// Returns what must be sent, apart from frames, to keep track of the link. Call it at `check_at`, if not before.
    std::string_view check_link(Seconds now);
    Seconds check_at(Seconds now) const;
    /// Whether the link has been silent for so long that the player cannot be following the game.
    bool is_lost(Seconds now) const { return now >= pacer_.lost_at() || outer_pacer_.is_lost(); }
    /// Whether the player has been shown all that was painted.
    bool is_caught_up() const { return pacer_.is_caught_up() && !outer_pacer_.is_lost(); }

    Seconds ready_at(FrameReason reason, Seconds now) const;
    std::string paint(const Frame& frame, const Overlay& overlay, FrameReason reason, Seconds now);
    LinkFigures figures(Seconds now) const;

private:
    void make_presenter();
    std::string on_report(Report report, Seconds now);

    DisplayOptions options_;
    WindowSize size_;
    Negotiation negotiation_;
    KeyDecoder decoder_;
    Pacer pacer_;
    OuterPacer outer_pacer_;
    QualityControl quality_;
    Statistics statistics_;
    std::unique_ptr<Presenter> presenter_;
    Seconds held_until_ = 0; ///< While the first answers are awaited, and after a frame that changed nothing.
};

} // namespace halflight
