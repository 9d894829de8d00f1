#include "halflight/term/link/tty.hpp"

#include "halflight/base/error.hpp"
#include "halflight/term/link/pacer.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace halflight {
namespace {

constexpr std::array kWakingSignals{SIGWINCH, SIGTSTP, SIGCONT, SIGHUP,  SIGINT, SIGTERM,
                                    SIGALRM,  SIGUSR1, SIGUSR2, SIGXCPU, SIGURG};
constexpr std::array kCrashSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGQUIT, SIGSYS, SIGTRAP};

/// What a signal handler needs, in plain memory.
struct HandlerState {
    int file = -1;
    std::array<int, 2> signal_pipe{-1, -1};
    termios cooked{};
    volatile std::sig_atomic_t is_raw = 0;
    std::array<char, 8192> reset{}; ///< Giving back every slot of the palette takes 6,500 bytes.
    std::size_t reset_size = 0;
    int fences = 0;
    int patience_ms = 0;
    std::array<char, 1 << 16> crash_stack{};
} handler_state;

// Everything from here to on_crash is async-signal-safe.

std::int64_t milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
}

struct Ready {
    bool input = false;
    bool room = false;
    bool signal = false;
};

/// Waits for any of what is wanted; for ever if the time is negative. Not by `poll`, which on macOS refuses devices.
Ready await(Ready wanted, std::int64_t timeout_ms) {
    fd_set reads;
    fd_set writes;
    FD_ZERO(&reads);
    FD_ZERO(&writes);
    if (wanted.input) FD_SET(handler_state.file, &reads);
    if (wanted.room) FD_SET(handler_state.file, &writes);
    if (wanted.signal) FD_SET(handler_state.signal_pipe[0], &reads);
    timeval timeout{static_cast<time_t>(timeout_ms / 1000), static_cast<suseconds_t>(timeout_ms % 1000 * 1000)};
    const int files = std::max(handler_state.file, handler_state.signal_pipe[0]) + 1;
    if (select(files, &reads, &writes, nullptr, timeout_ms < 0 ? nullptr : &timeout) < 0) return {.signal = true};
    return {FD_ISSET(handler_state.file, &reads) != 0, FD_ISSET(handler_state.file, &writes) != 0,
            FD_ISSET(handler_state.signal_pipe[0], &reads) != 0};
}

bool await_until(Ready wanted, std::int64_t deadline) {
    for (std::int64_t left = deadline - milliseconds(); left > 0; left = deadline - milliseconds()) {
        if (const Ready ready = await(wanted, left); ready.input || ready.room) return true;
    }
    return false;
}

/// There, reading the terminal or changing its settings would stop the process.
bool is_in_background() {
    const pid_t foreground = tcgetpgrp(handler_state.file);
    return foreground > 0 && foreground != getpgrp();
}

bool write_all(std::string_view bytes, std::int64_t deadline) {
    while (!bytes.empty() && await_until({.room = true}, deadline)) {
        const ssize_t written = ::write(handler_state.file, bytes.data(), bytes.size());
        if (written < 0 && errno != EAGAIN && errno != EINTR) break;
        if (written > 0) bytes.remove_prefix(written);
    }
    return bytes.empty();
}

/// A byte at a time, so that what the user types after the last reply is left for the shell.
void discard_through_fences(std::int64_t deadline) {
    constexpr std::string_view kReplyStart = "\x1b[?";
    std::size_t matched = 0;
    char byte = 0;
    for (int owed = handler_state.fences;
         owed > 0 && await_until({.input = true}, deadline) && read(handler_state.file, &byte, 1) == 1;) {
        if (matched < kReplyStart.size() && byte == kReplyStart[matched]) {
            ++matched;
        } else if (matched < kReplyStart.size() || (byte != ';' && (byte < '0' || byte > '9'))) {
            if (matched == kReplyStart.size() && byte == 'c') --owed;
            matched = byte == kReplyStart[0] ? 1 : 0;
        }
    }
}

