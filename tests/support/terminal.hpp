#pragma once

#include "emulator.hpp"
#include "process.hpp"

#include <termios.h>

#include <deque>
#include <functional>

namespace halflight::testing {

inline constexpr std::string_view kUpKey = "\x1b[A", kRightKey = "\x1b[C";

struct TerminalOptions {
    WindowSize size;
    Environment environment;
    double rate = kForever; ///< Bytes a second towards the terminal. What waits its turn is queued, as SSH would.
    Seconds round_trip = 0;
    bool answers = true;
    bool kitty_keys = false;
    bool wide_blocks = false;
    bool reports_size = true;
    bool emulates = true; ///< Without it only the queries are answered, which is far cheaper.
    std::string name;     ///< What it answers to XTVERSION, if anything.
};

/// A real program on a pty, seen through libvterm, over a link of any speed. It runs only inside the waiting calls.
class Terminal {
public:
    Terminal(const Arguments& command, TerminalOptions options);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    void type(std::string_view bytes);
    /// As a keyboard without releases does it: a press, a pause, then repeats.
    void hold(std::string_view key, Seconds time, Seconds delay = 0.25);
    void resize(WindowSize size);
    void hang_up();

    void pass(Seconds time);
    /// False if it has not come true within a generous time.
    bool wait_until(const std::function<bool()>& done, Seconds limit = 20);
    bool wait_for(std::string_view text);
    /// Until nothing has come for a while.
    bool wait_for_quiet(Seconds quiet = 0.3);
    /// The exit status, or -1 if it does not end.
    int wait_for_exit();
    /// Moves what can move, waiting at most `timeout` for more.
    void pump(Seconds timeout);
    /// To poll, for one who has too many terminals to pump each in turn.
    int file() const { return master_; }

    /// What is wrong with the terminal for the shell that comes next: its modes, or input left unread. Empty if
    /// nothing.
    std::string damage();

    Emulator screen;
    std::optional<Theme> theme; ///< Without one, OSC 4 is ignored.
    std::optional<Child> child;
    std::string received; ///< All that has reached the terminal.
    Seconds last_received = 0;
    bool reads = true;

private:
    struct Packet {
        Seconds due;
        std::string bytes;
    };

    void send_due();
    void deliver(const std::string& bytes);

    TerminalOptions options_;
    int master_ = -1;
    int slave_ = -1;
    termios cooked_{};
    std::deque<Packet> down_;
    std::deque<Packet> up_;
    Seconds link_free_at_ = 0;
    int kitty_flags_ = 0;
};

/// Each frame ends with a status query. A query straight after another only times the round trip.
int frames_in(std::string_view bytes);
int count_of(std::string_view text, std::string_view part);

} // namespace halflight::testing
