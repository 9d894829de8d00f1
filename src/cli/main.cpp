#include "halflight/app/storage/files.hpp"
#include "halflight/cli/commands.hpp"

#include <csignal>

int main(int argc, char** argv) {
    // A closed pipe or a file size limit then fails the write, which is reported like any other.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return halflight::run_command_line(halflight::all_commands(), argc, argv);
    } catch (const std::exception& error) {
        halflight::warn(error.what());
        return 2;
    }
}
