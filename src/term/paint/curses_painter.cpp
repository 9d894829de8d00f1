#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/term/paint/painter.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>

#include <curses.h>

namespace halflight {
namespace {

/// ncurses writes into a scratch file, not to the terminal, because `refresh` would block on a full link.
class CursesPainter final : public Painter {
public:
    CursesPainter(const std::string& term, ColorDepth depth) : sink_(std::tmpfile(), std::fclose), depth_(depth) {
        if (!sink_) throw UserError("the ncurses painter needs a writable folder for temporary files");
        // Whether the terminal takes UTF-8 is settled elsewhere; ncursesw only has to be told to write it.
        if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
        screen_ = newterm(term.c_str(), sink_.get(), sink_.get());
        if (screen_ == nullptr) throw UserError(fmt::format("ncurses cannot drive the terminal {}", in_quotes(term)));
        nonl();
        typeahead(-1);
        leaveok(stdscr, TRUE);
        if (depth_ != ColorDepth::mono && start_color() == ERR) depth_ = ColorDepth::mono;
        if (depth_ != ColorDepth::mono && COLORS < 256) depth_ = ColorDepth::sixteen;
        // The first refresh sends the terminal's set-up, which is the tty's business and has been done.
        wrefresh(stdscr);
        take_output();
        forget();
    }
    CursesPainter(const CursesPainter&) = delete;
    CursesPainter& operator=(const CursesPainter&) = delete;
    ~CursesPainter() override {
        set_term(screen_);
        endwin();
        delscreen(screen_);
    }

    void forget() override { shown_ = {}; }

    std::string paint(const Cells& wanted) override {
        set_term(screen_);
        const bool afresh = shown_.width() != wanted.width() || shown_.height() != wanted.height();
        if (afresh) {
            resize_term(wanted.height(), wanted.width());
            wclear(stdscr);
        }
        wanted.each_place([&](CellPlace at) {
            const Cell cell = wanted[at];
            if (cell.glyph == kWideTail || (!afresh && cell == shown_[at])) return;
            const std::array<wchar_t, 2> glyph{static_cast<wchar_t>(cell.glyph), L'\0'};
            cchar_t character{};
            setcchar(&character, glyph.data(), A_NORMAL, pair_for(cell), nullptr);
            mvwadd_wch(stdscr, at.y, at.x, &character);
        });
        shown_ = wanted;
        wrefresh(stdscr);
        return take_output();
    }

private:
    short pair_for(Cell cell) const {
        if (depth_ == ColorDepth::mono) return 0;
        const auto number = [&](Color color) { return terminal_color(color, depth_) % COLORS; };
        return static_cast<short>(std::max(0, alloc_pair(number(cell.fg), number(cell.bg))));
    }

    std::string take_output() {
        std::fflush(sink_.get());
        const int file = fileno(sink_.get());
        std::string bytes(std::max<off_t>(0, lseek(file, 0, SEEK_CUR)), '\0');
        if (pread(file, bytes.data(), bytes.size(), 0) != static_cast<ssize_t>(bytes.size())) {
            throw UserError("the ncurses painter cannot read its scratch file");
        }
        lseek(file, 0, SEEK_SET);
        return bytes;
    }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> sink_;
    ColorDepth depth_;
    SCREEN* screen_ = nullptr;
    Cells shown_;
};

} // namespace

std::unique_ptr<Painter> make_curses_painter(const std::string& term, ColorDepth colors) {
    return std::make_unique<CursesPainter>(term, colors);
}

} // namespace halflight
