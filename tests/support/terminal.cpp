#include "terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstring>

namespace halflight::testing {
namespace {

void set_size(int file, WindowSize size) {
    const winsize window{static_cast<unsigned short>(size.rows), static_cast<unsigned short>(size.columns), 0, 0};
    ioctl(file, TIOCSWINSZ, &window);
}

} // namespace

Terminal::Terminal(const Arguments& command, TerminalOptions options)
    : screen(options.size), options_(std::move(options)), master_(posix_openpt(O_RDWR | O_NOCTTY)) {
    if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0) throw std::runtime_error("no pty");
    fcntl(master_, F_SETFD, FD_CLOEXEC);
    fcntl(master_, F_SETFL, O_NONBLOCK);
    // Kept open here, as a shell would keep it, so that its state outlasts the program.
    slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (options_.reports_size) set_size(slave_, options_.size);
    tcgetattr(slave_, &cooked_);
    if (child.emplace(fork()).id() == 0) {
        setsid();
        ioctl(slave_, TIOCSCTTY, 0);
        for (const int file : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(slave_, file);
        become({command, options_.environment, {}});
    }
}

Terminal::~Terminal() {
    hang_up();
    // A moment to go by itself, so that a game behind ssh or tmux is not left running.
    for (int i = 0; i < 100 && !child->status(); ++i) sleep_for(0.005);
}

void Terminal::hang_up() {
    if (master_ < 0) return;
    close(master_);
    close(slave_);
    master_ = slave_ = -1;
}

void Terminal::type(std::string_view bytes) {
    if (bytes.empty()) return;
    up_.push_back({clock_now() + options_.round_trip / 2, std::string(bytes)});
    send_due();
}

void Terminal::send_due() {
    for (; !up_.empty() && up_.front().due <= clock_now(); up_.pop_front()) {
        std::string& bytes = up_.front().bytes;
        bytes.erase(0, std::max<ssize_t>(0, write(master_, bytes.data(), bytes.size())));
        if (!bytes.empty() && master_ >= 0) break;
    }
}

void Terminal::hold(std::string_view key, Seconds time, Seconds delay) {
    const Seconds start = clock_now();
    type(key);
    for (int repeat = 0; delay + repeat / 30.0 < time; ++repeat) {
        pass(start + delay + repeat / 30.0 - clock_now());
        type(key);
    }
    pass(start + time - clock_now());
}

void Terminal::resize(WindowSize size) {
    screen.resize(size);
    set_size(master_, size);
}

void Terminal::deliver(const std::string& bytes) {
    received += bytes;
    last_received = clock_now();
    // What libvterm does not know, or is not asked, is answered here.
    std::string answers;
    const std::size_t first = received.size() - bytes.size();
    // It stops at a zero byte too, which does no harm.
    const auto next_final = [&](std::size_t from) {
        return from + std::strcspn(received.c_str() + from, "uncq\\") + 1;
    };
    for (std::size_t end = next_final(first); end <= received.size(); end = next_final(end)) {
        const std::string_view so_far(received.data(), end);
        if (so_far.ends_with("\x1b[>15u")) kitty_flags_ = 15;
        if (so_far.ends_with("\x1b[<u")) kitty_flags_ = 0;
        if (!options_.name.empty() && so_far.ends_with("\x1b[>0q")) answers += "\x1bP>|" + options_.name + "\x1b\\";
        if (theme) answers += theme->obey(so_far);
        if (options_.kitty_keys && so_far.ends_with("\x1b[?u")) answers += fmt::format("\x1b[?{}u", kitty_flags_);
        if (!options_.emulates && so_far.ends_with("\x1b[5n")) answers += "\x1b[0n";
        if (!options_.emulates && so_far.ends_with("\x1b[c")) answers += "\x1b[?1;2c";
    }
    if (options_.emulates) answers += screen.feed(bytes);
    if (const std::size_t narrow = answers.find(";2R"); options_.wide_blocks && narrow != std::string::npos) {
        answers.replace(narrow, 3, ";3R");
    }
    if (options_.answers) type(answers);
}

void Terminal::pump(Seconds timeout) {
    for (const auto* queue : {&down_, &up_}) {
        if (!queue->empty()) timeout = std::min(timeout, queue->front().due - clock_now());
    }
    pollfd waiting{reads ? master_ : -1, POLLIN, 0};
    if (timeout > 0) poll(&waiting, 1, static_cast<int>(std::ceil(timeout * 1000)));
    const Seconds now = clock_now();
    std::array<char, 16384> packet; // NOLINT(*-member-init): filled by read
    const std::size_t most = options_.rate == kForever ? packet.size() : 256;
    for (ssize_t got = 0; reads && (got = read(master_, packet.data(), most)) > 0;) {
        link_free_at_ = std::max(link_free_at_, now) + static_cast<double>(got) / options_.rate;
        down_.push_back({link_free_at_ + options_.round_trip / 2, std::string(packet.data(), got)});
    }
    for (; !down_.empty() && down_.front().due <= now; down_.pop_front()) deliver(down_.front().bytes);
    send_due();
}

void Terminal::pass(Seconds time) {
    for (const Seconds end = clock_now() + time; clock_now() < end;) pump(end - clock_now());
}

bool Terminal::wait_until(const std::function<bool()>& done, Seconds limit) {
    for (const Seconds end = clock_now() + limit; clock_now() < end; pump(0.01)) {
        if (done()) return true;
    }
    return done();
}

bool Terminal::wait_for(std::string_view text) {
    return wait_until([&] { return screen.text().find(text) != std::string::npos; });
}

bool Terminal::wait_for_quiet(Seconds quiet) {
    const Seconds start = clock_now();
    return wait_until([&] { return down_.empty() && clock_now() - std::max(start, last_received) > quiet; });
}

int Terminal::wait_for_exit() {
    if (!wait_until([&] { return child->status().has_value(); })) return -1;
    pump(0);
    wait_until([&] { return down_.empty() && up_.empty(); });
    return child->wait();
}

std::string Terminal::damage() {
    std::string found;
    termios now{};
    tcgetattr(slave_, &now);
    if (now.c_lflag != cooked_.c_lflag || now.c_iflag != cooked_.c_iflag || now.c_oflag != cooked_.c_oflag) {
        found += "termios ";
    }
    if ((fcntl(slave_, F_GETFL) & O_NONBLOCK) != 0) found += "non-blocking ";
    const auto last = [&](int mode, char letter) {
        return received.rfind(fmt::format("\x1b[?{}{}", mode, letter)) + 1;
    };
    for (const int mode : {1049, 2004, 1002, 1006, 1004, 9001, 2026}) {
        if (last(mode, 'h') > last(mode, 'l')) found += fmt::format("mode {} on ", mode);
    }
    for (const int mode : {7, 25}) {
        if (last(mode, 'l') > last(mode, 'h')) found += fmt::format("mode {} off ", mode);
    }
    if (count_of(received, "\x1b[>15u") != count_of(received, "\x1b[<u")) found += "kitty keys ";

    if (theme && theme != Theme{}) found += "palette ";

    termios raw = now;
    cfmakeraw(&raw);
    tcsetattr(slave_, TCSANOW, &raw);
    pollfd waiting{slave_, POLLIN, 0};
    if (poll(&waiting, 1, 20) > 0) found += "unread input ";
    tcsetattr(slave_, TCSANOW, &now);
    return found;
}

int frames_in(std::string_view bytes) {
    return count_of(bytes, "\x1b[5n") - count_of(bytes, "\x1b[5n\x1b[5n") - (bytes.starts_with("\x1b[5n") ? 1 : 0);
}

int count_of(std::string_view text, std::string_view part) {
    int found = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++found;
    return found;
}

} // namespace halflight::testing
