#pragma once

#include "halflight/term/layout/cells.hpp"
#include "halflight/term/layout/slots.hpp"
#include "halflight/term/paint/erasing.hpp"

#include <memory>

namespace halflight {

/// Turns the wanted cells into the bytes that get a terminal there from the cells painted last.
class Painter {
public:
    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    /// Empty if nothing has changed.
    virtual std::string paint(const Cells& wanted) = 0;
    /// The screen may hold anything, so the next frame is painted whole.
    virtual void forget() = 0;
    /// Something else has moved the cursor. Only the tuned painter may be used beside anything that does.
    virtual void lose_cursor() {}
    /// In haste, a frame takes about half the time to paint and a quarter more bytes.
    virtual void set_haste(bool /*hurries*/) {}
};

/// Paints through ncurses, for any terminal that terminfo knows. Throws a UserError if it does not know this one.
std::unique_ptr<Painter> make_curses_painter(const std::string& term, ColorDepth colors);

/// Sends as few bytes as it can, using only VT100's cursor moves, colours and, where it may erase, ECH, EL,
/// ICH and DCH.
/// The terminal must have its output processing and automatic wrapping off.
std::unique_ptr<Painter> make_tuned_painter(ColorDepth colors, Erasing erasing);

/// Takes cells in truecolor, and gives a painter of 256 colours the slot that is most like each.
std::unique_ptr<Painter> make_slot_painter(std::unique_ptr<Painter> painter, const Slots& slots);

} // namespace halflight
