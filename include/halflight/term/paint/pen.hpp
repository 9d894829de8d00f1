#pragma once

#include "halflight/term/layout/cells.hpp"

#include <optional>

namespace halflight {

/// A terminal's cursor and colours as the tuned painter has left them, and the cheapest bytes that change them.
class Pen {
public:
    explicit Pen(ColorDepth depth) : depth_(depth) {}

    /// To black, where the terminal clears with the current background. Assumes nothing of what came before.
    void clear_screen();
    /// With no `fg`, that is left as it is.
    void set_colors(std::optional<TermColor> fg, TermColor bg);

    /// Nothing while the cursor's place is not known.
    const std::optional<CellPlace>& cursor() const { return cursor_; }
    void move_to(CellPlace to);
    /// The terminal may not agree about where the last glyph left the cursor.
    void lose_cursor() { cursor_.reset(); }
    void print(std::string_view glyph) {
        bytes_ += glyph;
        if (cursor_) ++cursor_->x;
    }
    void print_spaces(int cells) {
        bytes_.append(cells, ' ');
        if (cursor_) cursor_->x += cells;
    }
    /// Paints cells with the background, and leaves the cursor where it is.
    void erase(int cells) { sequence(cells, 'X'); }

    static constexpr int digits(int number) { return number < 10 ? 1 : number < 100 ? 2 : number < 1000 ? 3 : 4; }
    /// Of "ESC [ n letter", where 1 may be left out.
    static constexpr int sequence_cost(int n) { return n == 1 ? 3 : 3 + digits(n); }
    static constexpr int across_cost(int from, int to) {
        if (to == from) return 0;
        return to > from ? sequence_cost(to - from) : to == 0 ? 1 : std::min(from - to, sequence_cost(from - to));
    }
    static constexpr int down_cost(int rows) {
        return rows >= 0 ? std::min(rows, sequence_cost(rows)) : std::min(-2 * rows, sequence_cost(-rows));
    }
    static constexpr int jump_cost(CellPlace to) {
        return 3 + digits(to.y + 1) + (to.x == 0 ? 0 : 1 + digits(to.x + 1));
    }

    std::string take_bytes();

private:
    void sequence(int n, char letter);
    void number(int n);

    ColorDepth depth_;
    std::string bytes_;
    std::optional<CellPlace> cursor_;
    std::optional<TermColor> fg_;
    std::optional<TermColor> bg_;
};

} // namespace halflight
