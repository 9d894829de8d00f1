#include "halflight/app/live/recorder.hpp"

namespace halflight {
namespace {

/// A level in or below the recording's folder is named from there, so that the two can move together.
Assignments as_seen_from(const Path& recording, const Catalog& catalog, Assignments settings) {
    const auto resolved = [](const Path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    for (Assignment& setting : settings) {
        if (setting.name != "level") continue;
        if (const auto builtin = catalog.find_level(setting.value)) {
            setting.value = builtin->campaign->level_id(builtin->start);
        }
        if (catalog.is_name(setting.value)) continue;
        const Path level = resolved(setting.value);
        const Path relative = level.lexically_relative(resolved(recording).parent_path());
        setting.value = (*relative.begin() == ".." ? level : "." / relative).string();
    }
    return settings;
}

const Path& guarded(const Path& path, const Catalog& catalog) {
    if (path == "-") throw UserError("--record needs a file, since the game is on standard output");
    FileGuard guard;
    for (const Path& input : catalog.files()) guard.add_input(input);
    guard.check_output(path, "--record");
    return path;
}

} // namespace

Recorder::Recorder(const Path& path, const Catalog& catalog, const Assignments& settings, const Profile& profile,
                   const Game& game)
    : recording_(as_seen_from(path, catalog, settings), profile, game), file_(guarded(path, catalog)) {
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
