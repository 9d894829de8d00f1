#pragma once

#include "halflight/base/time.hpp"
#include "halflight/term/link/cell_shape.hpp"

#include <memory>
#include <optional>

namespace halflight {

/// How to give the terminal back.
struct ResetSequence {
    std::string bytes;
    /// Unless 0, a fence query follows `bytes`, and input is thrown away until this many replies to fences have come.
    int fences = 0;
    Seconds patience = 0;
};

/// What `Tty::wait` woke for.
struct Wake {
    std::string input;
    bool resized = false;
    bool suspend = false;   ///< SIGTSTP came.
    bool continued = false; ///< After a stop that could not be caught.
    bool hung_up = false;
    std::optional<int> fatal_signal;
};

/// A terminal in raw mode, and the signals that concern it.
class Tty {
public:
    /// Whether standard input and output are a terminal.
    static bool is_present();
    /// The process's own. There can be only one. However the process ends, short of SIGKILL, it is left as it was
    /// found.
    static std::unique_ptr<Tty> open();

    Tty() = default;
    Tty(const Tty&) = delete;
    Tty& operator=(const Tty&) = delete;
    virtual ~Tty() = default;

    /// Kept up to date by the caller, since a crash leaves no time to ask.
    virtual void set_reset_sequence(const ResetSequence& reset) = 0;
    /// 80x24 if the terminal does not say.
    virtual WindowSize size() const = 0;
    virtual PixelSize pixel_size() const { return {}; }

    /// Never blocks: what does not fit is kept for `wait` to send.
    virtual void write(std::string_view bytes) = 0;
    virtual bool is_backed_up() const = 0;
    /// Returns early for input, a signal or room to write. Without `listen`, input is left unread.
    virtual Wake wait(Seconds timeout, bool listen) = 0;
    /// Gives the terminal back, stops the process, and takes the terminal again once it is continued.
    virtual void suspend() = 0;
    virtual void make_raw() = 0;
};

} // namespace halflight
