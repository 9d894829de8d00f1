#pragma once

#include "halflight/term/layout/cells.hpp"
#include "halflight/term/paint/erasing.hpp"

#include <memory>

namespace halflight {

/// Stands where the screen may hold anything. It is like no cell that is ever wanted.
inline constexpr Cell kUnknownCell{U'\x1b'};

/// Turns the wanted cells into the bytes that get a terminal there from the cells painted last.
class Painter {
public:
    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    /// Empty if nothing has changed.
    virtual std::string paint(const Cells& wanted) = 0;
    /// Before `paint`: moves row `y` to the right, or to the left if `by` is negative, and returns whether it could.
    virtual bool slide(int /*y*/, int /*by*/) { return false; }
    /// Whether a long run of one colour costs no more than a short one.
    virtual bool can_erase() const { return false; }
    /// The same of a run of one glyph.
    virtual bool can_repeat() const { return false; }

    /// The screen may hold anything, so the next frame is painted whole.
    virtual void forget() = 0;
    /// Something else has moved the cursor. Only the tuned painter may be used beside anything that does.
    virtual void lose_cursor() {}
};

/// Paints through ncurses, for any terminal that terminfo knows. Throws a UserError if it does not know this one.
std::unique_ptr<Painter> make_curses_painter(const std::string& term, ColorDepth colors);

/// Sends as few bytes as it can, using only VT100's cursor moves, colours and, where it may erase, ECH, EL,
/// ICH and DCH. It uses REP only with `can_repeat`.
/// The terminal must have its output processing and automatic wrapping off.
std::unique_ptr<Painter> make_tuned_painter(ColorDepth colors, Erasing erasing, bool can_repeat = false);

} // namespace halflight
