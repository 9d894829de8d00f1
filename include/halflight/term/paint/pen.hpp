#pragma once

#include "halflight/base/text.hpp"
#include "halflight/term/paint/move_costs.hpp"

#include <optional>

namespace halflight {

/// A terminal's cursor and colours as the tuned painter has left them, and the cheapest bytes that change them.
class Pen {
public:
    Pen(ColorDepth depth, bool can_repeat) : depth_(depth), can_repeat_(can_repeat) {}

    ColorDepth depth() const { return depth_; }
    bool can_repeat() const { return can_repeat_; }

    /// To black, where the terminal clears with the current background. Assumes nothing of what came before.
    void clear_screen();
    /// With no `fg`, that is left as it is.
    void set_colors(std::optional<TermColor> fg, TermColor bg);
    std::optional<TermColor> fg() const { return fg_; }
    std::optional<TermColor> bg() const { return bg_; }

    CellPlace cursor() const { return cursor_; }
    void move_to(CellPlace to) {
        if (to != cursor_) move(to);
    }
    void lose_column() { cursor_.x = kUnknown; }
    void lose_cursor() { cursor_ = {kUnknown, kUnknown}; }
    void print(char32_t glyph, int times = 1);
    /// Paints cells with the background, and leaves the cursor where it is.
    void erase(int cells) { sequence(cells, 'X'); }
    void erase_rest_of_row() { sequence(1, 'K'); }
    /// Moves the rest of the row to the right, or to the left if negative, and leaves the cursor where it is.
    void slide(int columns) { sequence(std::abs(columns), columns > 0 ? '@' : 'P'); }

    std::string take_bytes();

private:
    static constexpr int kUnknown = MoveCosts::kUnknown;

    /// By steps from the cursor, or by a jump if that is no longer.
    void move(CellPlace to);
    void step_to(CellPlace to);
    void sequence(int n, char letter);
    void number(int n);

    ColorDepth depth_;
    bool can_repeat_;
    std::string bytes_;
    CellPlace cursor_{kUnknown, kUnknown};
    std::optional<TermColor> fg_;
    std::optional<TermColor> bg_;
};

} // namespace halflight
