#include "halflight/base/text.hpp"
#include "halflight/host/client_command.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/score_text.hpp"
#include "halflight/host/visit.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// The client may give any name that --level takes.
std::string board_asked_for(const Visit& visit, const Boards& boards, const std::string& word) {
    if (word.empty() || word == kAbyss || boards.contains(word) || is_dated(word.substr(0, word.find('-')))) {
        return board_named(boards, word);
    }
    const auto found = hosted_catalog(visit.host).find_level(word);
    if (!found) throw BadRequest(fmt::format("no level with a board is called {}", in_quotes(word)));
    return found->campaign->level_id(found->start);
}

} // namespace

int serve_scores(const Visit& visit) {
    // A recording is not offered, since it names the file of an operator's level.
    const Request client = from_client([&] { return parse_client_flags(visit.words, 1, "json"); });
    const Setup setup = make_setup(client.settings());
    std::string text;
    try {
        HostDatabase database(visit.state(), HostDatabase::Access::read);
        const Boards boards = database.boards(database.current_versions(setup.edition));
        const std::string level =
            board_asked_for(visit, boards, client.operands.empty() ? "" : lower_case(client.operands[0]));
        text = score_text(database, boards, setup.edition, level, client.has("json"));
    } catch (const BadRequest&) {
        throw;
    } catch (const UserError& error) {
        log_problem(error.what());
        throw UserError("the scores cannot be read just now");
    }
    print(text);
    return 0;
}

} // namespace halflight
