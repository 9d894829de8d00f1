#include "emulator.hpp"

#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <fmt/format.h>
#include <vterm.h>

#include <bit>

namespace halflight::testing {
namespace {

constexpr int kRgbMark = 0x1000000;

int number_of(const VTermColor& color) {
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color)) return SeenCell::kOwnColor;
    return VTERM_COLOR_IS_INDEXED(&color) ? color.indexed.idx
                                          : kRgbMark + (color.rgb.red << 16) + (color.rgb.green << 8) + color.rgb.blue;
}

int expected_number(TermColor color, ColorDepth depth) {
    if (depth == ColorDepth::mono || color == TermColor::own) return SeenCell::kOwnColor;
    return color_number(color, depth) + (depth == ColorDepth::truecolor ? kRgbMark : 0);
}

bool looks_like(const SeenCell& seen, Cell wanted, ColorDepth depth) {
    const int fg = expected_number(wanted.fg, depth);
    const int bg = expected_number(wanted.bg, depth);
    if (wanted.glyph == kWideTail) return seen.glyph == kWideTail;
    if (depth != ColorDepth::mono && (wanted.is_solid() || dots_of(wanted.glyph))) {
        const auto seen_dots = dots_of(seen.glyph);
        const unsigned wanted_dots = dots_of(wanted.glyph).value_or(0);
        for (unsigned dot = 1; seen_dots && dot < 1U << 12U; dot *= 2) {
            if (((*seen_dots & dot) != 0 ? seen.fg : seen.bg) != ((wanted_dots & dot) != 0 ? fg : bg)) return false;
        }
        return seen_dots.has_value();
    }
    return seen.glyph == wanted.glyph && seen.fg == fg && seen.bg == bg;
}

} // namespace

