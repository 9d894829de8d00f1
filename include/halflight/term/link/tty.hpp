#pragma once

#include "halflight/base/time.hpp"
#include "halflight/term/layout/cells.hpp"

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

/// The process's terminal in raw mode, and the signals that concern it. There can be only one.
/// However the process ends, short of SIGKILL, the terminal is left as it was found.
class Tty {
public:
    /// Whether standard input and output are a terminal.
    static bool is_present();

    Tty();
    Tty(const Tty&) = delete;
    Tty& operator=(const Tty&) = delete;
    ~Tty();

    /// Kept up to date by the caller, since a crash leaves no time to ask.
    static void set_reset_sequence(const ResetSequence& reset);
    /// 80x24 if the terminal does not say.
    static WindowSize size();

    /// Never blocks: what does not fit is kept for `wait` to send.
    void write(std::string_view bytes);
    bool is_backed_up() const { return !unsent_.empty(); }
    /// Returns early for input, a signal or room to write. Without `listen`, input is left unread.
    Wake wait(Seconds timeout, bool listen);
    /// Gives the terminal back, stops the process, and takes the terminal again once it is continued.
    void suspend();
    static void make_raw();

private:
    void send();
    void give_back();

    std::string unsent_;
    bool hung_up_ = false;
};

} // namespace halflight
