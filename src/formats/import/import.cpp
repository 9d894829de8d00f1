#include "halflight/formats/import/import.hpp"

#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/solver/solver.hpp"
#include "sketch.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

void read_sketch(std::string_view text, std::string_view file_name, const ImportOptions& options, Sketch& sketch) try {
    // JSON without layers may hold a grid.
    const bool is_grid = trim(text).starts_with('{') && text.find("\"layers\"") == std::string_view::npos &&
                         !lower_case(file_name).ends_with(".tmj");
    if (is_tiled_map(text) && !is_grid) return read_tiled(text, options.read_named, sketch);
    if (!options.wall_layers.empty()) throw UserError("--wall-layers is for a Tiled map, and this has no layers");
    if (lower_case(file_name).ends_with(".cub") || looks_like_cub(text)) return read_cub(text, sketch);
    if (const LevelFile file = read_level_file(text); file.level && !file.level->name.empty()) {
        throw UserError("this is a level already, and needs no importing");
    }
    read_grid(text, sketch);
} catch (const MapError& error) {
    throw UserError(fmt::format("line {}: {}", error.place.line, error.what()));
}

/// Leaves out each thing that the reader finds a fault with.
Level sound_level_from(Sketch& sketch, std::string_view file_name, const ReadNamedFile& read_named) {
    while (true) {
        for (int i = 0; i < count(sketch.markers); ++i) sketch.markers[i].place = {i + 2, 1};
        LevelFile file = level_from(sketch, read_named, {}, file_name);
        std::map<int, std::string> faults;
        for (const Diagnostic& found : file.diagnostics.all()) {
            const std::string_view kind = found.place.line > 1 ? sketch.markers[found.place.line - 2].kind : "";
            if (!kind.empty() && kind != "spawn" && kind != "exit") {
                faults.emplace(found.place.line, found.message);
            } else if (found.severity == Severity::refusal) {
                throw UserError(found.message);
            }
        }
        if (faults.empty()) return std::move(file.level).value();
        sketch.notes.push_back(
            fmt::format("left out {} for a fault, such as {}", faults.size(), faults.begin()->second));
        std::erase_if(sketch.markers, [&](const Marker& marker) { return faults.contains(marker.place.line); });
    }
}

} // namespace

Imported import_map(std::string_view bytes, std::string_view file_name, const ImportOptions& options) {
    require_within("the file", bytes.size(), kMaxMapBytes);
    if (bytes.find('\0') != std::string_view::npos) {
        throw UserError("the file has NUL bytes, as UTF-16 and spreadsheets' own formats do; save it as UTF-8 text");
    }
    bytes = without_byte_order_mark(bytes);
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
    }

    Sketch sketch{.settings = {{"wall_layers", options.wall_layers}, {"floor_tiles", options.floor_tiles}}};
    std::erase_if(sketch.settings, [](const auto& answer) { return answer.second.empty(); });
    read_sketch(text, file_name, options, sketch);
    close_outline(sketch);
    for (const Diagnostic& warning : sketch.warnings) sketch.notes.push_back(warning.message);
    furnish(sketch);
    Level level = sound_level_from(sketch, file_name, options.read_named);
    if (solve(World(level)).verdict != Verdict::won) {
        Level bare = level;
        std::erase_if(bare.props, [](const Prop& prop) { return prop.health == 0; });
        const bool helps = bare != level && solve(World(bare)).verdict == Verdict::won;
        sketch.notes.emplace_back(helps ? "left out the props: the solver found no way past"
                                        : "the solver found no way to win; `halflight check` says why");
        if (helps) level = std::move(bare);
    }

    Imported imported{"# Made by halflight import.\n", std::move(sketch.notes)};
    for (const std::string& note : imported.notes) imported.text += fmt::format("# - {}\n", note);
    imported.text += write_level_file(level);
    return imported;
}

} // namespace halflight
