#include "halflight/app/cli/commands.hpp"
#include "halflight/app/host/database.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {

int scores_command(const Request& request) {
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
    std::string text;
    for (const auto& [level_id, entries] : database.boards()) {
        if (!level.empty() && level != level_id) continue;
        for (int i = 0; i < count(entries); ++i) {
            text += fmt::format("{:<18}{:3}  {:<14}{}\n", printable(level_id), i + 1, printable(entries[i].name),
                                format_time(entries[i].ticks));
        }
    }
    print(text);
    return 0;
}

} // namespace halflight
