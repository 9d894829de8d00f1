#pragma once

#include "halflight/app/storage/users_file.hpp"
#include "halflight/base/error.hpp"

#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

namespace halflight {

using Path = std::filesystem::path;

/// "cannot <verb> <path>: <errno's text>"
UserError file_error(std::string_view verb, const Path& path);

/// The one name of a file, whatever links lead to it. It need not exist.
std::string absolute_name(const Path& path);

/// Returns the path, or throws if it is a pipe or a device, which could keep the game waiting for ever. It is for a
/// file that another file or a folder names; one that the user names may well be a pipe.
const Path& no_pipe(const Path& path);

/// Stops one byte past `limit`, so that the caller can refuse an endless file at once. "-" is standard input.
std::string read_file(const Path& path, std::size_t limit);
void write_file(const Path& path, std::string_view bytes);

/// To standard output, at once. A full disk or a closed pipe throws.
void print(std::string_view text);
/// A line to standard error, after the program's name.
void warn(std::string_view message);

/// A file being written, or standard output for "-". Every failure throws, so `close` must be called.
class OutputFile {
public:
    explicit OutputFile(Path path);

    void write(std::string_view bytes);
    void flush();
    void close();

private:
    Path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// An open file that closes itself.
class FileHandle {
public:
    /// Throws a UserError with the system's reason.
    FileHandle(const Path& path, int flags);
    FileHandle(const FileHandle&) = delete;
    FileHandle& operator=(const FileHandle&) = delete;
    ~FileHandle();

    int get() const { return file_; }

private:
    int file_;
};

/// Keeps a command from writing over what it reads or over any `UsersFile`, under any name or link. Add every input
/// first.
class FileGuard {
public:
    void add_input(const Path& path);
    /// `purpose` names the output. One purpose may write to a file again; two may not share one.
    void check_output(const Path& path, std::string_view purpose, std::optional<UsersFile> may_replace = {});

private:
    std::set<std::pair<std::uint64_t, std::uint64_t>> inputs_;
    std::map<std::string, std::string> outputs_;
};

/// Empty if it is not set.
std::string_view environment(const char* name);
bool is_over_ssh();

} // namespace halflight
