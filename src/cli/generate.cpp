#include "halflight/app/storage/files.hpp"
#include "halflight/cli/commands.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "halflight/generator/night.hpp"

#include <fmt/format.h>

namespace halflight {

int generate_command(const Request& request) {
    const Setup setup = make_setup(request.settings());
    const int side = request.integer("size");
    const std::uint64_t seed = setup.seed.value_or(1);
    if (request.has("night")) {
        const Level first = generate_night_level(seed, side);
        print(fmt::format("# halflight generate --night --seed {} --size {}{}\n{}", seed, side,
                          setup.edition == 1 ? "" : fmt::format(" --edition {}", setup.edition),
                          write_level_file(setup.edition == 1 ? first : with_stakes(first, kTonightDepth))));
        return 0;
    }
    print(fmt::format("# halflight generate --seed {} --size {} --difficulty {}\n{}", seed, side,
                      name_of(setup.difficulty, kDifficultyNames),
                      write_level_file(generate_level(seed, side, setup.difficulty))));
    return 0;
}

} // namespace halflight
