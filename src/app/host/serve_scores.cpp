#include "halflight/app/host/client_command.hpp"
#include "halflight/app/host/database.hpp"
#include "halflight/app/host/log.hpp"
#include "halflight/app/host/score_text.hpp"
#include "halflight/app/host/visit.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {

int serve_scores(const Visit& visit) {
    std::vector<std::string_view> words = visit.words;
    const bool as_json = std::erase(words, "--json") > 0;
    const auto flags = std::ranges::find_if(words, [](std::string_view word) { return word.starts_with("--edition"); });
    const bool has_next_word = words.end() - flags > 1 && *flags == "--edition";
    const auto flags_end = flags == words.end() ? flags : flags + (has_next_word ? 2 : 1);
    const Setup setup = from_client([&] { return make_setup(parse_client_flags({flags, flags_end}).settings()); });
    words.erase(flags, flags_end);
    // A recording is not offered, since it names the file of an operator's level.
    if (words.size() > 1 || (!words.empty() && words[0].starts_with('-'))) {
        throw BadRequest(fmt::format("scores takes a level, --edition and --json, not {}", in_quotes(words.back())));
    }
    Boards boards;
    try {
        HostDatabase database(visit.state(), HostDatabase::Access::read);
        boards = database.boards(database.current_versions(setup.edition));
    } catch (const UserError& error) {
        log_problem(error.what());
        throw UserError("the scores cannot be read just now");
    }
    std::string level = words.empty() ? "" : lower_case(words[0]);
    if (!level.empty() && !boards.contains(level) && !is_dated(level.substr(0, level.find('-')))) {
        const auto found = hosted_catalog(visit.host).find_level(level);
        if (!found) throw BadRequest(fmt::format("no level with a board is called {}", in_quotes(level)));
        level = found->campaign->level_id(found->start);
    }
    print(score_text(boards, board_named(boards, level), as_json));
    return 0;
}

} // namespace halflight
