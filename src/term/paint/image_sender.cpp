#include "halflight/term/paint/image_sender.hpp"

#include "halflight/base/oklab.hpp"
#include "halflight/base/png.hpp"
#include "halflight/term/paint/kitty_graphics.hpp"

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

/// The view's rows of the buffer, with the curtain closing from their edges.
std::vector<Color> rows_in_view(const Frame& frame, const Viewport& viewport) {
    std::vector<Color> rows(static_cast<std::size_t>(viewport.rows) * kScreenSize, color::black);
    for (int line = 0; line < viewport.rows; ++line) {
        if (Viewport::is_curtained(frame, line, viewport.rows)) continue;
        const int y = viewport.first_row() + line;
        for (int x = 0; x < kScreenSize; ++x) {
            rows[line * kScreenSize + x] = frame.palette.swatch_at(frame.scene[x][y], bayer(x, y));
        }
    }
    return rows;
}

/// Most terminals blur what they stretch, so a picture is enlarged first, as far as the link allows.
int enlargement(Budget budget, const Area& area) {
    constexpr double kRoomy = 4000; // Bytes.
    constexpr int kWide = 100;      // Columns.
    if (budget.is_moving) return budget.bytes >= kRoomy ? 2 : 1;
    return budget.bytes >= 2 * kRoomy && area.columns >= kWide ? 8 : 4;
}

float squared_error(SwatchId one, SwatchId other) {
    static const auto labs = [] {
        std::array<Lab, kSwatchCount> all;
        std::ranges::transform(kSwatches, all.begin(), oklab_of, &Swatch::rgb);
        return all;
    }();
    return static_cast<float>(1e4 * squared_distance(labs[one], labs[other]));
}

/// A PNG pays for each run of one colour, and for each copy from the row above. So each is made as long as it can be
/// within the tolerance. Returns the error.
double roughen(std::vector<SwatchId>& pixels, double tolerance) {
    double total = 0;
    for (int at = 0; at < count(pixels);) {
        const auto stretch = [&](auto source) {
            std::pair<int, double> found; // Its length, and its error.
            for (int i = at; i < std::min(count(pixels), at + kScreenSize); ++i) {
                const double error = found.second + squared_error(pixels[i], source(i));
                if (error > tolerance) break;
                found = {found.first + 1, error};
            }
            return found;
        };
        const auto same = [color = pixels[at]](int /*i*/) { return color; };
        const auto above = [&](int i) { return pixels[i < kScreenSize ? at : i - kScreenSize]; };
        const auto run = stretch(same);
        const auto copy = stretch(above);
        const bool copies = copy.first > run.first;
        total += (copies ? copy : run).second;
        const int end = at + (copies ? copy : run).first;
        for (int i = at; i < end; ++i) pixels[i] = copies ? above(i) : same(i);
        at = end;
    }
    return std::sqrt(total / count(pixels));
}

/// The cells that no text or map has taken, as a few rectangles, the largest first. The image goes round the rest
/// instead of under it, because terminals and their graphics drivers disagree about how backgrounds cover an image.
std::vector<Area> open_areas(const Cells& cells, const Area& picture) {
    std::vector<Area> areas;
    for (int y = picture.top; y < picture.bottom(); ++y) {
        for (int x = picture.left; x < picture.right(); ++x) {
            const int left = x;
            while (x < picture.right() && cells.at(x, y) == Cell::solid(TermColor::own)) ++x;
            const auto above = std::ranges::find_if(
                areas, [&](const Area& area) { return area.left == left && area.right() == x && area.bottom() == y; });
            if (above != areas.end()) {
                ++above->rows;
            } else if (x > left) {
                areas.push_back({left, y, x - left, 1});
            }
        }
    }
    std::ranges::sort(areas, std::greater{}, [](const Area& area) { return area.columns * area.rows; });
    return areas;
}

/// The pixels of the enlarged view that lie in some of its cells, to the nearest one.
Placement place(const Area& cells, const Viewport& viewport, int scale) {
    const Area& all = viewport.area;
    const auto span = [](int from, int to, int of, int pixels) {
        const int first = std::min(pixels - 1, (2 * from * pixels + of) / (2 * of));
        return std::pair(first, std::max(1, (2 * to * pixels + of) / (2 * of) - first));
    };
    const auto [x, width] = span(cells.left - all.left, cells.right() - all.left, all.columns, scale * kScreenSize);
    const auto [y, height] = span(cells.top - all.top, cells.bottom() - all.top, all.rows, scale * viewport.rows);
    return {cells, {x, y, width, height}};
}

} // namespace

Presented ImageSender::send(const Frame& frame, const Viewport& viewport, const Cells& cells, Budget budget) {
    std::vector<Area> areas = open_areas(cells, viewport.area);
    if (areas.empty()) return {remove()};
    std::vector<SwatchId> rows = rows_in_view(frame, viewport);
    if (rows == shown_ && areas == areas_ && (budget.is_moving || !shown_moving_)) return {.is_final = !shown_moving_};

    const int id = kImageIds[id_ == kImageIds[0] ? 1 : 0];
    const int scale = enlargement(budget, viewport.area);
    std::vector<Placement> parts(areas.size());
    std::ranges::transform(areas, parts.begin(), [&](const Area& area) { return place(area, viewport, scale); });
    Presented presented;
    const auto bytes_at = [&](double tolerance) {
        std::vector<SwatchId> rough = rows;
        const double error = tolerance > 0 ? roughen(rough, tolerance) : 0;
        presented = {show_image(id, encode_png(rough, scale), parts), error, !budget.is_moving};
        return static_cast<double>(presented.bytes.size());
    };
    if (budget.is_moving) {
        tolerance_.fit(budget.bytes, bytes_at);
    } else {
        bytes_at(0);
    }
    presented.bytes += remove();
    id_ = id;
    shown_ = std::move(rows);
    areas_ = std::move(areas);
    shown_moving_ = budget.is_moving;
    return presented;
}

std::string ImageSender::remove() {
    shown_.clear();
    return id_ == 0 ? "" : delete_image(std::exchange(id_, 0));
}

} // namespace halflight
