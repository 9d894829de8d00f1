// Whatever the bytes, importing ends in a message, or in a level that can be won or says that it cannot.

#include "halflight/formats/import/import.hpp"

#include "halflight/base/text.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "halflight/solver/reach.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace halflight;
    try {
        // Any tileset or template that it names is the same bytes again.
        const std::string_view bytes(reinterpret_cast<const char*>(data), size);
        const auto itself = [&](const std::string& /*name*/, std::size_t /*limit*/) { return std::string(bytes); };
        const Imported imported = import_map(bytes, "map", {.read_named = itself});
        for (const std::string& note : imported.notes) {
            if (note != printable(note)) std::abort();
        }
        const LevelFile file = read_level_file(imported.text);
        if (file.diagnostics.count_from(Severity::fault) > 0) std::abort();
        const World world(file.level.value());
        const bool says_so = imported.text.find("no way to win") != std::string::npos;
        if (!says_so && !find_reach(world, FloorPlan(world.stage)).is_everything()) std::abort();
    } catch (const UserError& error) {
        if (error.what() != printable(error.what())) std::abort();
    }
    return 0;
}
