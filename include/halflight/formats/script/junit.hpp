#pragma once

#include <optional>
#include <string>
#include <vector>

namespace halflight {

/// How one script's run ended.
struct ScriptResult {
    std::string script;
    std::vector<std::string> failures; ///< Failed `expect` lines.
    std::optional<std::string> error;  ///< Why it could not be run to its end.
};

std::string junit_report(const std::vector<ScriptResult>& results);

} // namespace halflight
