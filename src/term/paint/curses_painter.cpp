#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/term/paint/painter.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <clocale>
#include <cstdio>
#include <map>

#include <curses.h>

namespace halflight {
namespace {

// Without its extended colours, ncurses has eight bits for a cell's pair.
#if NCURSES_EXT_COLORS
constexpr int kMostPairs = SHRT_MAX;
#else
constexpr int kMostPairs = 256;
#endif

/// ncurses writes into a scratch file, not to the terminal, because `refresh` would block on a full link.
class CursesPainter final : public Painter {
public:
    CursesPainter(const std::string& term, ColorDepth depth)
        : sink_(std::tmpfile(), std::fclose), cells_depth_(depth), depth_(depth) {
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
        if (!put_cells(wanted, afresh)) {
            // The pairs have run out, but many were for earlier frames. ncurses repaints any that is defined anew.
            pairs_.clear();
            put_cells(wanted, true);
        }
        shown_ = wanted;
        wrefresh(stdscr);
        return take_output();
    }

private:
    /// False if some cell had to make do with another's colours.
    bool put_cells(const Cells& wanted, bool all) {
        ran_out_ = false;
        for (int y = 0; y < wanted.height(); ++y) {
            for (int x = 0; x < wanted.width(); ++x) {
                const Cell cell = wanted.at(x, y);
                if (cell.glyph == kWideTail || (!all && cell == shown_.at(x, y))) continue;
                const std::array<wchar_t, 2> glyph{static_cast<wchar_t>(cell.glyph), L'\0'};
                cchar_t character{};
                // A terminal of eight colours makes the bright ones with bold.
                const bool is_bold = COLORS == 8 && cells_depth_ == ColorDepth::sixteen && is_bright(cell.fg);
                setcchar(&character, glyph.data(), is_bold ? A_BOLD : A_NORMAL, pair_for(cell), nullptr);
                mvwadd_wch(stdscr, y, x, &character);
            }
        }
        return !ran_out_;
    }

    /// By hand, since the ncurses of macOS has no `alloc_pair`.
    short pair_for(Cell cell) {
        if (depth_ == ColorDepth::mono) return 0;
        const auto number = [&](TermColor color) {
            if (depth_ != cells_depth_) color = term_color(rgb_of(color, cells_depth_), depth_);
            return static_cast<short>(color_number(color, depth_) % COLORS);
        };
        const std::pair colors(number(cell.bg), number(cell.fg));
        const auto next = pairs_.lower_bound(colors);
        if (next != pairs_.end() && next->first == colors) return next->second;
        if (std::ssize(pairs_) + 1 < std::min(COLOR_PAIRS, kMostPairs)) {
            const auto pair = static_cast<short>(pairs_.size() + 1);
            init_pair(pair, colors.second, colors.first);
            return pairs_.emplace_hint(next, colors, pair)->second;
        }
        ran_out_ = true;
        // A neighbour in this order has the same background, if any pair does.
        if (next != pairs_.end() && next->first.first == colors.first) return next->second;
        return next == pairs_.begin() ? short{0} : std::prev(next)->second;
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
    ColorDepth cells_depth_;
    ColorDepth depth_; ///< Less, if terminfo knows of fewer colours.
    SCREEN* screen_ = nullptr;
    Cells shown_;
    std::map<std::pair<short, short>, short> pairs_; ///< By background, then foreground.
    bool ran_out_ = false;
};

} // namespace

std::unique_ptr<Painter> make_curses_painter(const std::string& term, ColorDepth colors) {
    return std::make_unique<CursesPainter>(term, colors);
}

} // namespace halflight
