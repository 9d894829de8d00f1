#include "halflight/app/live/pointing.hpp"

#include "halflight/term/layout/page.hpp"

#include <algorithm>

namespace halflight {

bool point_in_level(const MouseEvent& event, const Area& picture, Controls& controls, Seconds now) {
    using Kind = MouseEvent::Kind;
    if (event.kind == Kind::right_press) controls.tap(Button::strike);
    if (event.kind != Kind::left_press && event.kind != Kind::left_drag) return false;
    controls.on_pointer(std::clamp(2 * (event.x + 0.5 - picture.left) / picture.columns - 1, -1.0, 1.0), now);
    return true;
}

void point_at_page(const MouseEvent& event, const Page& page, WindowSize size, Driver& driver) {
    using Kind = MouseEvent::Kind;
    driver.wheel += event.kind == Kind::wheel_down ? 1 : event.kind == Kind::wheel_up ? -1 : 0;
    if (event.kind == Kind::right_press && page.has_way_back) driver.controls.tap(Button::menu);
    if (event.kind != Kind::left_press) return;
    driver.pointed = row_at(page, size, {event.x, event.y});
    if (driver.pointed || page.kind == Page::Kind::story) driver.controls.tap(Button::confirm);
}

} // namespace halflight
