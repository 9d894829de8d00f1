#include "process.hpp"

#include "halflight/base/text.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace halflight::testing {
namespace {

Path from_environment(const char* name) {
    if (environment(name).empty()) throw std::runtime_error(std::string(name) + " is not set; run this through make");
    return std::filesystem::absolute(environment(name));
}

} // namespace

Path game_program() {
    return from_environment("HALFLIGHT_PROGRAM");
}
Arguments game_with(Arguments flags) {
    flags.insert(flags.begin(), game_program());
    return flags;
}

Path source_path(const Path& relative) {
    return from_environment("HALFLIGHT_SOURCE") / relative;
}

std::optional<Path> find_program(const std::string& name) {
    const std::string folders = std::string(environment("PATH")) + ":/usr/sbin";
    for (const Path folder : split(folders, ':')) {
        if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
    }
    return std::nullopt;
}

Seconds clock_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}
void sleep_for(Seconds time) {
    std::this_thread::sleep_for(std::chrono::duration<double>(time));
}
std::string contents(const Path& path) {
    return read_file(path, std::size_t{1} << 30U);
}

TempFolder::TempFolder() {
    std::string pattern = "/tmp/halflight-test-XXXXXX"; // Short, as it must hold sockets.
    if (mkdtemp(pattern.data()) == nullptr) throw file_error("make", pattern);
    path_ = std::filesystem::canonical(pattern);
}

TempFolder::~TempFolder() {
    std::error_code error;
    std::filesystem::remove_all(path_, error);
}

std::string TempFolder::write(const Path& name, std::string_view text) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    write_file(path_ / name, text);
    return *this / name;
}

void become(const Command& command) {
    Environment variables = command.environment;
    variables.insert({{"PATH", game_program().parent_path().string() + ":" + std::string(environment("PATH"))},
                      {"LANG", "C.UTF-8"},
                      {"TERM", "xterm-256color"},
                      {"SDL_AUDIODRIVER", "none"},
                      {"ASAN_OPTIONS", std::string(environment("ASAN_OPTIONS"))},
                      {"UBSAN_OPTIONS", std::string(environment("UBSAN_OPTIONS"))}});
    Arguments settings;
    for (const auto& [name, value] : variables) {
        if (!value.empty()) settings.push_back(name + '=' += value);
    }
    Arguments arguments = command.arguments;
    const auto pointers = [](Arguments& words) {
        std::vector<char*> list;
        for (std::string& word : words) list.push_back(word.data());
        list.push_back(nullptr);
        return list;
    };
    // The test runner's own handling of signals is none of the child's business.
    for (const int signal : {SIGPIPE, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGTTOU, SIGTTIN}) std::signal(signal, SIG_DFL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const Path program = arguments[0].starts_with('/') ? Path(arguments[0]) : find_program(arguments[0]).value_or("");
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
        execve(program.c_str(), pointers(arguments).data(), pointers(settings).data());
    }
    _exit(127);
}

Child::~Child() {
    signal(SIGKILL);
    wait();
}

void Child::signal(int number) const {
    if (!status_ && id_ > 0) kill(id_, number);
}

std::optional<int> Child::reap(int options) {
    int raw = 0;
    rusage usage{};
    if (!status_ && id_ > 0 && wait4(id_, &raw, options, &usage) == id_) {
        status_ = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
        for (const timeval& part : {usage.ru_utime, usage.ru_stime}) {
            cpu_time_ += static_cast<double>(part.tv_sec) + static_cast<double>(part.tv_usec) / 1e6;
        }
    }
    return status_;
}

std::optional<int> Child::status() {
    return reap(WNOHANG);
}
int Child::wait() {
    return reap(0).value_or(-1);
}

Outcome run(const Command& command, std::string_view input) {
    const TempFolder streams;
    const FileHandle in(streams.write("in", input), O_RDONLY);
    const FileHandle out(streams / "out", O_WRONLY | O_CREAT);
    const FileHandle err(streams / "err", O_WRONLY | O_CREAT);
    Child child(fork());
    if (child.id() == 0) {
        dup2(in.get(), STDIN_FILENO);
        dup2(out.get(), STDOUT_FILENO);
        dup2(err.get(), STDERR_FILENO);
        setsid();
        constexpr unsigned kLongestRun = 120;
        alarm(kLongestRun);
        become(command);
    }
    const int status = child.wait();
    return {status, contents(streams / "out"), contents(streams / "err"), child.cpu_time()};
}

Outcome run_game(Arguments arguments, std::string_view input, const Path& folder) {
    return run({game_with(std::move(arguments)), {}, folder}, input);
}

Outcome run_shell(const std::string& line, const Path& folder) {
    return run({{"/bin/sh", "-ec", line}, {}, folder});
}

} // namespace halflight::testing
