#include "halflight/app/script/script_source.hpp"

#include "halflight/app/storage/script_profile.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <fstream>

namespace halflight {
namespace {

/// Reads a string in place, where a stringstream would copy it.
struct StringBuffer : std::streambuf {
    explicit StringBuffer(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }

protected:
    pos_type seekpos(pos_type place, std::ios::openmode /*which*/) override {
        setg(eback(), eback() + std::streamoff(place), egptr());
        return place;
    }
};

std::unique_ptr<std::streambuf> open_script(const Path& path) {
    auto file = std::make_unique<std::filebuf>();
    if (file->open(path, std::ios::in | std::ios::binary) == nullptr) throw file_error("read", path);
    return file;
}

} // namespace

Path named_from(const Path& folder, const std::string& named) {
    return folder / (named == "-" ? "./-" : named);
}

OpenInclude includes_from(const Path& folder, FileGuard* guard) {
    return [folder, guard](const std::string& named) {
        const Path path = named_from(folder, named);
        // A pipe or a device could block, and could not be read a second time.
        if (std::error_code error;
            std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error)) {
            throw UserError("cannot include " + printable(path.string()) + ", which is not an ordinary file");
        }
        if (guard != nullptr) guard->add_input(path);
        return IncludedFile{open_script(path), path.string(), absolute_name(path)};
    };
}

Game start_game(Catalog& catalog, const ScriptHeader& header, const Path& folder, const Assignments& flags) {
    Assignments settings = header.settings;
    for (Assignment& setting : settings) {
        if (setting.name == "level" && !catalog.is_name(setting.value)) {
            setting.value = (Path(setting.folder) / setting.value).string();
        }
    }
    return Launch(catalog, merge_settings(catalog, settings, folder, flags))
        .start({.profile = with_paths_from(folder, header.profile)}, header.format);
}

ScriptSource::ScriptSource(Path path) : path_(std::move(path)) {
    std::error_code error;
    if (path_ == "-" || !std::filesystem::is_regular_file(path_, error)) piped_ = read_file(path_, kMaxScriptBytes);
    const std::uintmax_t size = piped_ ? piped_->size() : std::filesystem::file_size(path_, error);
    require_within(path_.string() + ": the script", size, kMaxScriptBytes);
}

ScriptReader ScriptSource::read() {
    return open(true, nullptr);
}

ScriptReader ScriptSource::read_once(FileGuard* guard) {
    return open(false, guard);
}

ScriptReader ScriptSource::open(bool repeats, FileGuard* guard) {
    buffer_ = piped_ ? std::make_unique<StringBuffer>(*piped_) : open_script(path_);
    const std::string name = path_ == "-" ? kPipedName : path_.string();
    ScriptReader reader(*buffer_, name, {repeats, includes_from(folder(), guard), piped_ ? "" : absolute_name(path_)});
    // Or a pipe from a command that failed would pass.
    if (!reader.has_steps()) throw UserError(name + ": the script has no steps");
    return reader;
}

} // namespace halflight
