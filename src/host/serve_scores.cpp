#include "halflight/host/client_command.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/score_text.hpp"
#include "halflight/host/visit.hpp"

namespace halflight {

int serve_scores(const Visit& visit) {
    // A recording is not offered, since it names the file of an operator's level.
    const Request client = from_client([&] { return parse_client_flags(visit.words, 1, "json"); });
    const Setup setup = make_setup(client.settings());
    const auto catalog = [&] { return hosted_catalog(visit.host); };
    std::string text;
    try {
        HostDatabase database(visit.state(), HostDatabase::Access::read);
        const HostDatabase::Versions versions = database.current_versions(setup.edition);
        const std::string level = from_client([&] { return board_named(client, versions, catalog); });
        text = score_text(database, setup.edition, versions, level, client.has("json"));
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
