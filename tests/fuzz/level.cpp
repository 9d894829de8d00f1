// Whatever the bytes, reading a level ends in a message, or in a level that can be played, drawn and written again.

#include "halflight/base/text.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "halflight/render/map.hpp"
#include "halflight/render/scene/view.hpp"
#include "halflight/solver/reach.hpp"
#include "halflight/world/level/fingerprint.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace halflight;
    const LevelFile file = read_level_file({reinterpret_cast<const char*>(data), size});
    for (const Diagnostic& found : file.diagnostics.all()) {
        if (found.message != printable(found.message)) std::abort();
    }
    if (!file.level) return 0;
    World world(*file.level);
    find_reach(world, FloorPlan(world.stage));
    if (file.diagnostics.count_from(Severity::refusal) > 0) return 0;

    for (int tick = 0; tick < 30; ++tick) {
        step(world, {{Button::up, Button::right, Button::strike, Button::throw_torch}, true});
    }
    static Frame frame;
    draw_view(world, world.player, frame);
    minimap_pixels(map_view(world));
    if (fingerprint_1(read_level_file(write_level_file(*file.level)).level.value()) != fingerprint_1(*file.level)) {
        std::abort();
    }
    return 0;
}
