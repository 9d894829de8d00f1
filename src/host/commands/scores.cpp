#include "halflight/base/text.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/host/commands.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/score_text.hpp"
#include "halflight/host/state_owner.hpp"

#include <fmt/format.h>

namespace halflight {

int scores_command(const Request& request) {
    const bool has_rank = request.operands.size() > 1;
    const bool deletes = request.has("delete");
    if (deletes && !has_rank) throw UserError("--delete needs a level and a rank");
    if (request.has("json") && has_rank) throw UserError("--json prints boards, and takes no rank");
    const Path state = request.text("state");
    std::error_code error;
    if (request.has("state") && !std::filesystem::is_directory(state, error)) throw file_error("open", state);
    become_owner_of(state);
    HostDatabase database(state, deletes ? HostDatabase::Access::write : HostDatabase::Access::read);
    const int edition = make_setup(request.settings()).edition;
    HostDatabase::Versions versions = database.current_versions(edition);
    const std::string level = board_named(request, versions, [] { return Catalog{}; });
    if (!has_rank) {
        print(score_text(database, edition, versions, level, request.has("json")));
        return 0;
    }
    const int rank = static_cast<int>(require_integer("the rank", request.operands[1], 1, kBoardLength));
    if (const auto entry = deletes ? database.delete_score(level, versions[level], rank) : std::nullopt) {
        const std::string done =
            printable(fmt::format("Deleted {} by {} from {}", format_result(entry->ticks), entry->name, level));
        log_event("operator: " + done);
        print(done + ".\n");
        return 0;
    }
    const auto script = database.recording(level, versions[level], rank);
    if (!script) throw UserError(fmt::format("the board of {} has no entry {}", in_quotes(level), rank));
    print(*script);
    return 0;
}

} // namespace halflight
