#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

struct Label {
    Label(std::u32string_view shown, Color its_color) : text(shown), color(its_color) {
        for (const char32_t glyph : text) width += columns(glyph);
    }
    Label(std::string_view words, Color its_color) : Label(glyphs(words), its_color) {}

    std::u32string text;
    Color color;
    int width = 0;
};

std::string minutes_and_seconds(Ticks ticks) {
    return fmt::format("{}:{:02}", ticks / kTicksPerSecond / 60, ticks / kTicksPerSecond % 60);
}

int width_of(const std::vector<Label>& labels) {
    int width = 0;
    for (const Label& label : labels) width += label.width;
    return width;
}

/// The spec's own text for the keys that are left, and then the coloured keys that are held.
std::vector<Label> key_labels(const Hud& hud, bool unicode) {
    std::vector<Label> labels{{" " + hud.goal.text, hud.goal.color}};
    for (const HeldKey key : hud.keys) {
        labels.emplace_back(std::u32string{U' ', emblem_glyph(key.emblem, unicode)}, key.color);
    }
    return labels;
}

/// The torch's flame, or how long it will be away, and the count of treasure.
void add_torch_and_treasure(std::vector<Label>& labels, const Hud& hud, bool unicode) {
    constexpr int kBars = 6;
    if (hud.torch_away > 0) labels.emplace_back(fmt::format("  torch in {:>2}s", hud.torch_away), color::peach);
    if (hud.spark_wait) {
        labels.emplace_back(hud.spark_wait == 0 ? "  Z for spark " : fmt::format("  torch out {}s", *hud.spark_wait),
                            color::red);
    } else if (hud.flame) {
        // In half cells, so that a moment by a candle shows.
        const int halves = static_cast<int>(std::ceil(*hud.flame * 2 * kBars));
        const int lit = (halves + 1) / 2;
        const Color color = hud.is_flame_failing ? color::red : hud.is_hooded ? color::lavender : color::orange;
        std::u32string bar(lit, unicode ? U'█' : U'#');
        if (halves % 2 == 1) bar.back() = unicode ? U'▌' : U'=';
        labels.emplace_back(hud.is_hooded ? "  hood  " : "  torch ", color);
        labels.emplace_back(bar, color);
        const int coming = std::min(kBars - lit, static_cast<int>(std::ceil(hud.oil * kBars)));
        labels.emplace_back(std::u32string(coming, U'+'), color::yellow);
        labels.emplace_back(std::u32string(kBars - lit - coming, unicode ? U'·' : U'-'), color::slate);
    }
    if (hud.lives > 0) labels.emplace_back(fmt::format("  {}{}", unicode ? "♥" : "lives ", hud.lives), color::red);
    if (hud.treasures > 0) {
        labels.emplace_back(fmt::format("  ${}/{}", hud.treasures_taken, hud.treasures), color::yellow);
    }
}

/// The clock's colour tells how many stars are still to be had.
Label clock_label(const Hud& hud, bool rests) {
    if (rests) return {"-:--", color::slate};
    const bool in_time = hud.par == 0 || hud.time <= hud.par;
    return {minutes_and_seconds(hud.time), in_time                   ? color::white
                                           : hud.time <= 2 * hud.par ? color::orange
                                                                     : color::red};
}

} // namespace

void draw_hud(Canvas& canvas, const Area& row, const Frame& frame, const Overlay& overlay) {
    if (!frame.hud || frame.curtain >= kHorizon / 2) return;
    const std::string& name = frame.hud->level_name;
    std::vector<Label> left = key_labels(*frame.hud, canvas.capabilities.unicode);
    add_torch_and_treasure(left, *frame.hud, canvas.capabilities.unicode);
    std::vector<Label> right{clock_label(*frame.hud, overlay.clock_rests), {" ", color::black}};
    // In a narrow window these give way, the last first.
    const auto room = [&] { return row.columns - width_of(left) - width_of(right); };
    const auto add_if_it_fits = [&](Label label, int spare) {
        if (label.width + spare < room()) right.insert(right.end() - 1, std::move(label));
    };
    constexpr int kShortName = 14;
    const int for_name = std::min(columns(name), kShortName) + 2;
    if (frame.hud->par > 0) {
        add_if_it_fits({" / " + minutes_and_seconds(frame.hud->par) + " par", color::lavender}, for_name);
    }
    add_if_it_fits({"   ? help", color::lavender}, for_name);
    if (frame.map && room() > columns(name) + 12) right.insert(right.end() - 2, {"   Tab map", color::lavender});

    const TermColor strip = canvas.color_of(Rgb{18, 18, 18}, color::black);
    canvas.fill(row, strip);
    const auto write = [&](int x, const std::vector<Label>& labels) {
        for (const Label& label : labels) {
            x = canvas.write(x, row.top, label.text, canvas.color_of(label.color), strip, row.right());
        }
    };
    const int right_start = row.right() - width_of(right);
    write(row.left, left);
    if (room() >= 0 || (!frame.hud->flame && frame.hud->torch_away == 0)) write(right_start, right);
    if (overlay.walks_on) {
        constexpr std::string_view kWalkingOn = " Down stops ";
        const int start = row.left + width_of(left) + 2;
        if (start + count(kWalkingOn) <= right_start) {
            canvas.write(start, row.top, kWalkingOn, TermColor::black, canvas.color_of(color::peach), right_start);
            return;
        }
    }
    // The name keeps its place as keys come and go, if it can.
    constexpr int kNameColumn = 24;
    const int name_start =
        std::max(row.left + width_of(left) + 2, std::min(row.left + kNameColumn, right_start - 2 - columns(name)));
    canvas.write(name_start, row.top, name, canvas.color_of(color::white), strip, right_start - 1);
}

} // namespace halflight
