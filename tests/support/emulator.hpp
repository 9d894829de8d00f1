#pragma once

#include "halflight/term/layout/canvas.hpp"

#include <memory>

struct VTerm;

namespace halflight::testing {

/// A cell as the terminal shows it. A colour is an xterm number, 0x1000000 + RGB, or kOwnColor.
struct SeenCell {
    static constexpr int kOwnColor = -1;

    char32_t glyph = U' ';
    int fg = kOwnColor;
    int bg = kOwnColor;

    int top() const { return glyph == U'▀' || glyph == U'█' ? fg : bg; }
    int bottom() const { return glyph == U'▄' || glyph == U'█' ? fg : bg; }
    bool is_pixels() const { return glyph == U' ' || glyph == U'▀' || glyph == U'▄' || glyph == U'█'; }
};

/// A terminal that is not ours: libvterm.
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
};

} // namespace halflight::testing
