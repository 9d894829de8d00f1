#pragma once

#include <optional>
#include <string>
#include <vector>

namespace halflight {

/// How one script's run, or one level's check, ended.
struct TestResult {
    std::string name;
    std::vector<std::string> failures;
    std::optional<std::string> error; ///< Why it could not be taken to its end.
    double seconds = 0;
};

std::string junit_report(const std::vector<TestResult>& results);

} // namespace halflight
