#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/base/time.hpp"

#include <sys/types.h>

#include <optional>
#include <vector>

namespace halflight::testing {

using Arguments = std::vector<std::string>;
/// Changes to a clean environment, which has only PATH, a UTF-8 locale and TERM. An empty value unsets.
using Environment = std::map<std::string, std::string>;

/// The built game, and the checkout. Meson passes both in the environment.
Path game_program();
Path source_path(const Path& relative);
/// The game with these flags.
Arguments game_with(Arguments flags);
std::optional<Path> find_program(const std::string& name);

Seconds clock_now();
void sleep_for(Seconds time);
std::string contents(const Path& path);

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const Path& path() const { return path_; }
    std::string operator/(const Path& name) const { return (path_ / name).string(); }
    /// Returns the file's path.
    std::string write(const Path& name, std::string_view text) const;

private:
    Path path_;
};

struct Command {
    Arguments arguments;
    Environment environment;
    Path folder;
};

/// In a forked child: replaces it with the command.
[[noreturn]] void become(const Command& command);

/// A child process, which is killed if it outlives this.
class Child {
public:
    explicit Child(pid_t id) : id_(id) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    pid_t id() const { return id_; }
    void signal(int number) const;
    /// Its exit status, or 128 + the signal that ended it. Nothing while it runs.
    std::optional<int> status();
    int wait();
    /// Known once it has ended.
    Seconds cpu_time() const { return cpu_time_; }

private:
    std::optional<int> reap(int options);

    pid_t id_;
    std::optional<int> status_;
    Seconds cpu_time_ = 0;
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
    Seconds cpu_time = 0;
};

Outcome run(const Command& command, std::string_view input = {});
/// The game with these arguments, in that folder.
Outcome run_game(Arguments arguments, std::string_view input = {}, const Path& folder = {});
/// A line for /bin/sh, with the game on the PATH.
Outcome run_shell(const std::string& line, const Path& folder);

} // namespace halflight::testing
