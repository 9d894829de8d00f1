#include "halflight/term/paint/pen.hpp"

namespace halflight {

void Pen::clear_screen() {
    lose_cursor();
    fg_ = bg_ = std::nullopt;
    bytes_ += "\x1b[0m";
    set_colors(std::nullopt, TermColor::black);
    bytes_ += "\x1b[2J";
}

void Pen::print(char32_t glyph, int times) {
    const std::size_t start = bytes_.size();
    append_utf8(bytes_, glyph);
    const auto size = static_cast<int>(bytes_.size() - start);
    if (print_cost(size, times, can_repeat_) < size * times) {
        sequence(times - 1, 'b');
    } else {
        for (int again = 1; again < times; ++again) bytes_.append(bytes_, start, size);
    }
    cursor_.x += times;
}

std::string Pen::take_bytes() {
    std::string taken = bytes_; // A copy, so that the buffer keeps its room.
    bytes_.clear();
    return taken;
}

void Pen::set_colors(std::optional<TermColor> fg, TermColor bg) {
    const bool new_fg = fg && fg != fg_;
    const bool new_bg = bg != bg_;
    if (new_fg) fg_ = fg;
    bg_ = bg;
    if ((!new_fg && !new_bg) || depth_ == ColorDepth::mono) return;
    bytes_ += "\x1b[";
    const auto add = [&](TermColor color, bool background) {
        // The usual kind is written in place, since a frame has about a hundred.
        if (depth_ != ColorDepth::indexed || color == TermColor::own) {
            bytes_ += color_parameters(color, depth_, background);
        } else {
            bytes_ += background ? "48;5;" : "38;5;";
            number(color_number(color, depth_));
        }
    };
    if (new_fg) add(*fg, false);
    if (new_fg && new_bg) bytes_ += ';';
    if (new_bg) add(bg, true);
    bytes_ += 'm';
}

void Pen::number(int n) {
    if (n >= 10) number(n / 10);
    bytes_ += static_cast<char>('0' + n % 10);
}

void Pen::sequence(int n, char letter) {
    bytes_ += '\x1b';
    bytes_ += '[';
    if (n != 1) number(n);
    bytes_ += letter;
}

void Pen::move(CellPlace to) {
    const int before = count(bytes_);
    if (cursor_.y != kUnknown) step_to(to);
    if (cursor_.y == kUnknown || count(bytes_) - before >= jump_cost(to)) {
        bytes_.resize(before);
        bytes_ += "\x1b[";
        if (to.y > 0) number(to.y + 1);
        if (to.x > 0) {
            bytes_ += ';';
            number(to.x + 1);
        }
        bytes_ += 'H';
    }
    cursor_ = to;
}

void Pen::step_to(CellPlace to) {
    if (cursor_.x == kUnknown) {
        bytes_ += '\r';
        cursor_.x = 0;
    }
    const int left = cursor_.x - to.x;
    if (left < 0) {
        sequence(-left, 'C');
    } else if (left > 0 && to.x == 0) {
        bytes_ += '\r';
    } else if (left <= sequence_cost(left)) {
        bytes_.append(left, '\b');
    } else {
        sequence(left, 'D');
    }
    // Neither a line feed nor a reverse one can scroll, since the row that they go to exists.
    const int down = to.y - cursor_.y;
    if (down == -1) {
        bytes_ += "\x1bM";
    } else if (down < 0) {
        sequence(-down, 'A');
    } else if (down <= sequence_cost(down)) {
        bytes_.append(down, '\n');
    } else {
        sequence(down, 'B');
    }
}

} // namespace halflight
