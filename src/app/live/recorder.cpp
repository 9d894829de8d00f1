#include "halflight/app/live/recorder.hpp"

#include "halflight/app/storage/installed.hpp"

#include <fmt/format.h>
#include <unistd.h>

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
        if (!catalog.is_name(setting.value)) setting.value = name_file(own_or_installed({}, setting.value).string());
    }
    return settings;
}

bool holds_anything(const Path& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) && !std::filesystem::is_empty(path, error);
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
      path_(guarded(path, catalog)), may_write_(!holds_anything(path)) {
    if (!may_write_ && access(path.c_str(), W_OK) != 0) throw file_error("write", path);
    write_out();
    if (!failure_.empty()) throw UserError(failure_);
}

void Recorder::after_tick(const Game& game, Input input, Events events) {
    recording_.add(game, input, events);
    may_write_ = may_write_ || (game.screen() == Screen::playing && game.has_moved && input.held.any());
}

void Recorder::write_out() {
    if (!may_write_) return;
    const std::string text = recording_.take_text();
    if (text.empty() || !failure_.empty()) return;
    try {
        if (!file_) file_.emplace(path_);
        file_->write(text);
        file_->flush();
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
    if (file_) return file_->close();
    warn(fmt::format("nothing was played, so {} is as it was", path_.string()));
}

} // namespace halflight