void restore_terminal(std::string_view unfinished) {
    if (handler_state.is_raw == 0) return;
    handler_state.is_raw = 0;
    constexpr int kWritePatienceMs = 1000;
    const std::string_view reset(handler_state.reset.data(), handler_state.reset_size);
    const std::int64_t deadline = milliseconds() + std::max(kWritePatienceMs, handler_state.patience_ms);
    if (is_in_background()) {
        write_all(reset, deadline);
        return;
    }
    if (!write_all(unfinished, deadline) || !write_all(reset, deadline)) {
        // Nothing is being read. Frames that wait are dropped, so that the modes are reset whenever reading resumes.
        tcflush(handler_state.file, TCOFLUSH);
        write_all(reset, milliseconds() + kWritePatienceMs / 10);
    } else if (handler_state.fences > 0 && write_all(kFenceQuery, deadline)) {
        discard_through_fences(milliseconds() + handler_state.patience_ms);
    }
    tcsetattr(handler_state.file, TCSANOW, &handler_state.cooked);
}

void on_crash(int signal) {
    restore_terminal({});
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void on_waking_signal(int signal) {
    const int saved = errno;
    const auto byte = static_cast<char>(signal);
    [[maybe_unused]] const ssize_t written = ::write(handler_state.signal_pipe[1], &byte, 1);
    errno = saved;
}

void handle(int signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    sigaction(signal, &action, nullptr);
}

void read_signals(Wake& wake) {
    for (char signal = 0; read(handler_state.signal_pipe[0], &signal, 1) == 1;) {
        switch (signal) {
        case SIGWINCH: wake.resized = true; break;
        case SIGTSTP: wake.suspend = true; break;
        case SIGCONT: wake.continued = true; break;
        case SIGHUP: wake.hung_up = true; break;
        case SIGURG: break; // Another thread has news for the caller.
        default: wake.fatal_signal = signal;
        }
    }
}

/// While the process is stopped it cannot act on a signal, so each must have its default effect: `kill %1` ends it.
void catch_waking_signals(bool catches) {
    for (const int signal : kWakingSignals) handle(signal, catches ? on_waking_signal : SIG_DFL);
}

/// One that was caught just before the process stops would otherwise wait with it.
void stop_catching_signals() {
    catch_waking_signals(false);
    Wake caught;
    read_signals(caught);
    if (caught.fatal_signal || caught.hung_up) std::raise(caught.fatal_signal.value_or(SIGHUP));
}

/// In the background, this stops the process until it is in the foreground.
void await_foreground() {
    for (bool waits = true; waits && is_in_background();) waits = tcdrain(handler_state.file) != 0 && errno == EINTR;
}

class SystemTty final : public Tty {
public:
    SystemTty();
    SystemTty(const SystemTty&) = delete;
    SystemTty& operator=(const SystemTty&) = delete;
    ~SystemTty() override;

    void set_reset_sequence(const ResetSequence& reset) override;
    WindowSize size() const override;
    PixelSize pixel_size() const override;
    void write(std::string_view bytes) override;
    bool is_backed_up() const override { return !unsent_.empty(); }
    Wake wait(Seconds timeout, bool listen) override;
    void suspend() override;
    void make_raw() override;

private:
    void send();
    void give_back();

    std::string unsent_;
    bool hung_up_ = false;
};

SystemTty::SystemTty() {
    // Opened anew, since making the inherited file non-blocking would change it for the shell too.
    // After `su` the device belongs to another user, and only /dev/tty opens.
    for (const char* path : {static_cast<const char*>(ttyname(STDOUT_FILENO)), "/dev/tty"}) {
        if (handler_state.file < 0 && path != nullptr) {
            handler_state.file = ::open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        }
    }
    catch_waking_signals(false); // The parent may have left some ignored.
    await_foreground();
    if (handler_state.file < 0 || tcgetattr(handler_state.file, &handler_state.cooked) != 0 ||
        pipe(handler_state.signal_pipe.data()) != 0) {
        throw UserError(std::string("cannot open the terminal: ") + std::strerror(errno));
    }
    if (handler_state.signal_pipe[0] >= FD_SETSIZE) {
        throw UserError("cannot open the terminal: too many files are open");
    }
    for (const int end : handler_state.signal_pipe) {
        fcntl(end, F_SETFL, O_NONBLOCK);
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    stack_t stack{};
    stack.ss_sp = handler_state.crash_stack.data();
    stack.ss_size = handler_state.crash_stack.size();
    sigaltstack(&stack, nullptr);
    catch_waking_signals(true);
    for (const int signal : kCrashSignals) handle(signal, on_crash);
    make_raw();
}

SystemTty::~SystemTty() {
    give_back();
    catch_waking_signals(false);
    for (const int file : {handler_state.file, handler_state.signal_pipe[0], handler_state.signal_pipe[1]}) close(file);
    handler_state.file = -1;
}

void SystemTty::make_raw() {
    if (is_in_background()) {
        stop_catching_signals();
        await_foreground();
        catch_waking_signals(true);
    }
    termios raw = handler_state.cooked;
    cfmakeraw(&raw);
    tcsetattr(handler_state.file, TCSANOW, &raw);
    handler_state.is_raw = 1;
}

void SystemTty::give_back() {
    // The rest of a frame is of no use now, but a sequence or a character that is half sent must be finished.
    const std::string unfinished = unsent_.substr(0, unsent_.find('\x1b'));
    unsent_.clear();
    if (hung_up_) handler_state.fences = 0;
    restore_terminal(unfinished);
}

void SystemTty::set_reset_sequence(const ResetSequence& reset) {
    handler_state.reset_size = reset.bytes.copy(handler_state.reset.data(), handler_state.reset.size());
    handler_state.fences = reset.fences;
    handler_state.patience_ms = static_cast<int>(reset.patience * 1000);
}

WindowSize SystemTty::size() const {
    winsize size{};
    if (ioctl(handler_state.file, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
    return {size.ws_col, size.ws_row};
}

PixelSize SystemTty::pixel_size() const {
    winsize size{};
    return ioctl(handler_state.file, TIOCGWINSZ, &size) == 0 ? PixelSize{size.ws_xpixel, size.ws_ypixel} : PixelSize{};
}

void SystemTty::write(std::string_view bytes) {
    unsent_ += bytes;
    send();
}

void SystemTty::send() {
    if (unsent_.empty()) return;
    const ssize_t written = ::write(handler_state.file, unsent_.data(), unsent_.size());
    if (written > 0) unsent_.erase(0, written);
    if (written < 0 && errno != EAGAIN && errno != EINTR) hung_up_ = true;
}

Wake SystemTty::wait(Seconds timeout, bool listen) {
    constexpr Seconds kLongestWait = 1e6;
    const int timeout_ms = timeout > kLongestWait ? -1 : static_cast<int>(std::ceil(std::max(0.0, timeout) * 1000));
    const Ready ready = hung_up_ ? Ready{} : await({listen, is_backed_up(), true}, timeout_ms);

    Wake wake;
    if (ready.signal || hung_up_) read_signals(wake);
    // Continued, the process may be in the background, where the input is the shell's.
    if (ready.input && !wake.continued) {
        std::array<char, 4096> buffer; // NOLINT(*-member-init): filled by read
        const ssize_t got = read(handler_state.file, buffer.data(), buffer.size());
        if (got > 0) wake.input.assign(buffer.data(), got);
        if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) hung_up_ = true;
    }
    if (ready.room) send();
    wake.hung_up = hung_up_ = hung_up_ || wake.hung_up;
    return wake;
}

void SystemTty::suspend() {
    give_back();
    stop_catching_signals();
    // The whole job, as the terminal's own Ctrl-Z would, or the shell would go on waiting for a parent such as make.
    kill(0, SIGTSTP);
    await_foreground();
    tcgetattr(handler_state.file, &handler_state.cooked);
    catch_waking_signals(true);
    make_raw();
}

} // namespace

bool Tty::is_present() {
    return isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1;
}

std::unique_ptr<Tty> Tty::open() {
    return std::make_unique<SystemTty>();
}

} // namespace halflight
