#include "halflight/app/script/script_source.hpp"

#include "halflight/app/storage/script_profile.hpp"

#include <fstream>

namespace halflight {
namespace {

/// Reads a string in place, where a stringstream would copy it.
struct StringBuffer : std::streambuf {
    explicit StringBuffer(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

} // namespace

ScriptSource::ScriptSource(Path path) : path_(std::move(path)) {
    std::error_code error;
    if (path_ == "-" || !std::filesystem::is_regular_file(path_, error)) piped_ = read_file(path_, kMaxScriptBytes);
    const std::uintmax_t size = piped_ ? piped_->size() : std::filesystem::file_size(path_, error);
    if (size > kMaxScriptBytes) {
        throw UserError(path_.string() + ": the script is larger than the limit of " +
                        std::to_string(kMaxScriptBytes >> 20U) + " MiB");
    }
}

ScriptReader ScriptSource::read() {
    if (piped_) {
        buffer_ = std::make_unique<StringBuffer>(*piped_);
    } else {
        auto file = std::make_unique<std::filebuf>();
        if (file->open(path_, std::ios::in | std::ios::binary) == nullptr) throw file_error("read", path_);
        buffer_ = std::move(file);
    }
    const std::string name = path_ == "-" ? "<stdin>" : path_.string();
    ScriptReader reader(*buffer_, name);
    // Or a pipe from a command that failed would pass.
    if (!reader.has_steps()) throw UserError(name + ": the script has no steps");
    return reader;
}

Game ScriptSource::start(Catalog& catalog, const ScriptHeader& header, const Assignments& flags) const {
    return Launch(catalog, merge_settings(catalog, header.settings, folder(), flags))
        .start({.profile = with_paths_from(folder(), header.profile), .is_format_1 = header.format == 1});
}

} // namespace halflight
