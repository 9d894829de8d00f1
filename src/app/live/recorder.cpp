#include "halflight/app/live/recorder.hpp"

namespace halflight {
namespace {

/// A file is named from the recording's folder, so that the two can move together. If they have no folder in common
/// they will not, and it keeps its full path.
RenameFile as_seen_from(const Path& recording) {
    return [folder = Path(absolute_name(recording)).parent_path()](const std::string& file) {
        const Path full = absolute_name(file);
        const auto top = [](const Path& path) {
            return path.has_relative_path() ? *path.relative_path().begin() : Path();
        };
        const Path relative = full.lexically_relative(folder);
        if (*relative.begin() != "..") return ("." / relative).string();
        return (top(full) == top(folder) ? relative : full).string();
    };
}

Assignments with_levels_named(const RenameFile& name_file, const Catalog& catalog, Assignments settings) {
    for (Assignment& setting : settings) {
        if (setting.name != "level") continue;
        if (const auto builtin = catalog.find_level(setting.value)) {
            setting.value = builtin->campaign->level_id(builtin->start);
        }
        if (!catalog.is_name(setting.value)) setting.value = name_file(setting.value);
    }
    return settings;
}

const Path& guarded(const Path& path, const Catalog& catalog) {
    if (path == "-") throw UserError("--record needs a file, since the game is on standard output");
    FileGuard guard;
    for (const Path& input : catalog.files()) guard.add_input(input);
    guard.check_output(path, "--record", UsersFile::recording);
    return path;
}

} // namespace

Recorder::Recorder(const Path& path, const Catalog& catalog, const Assignments& settings, const Game& game)
    : recording_(with_levels_named(as_seen_from(path), catalog, settings), game, as_seen_from(path)),
      file_(guarded(path, catalog)) {
    write_out();
    if (!failure_.empty()) throw UserError(failure_);
}

void Recorder::write_out() {
    const std::string text = recording_.take_text();
    if (text.empty() || !failure_.empty()) return;
    try {
        file_.write(text);
        file_.flush();
    } catch (const UserError& error) {
        failure_ = error.what();
    }
}

bool Recorder::on_wake(Game& /*game*/, Seconds /*now*/) {
    write_out();
    return false;
}

void Recorder::flush(const Game& game) {
    recording_.finish(game);
    write_out();
}

void Recorder::close() {
    if (!failure_.empty()) throw UserError(failure_);
    file_.close();
}

} // namespace halflight
