// Whatever a terminal sends, it means the same however the reads split it, and the controls and the display take it.

#include "halflight/term/input/controls.hpp"
#include "halflight/term/input/keymap.hpp"
#include "halflight/term/link/display.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace halflight;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    KeyDecoder decoder;
    std::vector<TerminalEvent> piecemeal;
    for (std::size_t i = 0; i < size; ++i) {
        for (const TerminalEvent& event : decoder.feed(bytes.substr(i, 1), 0)) piecemeal.push_back(event);
    }
    if (piecemeal != KeyDecoder().feed(bytes, 0)) std::abort();

    Display display({});
    Controls controls;
    Keymap keymap;
    std::string output = display.enter(0);
    Seconds now = 0;
    for (const TerminalEvent& event : display.receive(bytes, now, output)) {
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            controls.on_key(keymap.action_of(*key, KeyLayout::wasd, false, now), *key, true, now);
        }
        controls.next_tick(now += 0.03);
    }
    return 0;
}
