#pragma once

#include "halflight/term/layout/canvas.hpp"

#include <memory>

struct VTerm;

namespace halflight::testing {

/// Which of 2x6 dots a block character fills, row by row from the lowest bit. Nothing for text.
std::optional<unsigned> dots_of(char32_t glyph);

/// A cell as the terminal shows it. A colour is an xterm number, 0x1000000 + RGB, or kOwnColor.
struct SeenCell {
    static constexpr int kOwnColor = -1;

    char32_t glyph = U' ';
    int fg = kOwnColor;
    int bg = kOwnColor;

    bool is_pixels() const { return dots_of(glyph).has_value(); }
};

/// A terminal's 256 colours, which libvterm can neither set nor tell.
struct Theme {
    /// xterm's, but for a few slots that the user has changed.
    Theme();
    /// Obeys the OSC 4 with which the bytes end, if they do, and returns the answer.
    std::string obey(std::string_view bytes);

    std::array<std::string, 256> slots; ///< As in "rgb:0000/5f5f/0000".
    bool is_settable = true;

    Rgb rgb(int slot) const;
    bool operator==(const Theme&) const = default;
};

/// A terminal that is not ours: libvterm, with REP added.
class Emulator {
public:
    explicit Emulator(WindowSize size);

    /// Returns the terminal's answers.
    std::string feed(std::string_view bytes);
    void resize(WindowSize size);

    SeenCell at(int x, int y) const;
    /// The screen's lines, with the picture as spaces.
    std::string text() const;
    /// The first cell that does not look as wanted, described; empty if there is none.
    std::string first_difference(const Cells& wanted, ColorDepth depth) const;

private:
    std::unique_ptr<VTerm, void (*)(VTerm*)> terminal_;
    WindowSize size_;
    std::string unfinished_;
    std::string last_glyph_;
};

} // namespace halflight::testing
