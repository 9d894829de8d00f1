#if HALFLIGHT_CATCH2_MAJOR >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include "catch.hpp"
#include "process.hpp"

#include <csignal>

namespace halflight::testing {
namespace {

bool skipped = false;

} // namespace

bool can_use(std::initializer_list<const char*> programs) {
    for (const std::string program : programs) {
        if (find_program(program)) continue;
        if (!environment("CI").empty()) FAIL(program + " is not installed, and CI skips nothing");
        WARN("skipped: " + program + " is not installed");
        skipped = true;
        return false;
    }
    return true;
}

} // namespace halflight::testing

int main(int argc, char** argv) {
    constexpr int kMesonSkip = 77;
    std::signal(SIGPIPE, SIG_IGN);
    if (Catch::Session().run(argc, argv) != 0) return 1;
    return halflight::testing::skipped ? kMesonSkip : 0;
}
