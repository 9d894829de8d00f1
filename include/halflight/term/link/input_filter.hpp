#pragma once

#include "halflight/term/input/key_decoder.hpp"

#include <algorithm>

namespace halflight {

/// Sorts a terminal's bytes into what the player did, which is returned, and the terminal's own answers, which go to
/// `on_report` as they come. Losing focus is the player's doing.
template <class OnReport>
std::vector<TerminalEvent> filter_input(KeyDecoder& decoder, std::string_view bytes, Seconds now, OnReport on_report) {
    std::vector<TerminalEvent> events;
    // Up to each 'u' at a time: a report of the keyboard's flags changes what the bytes after it mean.
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, std::min(bytes.find('u'), bytes.size()) + 1);
        bytes.remove_prefix(part.size());
        for (const TerminalEvent& event : decoder.feed(part, now)) {
            const Report* report = std::get_if<Report>(&event);
            if (report == nullptr || report->kind == Report::Kind::focus_lost) {
                events.push_back(event);
            } else {
                on_report(*report);
            }
        }
    }
    return events;
}

} // namespace halflight
