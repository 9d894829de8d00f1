#pragma once

#include "halflight/term/input/key_decoder.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/link/pacer.hpp"
#include "halflight/term/link/terminal_type.hpp"
#include "halflight/term/paint/painter.hpp"

namespace halflight {

struct DisplayOptions {
    TerminalType type;
    Capabilities capabilities;
    bool use_curses = false;
    int most_frames_per_second = 60;
};

/// Why a frame is wanted.
enum class FrameReason {
    ambient, ///< Only animation that the player did not cause. It must never hold up anything else.
    settled, ///< Something changed, and the view is now still.
    moving,
};

struct LinkFigures {
    double frames_per_second = 0;
    double bytes_per_second = 0;
    std::optional<Seconds> round_trip;
};

/// The whole conversation with a terminal, as bytes in and bytes out: its modes, what it can do, and when and how
/// sharply to paint. It has no clock and no file of its own.
class Display {
public:
    explicit Display(DisplayOptions options);

    /// Takes the screen, and asks what the terminal can do.
    std::string enter(Seconds now);
    /// Undoes every mode that has been set.
    std::string leave() const;
    /// Returns the keys, and reports that focus was lost. What must be sent in answer is added to `output`.
    std::vector<TerminalEvent> receive(std::string_view bytes, Seconds now, std::string& output);

    void resize(WindowSize size);
    void redraw();
    WindowSize size() const { return size_; }
    /// Whether the screen is not yet what the last frame should look like: it is coarse, unfinished or cleared.
    std::optional<FrameReason> owed() const { return owed_; }
    bool is_coarse() const { return shown_coarseness_ > 0; }

    Seconds ready_at(FrameReason reason, Seconds now) const;
    std::string paint(const Frame& frame, const Overlay& overlay, FrameReason reason, Seconds now);

    LinkFigures figures(Seconds now) const;
    const Pacer& pacer() const { return pacer_; }

private:
    void make_painter();
    void on_report(Report report, Seconds now, std::string& output);
    int choose_coarseness(FrameReason reason, Seconds now);
    void adapt_coarseness(double bytes, Seconds now);
    /// Puts off some rows if the changes would take the link more than a moment.
    bool trim_to_budget(Cells& wanted, Seconds now);

    DisplayOptions options_;
    WindowSize size_;
    std::unique_ptr<Painter> painter_;
    Pacer pacer_;
    KeyDecoder decoder_;
    Cells shown_;
    std::optional<FrameReason> owed_ = FrameReason::settled;

    Seconds held_until_ = 0; ///< While the first answers are awaited, and after a frame that changed nothing.
    int width_probes_owed_ = 0;
    bool synchronized_ = false;
    bool pushed_keyboard_ = false;

    int coarseness_in_motion_ = 0;
    int shown_coarseness_ = 0;
    Seconds moving_since_ = kForever;
    double usual_bytes_ = 0; ///< Of a moving frame at this coarseness.
    int frames_measured_ = 0;

    Seconds ambient_ready_at_ = 0;
    int next_ambient_row_ = 0;
    std::deque<std::pair<Seconds, std::size_t>> recent_frames_;
};

} // namespace halflight
