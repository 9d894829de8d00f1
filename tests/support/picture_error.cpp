#include "picture_error.hpp"

#include "games.hpp"
#include "halflight/base/bytes.hpp"
#include "halflight/term/layout/compose.hpp"

#include <png.h>

namespace halflight::testing {
namespace {

Grid<Rgb, Pixel> picture_in(const std::string& png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0) throw std::runtime_error(image.message);
    image.format = PNG_FORMAT_RGB;
    Grid<Rgb, Pixel> picture(static_cast<int>(image.width), static_cast<int>(image.height));
    png_image_finish_read(&image, nullptr, &picture.at(0, 0), 0, nullptr);
    return picture;
}

} // namespace

void Witness::feed(std::string_view bytes) {
    // libvterm knows neither images nor slots.
    for (std::size_t end = 0; (end = bytes.find("\x1b\\")) != std::string_view::npos; bytes.remove_prefix(end + 2)) {
        const std::size_t start = bytes.substr(0, end).rfind('\x1b');
        const std::string_view command = bytes.substr(start + 1, end - start - 1);
        screen.feed(bytes.substr(0, start));
        if (command.starts_with("_Ga=T")) image_.clear();
        if (command.starts_with("_Ga=T") || command.starts_with("_Gq=2")) {
            image_ += command.substr(command.find(';') + 1);
        }
        if (command.starts_with("]4")) labs_.clear();
        theme_.obey(bytes.substr(0, end + 2));
    }
    screen.feed(bytes);
    if (!labs_.empty()) return;
    Slots slots = fixed_slots();
    for (int slot = kFirstFixed; is_loaded_ && slot < count(slots); ++slot) slots[slot] = theme_.rgb(slot);
    std::ranges::transform(slots, std::back_inserter(labs_), oklab_of);
    slots_.emplace(slots);
}

Canvas Witness::exact(const Game& game) {
    Capabilities composed = capabilities_;
    if (is_loaded_) composed.colors = ColorDepth::truecolor;
    Canvas canvas = compose_canvas(*frame_of(game), {}, size_, composed);
    if (is_loaded_) slots_.value().apply(canvas.cells);
    return canvas;
}

double Witness::error(const Canvas& exact) const {
    double sum = 0;
    int dots = 0;
    exact.cells.each_place([&](CellPlace at) {
        const SeenCell seen = screen.at(at.x, at.y);
        // The game's own frame does not have the lines that teach the keys.
        if (exact.importance[at] == Importance::text || !seen.is_pixels()) return;
        const Cell cell = exact.cells[at];
        const unsigned wanted_dots = dots_of(cell.glyph).value();
        const unsigned seen_dots = dots_of(seen.glyph).value();
        for (unsigned dot = 1; dot < 1U << 12U; dot *= 2, ++dots) {
            const int wanted = color_number((wanted_dots & dot) != 0 ? cell.fg : cell.bg, ColorDepth::indexed);
            const int shown = std::max(kFirstFixed, (seen_dots & dot) != 0 ? seen.fg : seen.bg);
            if (shown != wanted) sum += 1e4 * squared_distance(labs_.at(wanted), labs_.at(shown));
        }
    });
    return std::sqrt(sum / std::max(1, dots));
}

double Witness::error(const Game& game) {
    if (image_.empty()) return error(exact(game));
    const Grid<Rgb, Pixel> picture = picture_in(from_base64(image_).value());
    const Pixels pixels = flatten(*frame_of(game), Colors::real, false);
    const int scale = picture.width() / kScreenSize;
    const int rows = picture.height() / scale;
    double sum = 0;
    for (int i = 0; i < rows * kScreenSize; ++i) {
        const Rgb wanted = kSwatches[pixels[first_of_middle(rows) * kScreenSize + i]].rgb;
        const Rgb shown = picture.at(i % kScreenSize * scale, i / kScreenSize * scale);
        if (shown != wanted) sum += 1e4 * squared_distance(oklab_of(wanted), oklab_of(shown));
    }
    return std::sqrt(sum / (rows * kScreenSize));
}

} // namespace halflight::testing
