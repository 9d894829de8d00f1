#include "halflight/term/paint/kitty_graphics.hpp"
#include "halflight/term/paint/presenter.hpp"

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
int enlargement(Quality quality, const Area& area) {
    constexpr double kRoomy = 8000; // Bytes.
    constexpr int kWide = 100;      // Columns.
    const bool has_room = quality.most_bytes >= kRoomy;
    if (quality.detail.coarseness > 0) return has_room ? 2 : 1;
    return has_room && area.columns >= kWide ? 8 : 4;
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

class PixelPresenter final : public Presenter {
public:
    PixelPresenter(std::unique_ptr<Painter> painter, Capabilities capabilities)
        : painter_(std::move(painter)), capabilities_(capabilities) {}

    Presented present(const Frame& frame, const Overlay& overlay, WindowSize size, Quality quality) override {
        const auto layout = lay_out(size, capabilities_, frame.map.has_value());
        if (!frame.hud || !layout) {
            Capabilities halves = capabilities_;
            halves.picture = PictureKind::half;
            std::string bytes = painter_->paint(compose(frame, overlay, size, halves, quality.detail));
            return {bytes.append(remove_image())};
        }
        const Cells cells = compose(frame, overlay, size, capabilities_);
        // Text goes first, since clearing the screen takes images with it.
        std::string bytes = painter_->paint(cells);
        return {bytes.append(update_image(frame, layout->picture, open_areas(cells, layout->picture.area), quality))};
    }

    void forget() override {
        painter_->forget();
        shown_.clear();
    }

private:
    std::string update_image(const Frame& frame, const Viewport& viewport, std::vector<Area> areas, Quality quality) {
        if (areas.empty()) return remove_image();
        std::vector<Color> rows = rows_in_view(frame, viewport);
        const bool is_still = quality.detail.coarseness == 0;
        const bool stays = rows == shown_ && areas == areas_ && (shown_still_ || !is_still);
        if (stays) return {};

        const int id = kImageIds[id_ == kImageIds[0] ? 1 : 0];
        const int scale = enlargement(quality, viewport.area);
        std::vector<Placement> parts(areas.size());
        std::ranges::transform(areas, parts.begin(), [&](const Area& area) { return place(area, viewport, scale); });
        std::string bytes = show_image(id, palette_png(rows, scale), parts);
        bytes += remove_image();
        painter_->lose_cursor();
        id_ = id;
        shown_ = std::move(rows);
        areas_ = std::move(areas);
        shown_still_ = is_still;
        return bytes;
    }

    std::string remove_image() {
        shown_.clear();
        return id_ == 0 ? "" : delete_image(std::exchange(id_, 0));
    }

    std::unique_ptr<Painter> painter_;
    Capabilities capabilities_;
    int id_ = 0; ///< Of the image that is up, if there is one.
    std::vector<Color> shown_;
    std::vector<Area> areas_;
    bool shown_still_ = false;
};

} // namespace

std::unique_ptr<Presenter> make_pixel_presenter(std::unique_ptr<Painter> painter, Capabilities capabilities) {
    return std::make_unique<PixelPresenter>(std::move(painter), capabilities);
}

} // namespace halflight
