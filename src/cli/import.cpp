#include "halflight/formats/import/import.hpp"

#include "halflight/app/storage/files.hpp"
#include "halflight/app/storage/level_source.hpp"
#include "halflight/cli/commands.hpp"
#include "halflight/formats/level/level_file.hpp"

#include <fmt/format.h>

namespace halflight {

int import_command(const Request& request) {
    const Path path = request.operands.front();
    FileGuard guard;
    guard.add_input(path);
    guard.check_output("-", "the level");
    const std::string bytes = read_file(path, kMaxMapBytes);
    const std::string name = path == "-" ? "<stdin>" : path.string();
    Imported imported;
    try {
        imported = import_map(bytes, path == "-" ? "" : path.filename().string(),
                              {request.text("wall-layers"), request.text("floor-tiles"), files_beside(path)});
    } catch (const UserError& error) {
        throw UserError(fmt::format("{}: {}", name, error.what()));
    }
    print(imported.text);
    for (const std::string& note : imported.notes) warn(fmt::format("{}: {}", name, note));
    return 0;
}

int schema_command(const Request& /*request*/) {
    print(level_schema());
    return 0;
}

} // namespace halflight
