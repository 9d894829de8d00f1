#pragma once

#include "halflight/term/link/negotiation.hpp"
#include "halflight/term/link/outer_pacer.hpp"
#include "halflight/term/link/pacer.hpp"
#include "halflight/term/link/palette_loader.hpp"
#include "halflight/term/link/quality.hpp"
#include "halflight/term/link/statistics.hpp"
#include "halflight/term/link/terminal_type.hpp"
#include "halflight/term/link/tty.hpp"
#include "halflight/term/paint/presenter.hpp"

namespace halflight {

struct DisplayOptions {
    TerminalType type;
    Capabilities capabilities;
    bool use_curses = false;
    int most_frames_per_second = 60;
    InputModes input;
    bool loads_palette = false; ///< At 256 colours, if the terminal proves that it takes one.
};

/// The whole conversation with a terminal, as bytes in and bytes out. It joins the parts that decide what the terminal
/// can do, when to paint and how sharply. It has no clock and no file of its own.
class Display {
public:
    explicit Display(DisplayOptions options);

    /// Takes the screen, and asks what the terminal can do.
    std::string enter(Seconds now);
    ResetSequence leave(Seconds now) const;
    /// Returns keys, the mouse and lost focus. What must be sent in answer is added to `output`.
    std::vector<TerminalEvent> receive(std::string_view bytes, Seconds now, std::string& output);
    /// Call it at `check_at`. If an ESC has stood alone for a while, the terminal is asked something, and its reply
    /// brings the key. For a terminal that never replies, the key is returned from here.
    std::vector<TerminalEvent> overdue_keys(Seconds now);
    /// See `Negotiation::set_idle`. The bytes go with the next `check_link`.
    void set_idle(bool is_idle);
    bool promises_releases() const { return negotiation_.promises_releases(); }
    /// Whether mouse reports have been asked for, of a terminal that may have them.
    bool has_mouse() const {
        return options_.input.mouse && options_.type.is_ansi && !options_.type.is_linux_console();
    }

    /// `window` is all of it, of which `size` is used.
    void resize(WindowSize size, WindowSize window = {}, PixelSize pixels = {});
    void redraw();
    WindowSize size() const { return size_; }
    std::optional<Layout> layout(bool has_map) const { return lay_out(size_, shown_, has_map); }
    /// How many of the buffer's middle rows the window has room for.
    int rows_shown() const;
    const QualityControl& quality() const { return quality_; }

    /// Where a picture cannot be shown, or until the terminal says that it has pixels, half blocks stand in.
    void set_picture(PictureKind picture);
    void set_view(ViewMode view);
    /// An index in kColorsNames.
    void set_colors(int choice);
    bool has_color() const { return shown_.colors != ColorDepth::mono; }
    PictureKind picture() const { return shown_.picture; }
    /// False only if it is known not to work.
    bool can_show(PictureKind picture) const;
    /// Finds out whether it can show pixels. Some terminals print the question, so it is not asked without need.
    void ask_about_pixels() { wants_pixels_answer_ = true; }
    bool is_known_to_do_better() const;
    /// Whether it is known to have truecolor, and has no other way to show real colours.
    bool needs_truecolor() const;
    bool has_shifted_arrows() const { return negotiation_.known().has_shifted_arrows; }
    /// The type of terminal: its own name for itself once it has given that, or else "TERM=" and TERM.
    std::string terminal_name() const;

    void observe(const OuterLink& link, Seconds now) { outer_pacer_.observe(link, now); }
    /// Returns what must be sent, apart from frames, to keep track of the link and the terminal. Call it after
    /// any other change, and at `check_at` if not before.
    std::string check_link(Seconds now);
    Seconds check_at(Seconds now) const;
    /// Whether the link has been silent for so long that the player cannot be following the game.
    bool is_lost(Seconds now) const { return now >= pacer_.lost_at() || outer_pacer_.is_lost(); }
    /// Whether the player has been shown all that was painted.
    bool is_caught_up() const { return pacer_.is_caught_up() && !outer_pacer_.is_lost(); }

    Seconds ready_at(FrameReason reason, Seconds now) const;
    std::string paint(const Frame& frame, const Overlay& overlay, FrameReason reason, Seconds now);
    LinkFigures figures(Seconds now) const;

private:
    bool uses_curses() const { return options_.use_curses || !options_.type.is_ansi; }
    /// Makes another presenter if what can and should be shown has changed.
    void fit_presenter();
    void make_presenter();
    bool may_load_palette() const;
    /// Returns what must go before the frame, if the slots are to change for it.
    std::string fit_palette(const Frame& frame);
    /// When to find out whether the sequence that is still open was really a key.
    Seconds settle_at() const;
    std::string on_report(const Report& report, Seconds now);

    DisplayOptions options_; ///< Its capabilities are those that are wanted.
    Capabilities shown_;
    CellShape cell_shape_;
    bool trusts_pixels_; ///< They were asked for from the start, and so need no probe.
    bool wants_pixels_answer_ = false;
    bool has_sent_images_ = false;
    std::string unsent_; ///< For `check_link`.
    WindowSize size_;
    Negotiation negotiation_;
    PaletteLoader palette_;
    KeyDecoder decoder_;
    bool has_replied_ = false;
    Seconds settled_ = -kForever; ///< When the last sequence to be settled was opened.
    Pacer pacer_;
    OuterPacer outer_pacer_;
    QualityControl quality_;
    Statistics statistics_;
    std::optional<Presenter> presenter_;
    Seconds held_until_ = 0; ///< While the first answers are awaited, and after a frame that changed nothing.
};

} // namespace halflight
