#include "halflight/base/text.hpp"
#include "halflight/host/client_command.hpp"
#include "halflight/host/commands.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/setup_check.hpp"
#include "halflight/host/visit.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <array>

namespace halflight {
namespace {

/// Something that a client can ask for.
struct Service {
    std::string_view word;
    int (*serve)(const Visit&);
    std::string_view usage;
    std::string_view help;
};

int serve_help(const Visit& visit);

// Playing comes first, and is what happens when the first word is none of these.
// clang-format off
constexpr auto kServices = std::to_array<Service>({
    {"play", serve_play, "ssh -t -C USER@HOST [-- FLAGS]", "play; try --level NAME"},
    {"scores", serve_scores, "ssh -C USER@HOST scores [LEVEL] [--json]", "print the leaderboards"},
    {"who", serve_who, "ssh -C USER@HOST who", "print who is playing"},
    {"watch", serve_watch, "ssh -t -C USER@HOST watch NAME [FLAGS]", "watch them play"},
    {"help", serve_help, "ssh -C USER@HOST help", "print this"},
});
// clang-format on

std::string client_usage(const Request& host) {
    std::string text;
    for (const Service& service : kServices) {
        text += fmt::format("{:<7}{:<42}{}\n", text.empty() ? "usage:" : "", service.usage, service.help);
    }
    return text + client_choices(hosted_catalog(host).names());
}

int serve_help(const Visit& visit) {
    print(client_usage(visit.host));
    return 0;
}

/// Takes its name off the words.
const Service& service_for(std::vector<std::string_view>& words) {
    if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) words = {"help"};
    const std::string first = words.empty() ? "" : lower_case(words.front());
    const auto* named = std::ranges::find(kServices, first, &Service::word);
    if (named == kServices.end()) return kServices.front();
    words.erase(words.begin());
    return *named;
}

int serve(Visit& visit) {
    if (const auto ban = find_ban(visit)) return refuse(visit, *ban);
    visit.words = from_client([] { return client_words(environment("SSH_ORIGINAL_COMMAND")); });
    const Service& service = service_for(visit.words);
    log_event(fmt::format("connected: {} for {}", visit.visitor.describe(), service.word));
    return service.serve(visit);
}

} // namespace

int host_command(const Request& request) {
    largest_window(request);
    if (request.has("check")) return check_host_setup(request);
    umask(S_IRWXG | S_IRWXO);
    Visit visit{request, {}, identify(environment("SSH_USER_AUTH"), environment("SSH_CONNECTION"))};
    try {
        return serve(visit);
    } catch (const BadRequest& error) {
        log_event(fmt::format("refused: {}: {}", visit.visitor.describe(), error.what()));
        warn(error.what());
        std::fputs(client_usage(request).c_str(), stderr);
        return 2;
    }
}

} // namespace halflight