std::optional<unsigned> dots_of(char32_t glyph) {
    // From Unicode's charts, not from the game's own table.
    const auto rows = [](unsigned pattern, unsigned count) {
        unsigned dots = 0;
        for (unsigned row = 0; row < 6; ++row) dots |= (pattern >> (2 * (row * count / 6)) & 3U) << (2 * row);
        return dots;
    };
    if (glyph >= 0x1fb00 && glyph <= 0x1fb3b) {
        // The sextants count up in binary, without the two that are a left and a right half.
        unsigned pattern = glyph - 0x1fb00 + 1;
        pattern += pattern >= 21 ? 1 : 0;
        return rows(pattern + (pattern >= 42 ? 1 : 0), 3);
    }
    constexpr std::array<unsigned, 10> kFrom2596{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    if (glyph >= 0x2596 && glyph <= 0x259f) return rows(kFrom2596[glyph - 0x2596], 2);
    constexpr std::array<unsigned, 6> kOthers{0, 3, 12, 15, 5, 10};
    const std::size_t other = std::u32string_view(U" ▀▄█▌▐").find(glyph);
    return other < kOthers.size() ? std::optional(rows(kOthers[other], 2)) : std::nullopt;
}

Theme::Theme() {
    for (int slot = kFirstFixed; slot < count(slots); ++slot) {
        const Rgb fixed = rgb_of(xterm_color(slot), ColorDepth::indexed);
        slots[slot] = fmt::format("rgb:{:04x}/{:04x}/{:04x}", fixed.r * 0x101, fixed.g * 0x101, fixed.b * 0x101);
    }
    slots[22] = "rgb:1234/5678/9abc";
    slots[52] = slots[236] = "rgb:eeee/e8e8/d5d5";
}

std::string Theme::obey(std::string_view bytes) {
    if (!bytes.ends_with("\x1b\\")) return {};
    bytes.remove_suffix(2);
    const auto fields = split(bytes.substr(bytes.rfind('\x1b') + 1), ';');
    if (fields.size() != 3 || fields[0] != "]4") return {};
    std::string& slot = slots.at(parse_integer(fields[1]).value());
    if (fields[2] == "?") return fmt::format("\x1b]4;{};{}\x1b\\", fields[1], slot);
    const auto levels = split(fields[2].substr(4), '/');
    if (!is_settable) return {};
    slot = levels[0].size() == 4 ? std::string(fields[2])
                                 : fmt::format("rgb:{0}{0}/{1}{1}/{2}{2}", levels[0], levels[1], levels[2]);
    return {};
}

Rgb Theme::rgb(int slot) const {
    const auto level = [&](int at) {
        return static_cast<std::uint8_t>(std::stoi(slots.at(slot).substr(at, 2), nullptr, 16));
    };
    return {level(4), level(9), level(14)};
}

Emulator::Emulator(WindowSize size) : terminal_(vterm_new(size.rows, size.columns), vterm_free), size_(size) {
    vterm_set_utf8(terminal_.get(), 1);
    VTermScreen* screen = vterm_obtain_screen(terminal_.get());
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

std::string Emulator::feed(std::string_view bytes) {
    // libvterm mangles a character that is split between two writes, so the end of one waits for the next.
    unfinished_ += bytes;
    std::size_t whole = unfinished_.size();
    for (int back = 1; back <= std::min(3, count(unfinished_)); ++back) {
        // A first byte starts with as many ones as its character has bytes.
        if (std::countl_one(static_cast<unsigned char>(unfinished_.end()[-back])) > back) {
            whole = unfinished_.size() - back;
        }
    }
    std::string expanded;
    for (std::size_t at = 0; at < whole; ++at) {
        const char byte = unfinished_[at];
        const std::size_t final = byte == '\x1b' ? unfinished_.find_first_not_of("[0123456789", at + 1) : at;
        if (final == std::string::npos) {
            whole = at; // It may yet turn out to be REP.
        } else if (final > at + 1 && unfinished_[final] == 'b') {
            // The standard defines it only straight after a glyph.
            const int times = std::stoi(unfinished_.substr(at + 2, final - at));
            for (int i = 0; i < times; ++i) expanded += last_glyph_;
            at = final;
        } else {
            if (std::countl_one(static_cast<unsigned char>(byte)) != 1) last_glyph_.clear();
            last_glyph_ += byte;
            expanded += byte;
        }
    }
    vterm_input_write(terminal_.get(), expanded.data(), expanded.size());
    unfinished_.erase(0, whole);
    std::string answers(vterm_output_get_buffer_current(terminal_.get()), '\0');
    vterm_output_read(terminal_.get(), answers.data(), answers.size());
    return answers;
}

void Emulator::resize(WindowSize size) {
    size_ = size;
    vterm_set_size(terminal_.get(), size.rows, size.columns);
}

SeenCell Emulator::at(int x, int y) const {
    VTermScreenCell cell{};
    vterm_screen_get_cell(vterm_obtain_screen(terminal_.get()), {y, x}, &cell);
    const char32_t glyph = cell.chars[0] == 0 ? U' ' : cell.chars[0] == UINT32_MAX ? kWideTail : cell.chars[0];
    return {glyph, number_of(cell.fg), number_of(cell.bg)};
}

std::string Emulator::text() const {
    std::string text;
    for (int y = 0; y < size_.rows; ++y) {
        for (int x = 0; x < size_.columns; ++x) {
            if (const SeenCell cell = at(x, y); cell.glyph != kWideTail) {
                append_utf8(text, cell.is_pixels() ? U' ' : cell.glyph);
            }
        }
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

std::string Emulator::first_difference(const Cells& wanted, ColorDepth depth) const {
    for (int y = 0; y < wanted.height(); ++y) {
        for (int x = 0; x < wanted.width(); ++x) {
            const SeenCell seen = at(x, y);
            const Cell cell = wanted.at(x, y);
            if (looks_like(seen, cell, depth)) continue;
            return fmt::format("cell {},{} is U+{:04X} in {} on {}, not U+{:04X} in {} on {}", x, y,
                               static_cast<int>(seen.glyph), seen.fg, seen.bg, static_cast<int>(cell.glyph),
                               expected_number(cell.fg, depth), expected_number(cell.bg, depth));
        }
    }
    return {};
}

} // namespace halflight::testing
