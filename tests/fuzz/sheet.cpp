// Whatever a PNG holds, a level that names it gets a message or its textures.

#include "halflight/formats/level/level_file.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { // NOLINT(*-identifier-naming)
    using namespace halflight;
    constexpr std::string_view kCampaign = R"(format = 1
name = "T"
levels = ["maze"]
textures = { whole = "a.png", cell = { file = "a.png", size = 3, column = 2, row = 1 } })";
    const LevelFile file = read_level_file(kCampaign, [&](const std::string& /*name*/, std::size_t /*limit*/) {
        return std::string(reinterpret_cast<const char*>(data), size);
    });
    for (const Sprite& sprite : file.campaign.value().shared.textures) {
        for (const Texel texel : sprite.frames.at(0)) {
            if (texel < kClear || texel >= kColorCount) std::abort();
        }
    }
    return 0;
}
