#include "halflight/app/cli/commands.hpp"
#include "halflight/app/host/database.hpp"
#include "halflight/app/host/score_text.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {

int scores_command(const Request& request) {
    std::error_code error;
    if (request.has("state") && !std::filesystem::is_directory(request.text("state"), error)) {
        throw UserError(fmt::format("cannot open {}: there is no such folder", request.text("state")));
    }
    HostDatabase database(request.text("state"), HostDatabase::Access::read);
    const std::string level = request.operands.empty() ? "" : lower_case(request.operands[0]);
    const std::string rank = request.operands.size() > 1 ? request.operands[1] : "";
    if (!rank.empty()) {
        const auto script =
            database.recording(level, static_cast<int>(require_integer("the rank", rank, 1, kBoardLength)));
        if (!script) throw UserError(fmt::format("the board of {} has no entry {}", in_quotes(level), rank));
        print(*script);
        return 0;
    }
    print(score_text(database.boards(), level, request.has("json")));
    return 0;
}

} // namespace halflight
