#include "halflight/app/storage/files.hpp"

#include "halflight/base/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <optional>

namespace halflight {
namespace {

int leave_open(std::FILE* /*stream*/) {
    return 0;
}

/// Nothing for a pipe or a device, which writing does not destroy.
std::optional<std::pair<std::uint64_t, std::uint64_t>> identity(const Path& path, int file_for_dash) {
    struct stat status {};
    const int result = path == "-" ? fstat(file_for_dash, &status) : stat(path.c_str(), &status);
    if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return std::pair<std::uint64_t, std::uint64_t>(status.st_dev, status.st_ino);
}

} // namespace

UserError file_error(std::string_view verb, const Path& path) {
    const std::string reason = std::strerror(errno);
    const std::string name = path != "-"      ? printable(path.string())
                             : verb == "read" ? "standard input"
                                              : "standard output";
    return UserError{fmt::format("cannot {} {}: {}", verb, name, reason)};
}

std::string absolute_name(const Path& path) {
    std::error_code error;
    const Path full = std::filesystem::absolute(path, error);
    const Path resolved = std::filesystem::weakly_canonical(full, error);
    return (error ? full : resolved).string();
}

const Path& no_pipe(const Path& path) {
    std::error_code error;
    if (std::filesystem::is_other(path, error)) throw UserError(printable(path.string()) + " is not a regular file");
    return path;
}

std::string read_file(const Path& path, std::size_t limit) {
    const bool is_stdin = path == "-";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(is_stdin ? stdin : std::fopen(path.c_str(), "rb"),
                                                               is_stdin ? leave_open : std::fclose);
    if (!file) throw file_error("read", path);
    std::string bytes;
    std::array<char, 8192> block{};
    while (bytes.size() <= limit && std::feof(file.get()) == 0) {
        bytes.append(block.data(),
                     std::fread(block.data(), 1, std::min(block.size(), limit + 1 - bytes.size()), file.get()));
        if (std::ferror(file.get()) != 0) throw file_error("read", path);
    }
    return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.close();
}

void print(std::string_view text) {
    write_file("-", text);
}

void warn(std::string_view message) {
    std::fputs(fmt::format("halflight: {}\n", printable(message)).c_str(), stderr);
}

OutputFile::OutputFile(Path path)
    : path_(std::move(path)),
      file_(path_ == "-" ? stdout : std::fopen(path_.c_str(), "wb"), path_ == "-" ? leave_open : std::fclose) {
    if (!file_) throw file_error("write", path_);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        throw file_error("write", path_);
    }
}

void OutputFile::flush() {
    if (std::fflush(file_.get()) != 0) throw file_error("write", path_);
}

void OutputFile::close() {
    flush();
    if (file_.get_deleter()(file_.release()) != 0) throw file_error("write", path_);
}

FileHandle::FileHandle(const Path& path, int flags) : file_(open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (file_ < 0) throw UserError(std::strerror(errno));
}

FileHandle::~FileHandle() {
    ::close(file_);
}

void FileGuard::add_input(const Path& path) {
    if (const auto id = identity(path, STDIN_FILENO)) inputs_.insert(*id);
}

void FileGuard::check_output(const Path& path, std::string_view purpose, std::optional<UsersFile> may_replace) {
    const auto id = identity(path, STDOUT_FILENO);
    if (id && inputs_.contains(*id)) {
        throw UserError(
            fmt::format("{} would overwrite {}, which is one of the inputs", purpose, printable(path.string())));
    }
    if (const auto kind = path == "-" ? std::nullopt : recognise_users_file(path); kind && kind != may_replace) {
        throw UserError(
            fmt::format("{} would overwrite {}, which is {}", purpose, printable(path.string()), describe(*kind)));
    }
    std::error_code error;
    if (path != "-" && std::filesystem::is_character_file(path, error)) return;
    const std::string key = id ? fmt::format("{}:{}", id->first, id->second) : path == "-" ? "-" : absolute_name(path);
    const std::string& first = outputs_.try_emplace(key, purpose).first->second;
    if (first != purpose) {
        throw UserError(fmt::format("{} and {} both write to {}", first, purpose, printable(path.string())));
    }
}

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool is_over_ssh() {
    return !environment("SSH_CONNECTION").empty() || !environment("SSH_CLIENT").empty() ||
           !environment("SSH_TTY").empty();
}

} // namespace halflight
