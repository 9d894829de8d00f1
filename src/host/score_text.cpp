#include "halflight/host/score_text.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {

std::string board_named(const Request& request, const HostDatabase::Versions& known,
                        const std::function<Catalog()>& catalog) {
    std::string word = request.operands.empty() ? "" : lower_case(request.operands[0]);
    if (word.empty() || word == kAbyss || known.contains(word)) return word;
    if (is_dated(word.substr(0, word.find('-')))) return is_dated(word) ? word + '-' + today_in_utc() : word;
    const auto found = catalog().find_level(word);
    if (!found) throw UserError(fmt::format("no level with a board is called {}", in_quotes(word)));
    return found->campaign->level_id(found->start);
}

std::string score_text(HostDatabase& database, int edition, const HostDatabase::Versions& current,
                       const std::string& level, bool as_json) {
    std::string text;
    auto json = nlohmann::ordered_json::array();
    for (const auto& [level_id, entries] : database.boards(current)) {
        if (!level.empty() && level != level_id) continue;
        for (int i = 0; i < count(entries); ++i) {
            const std::string name = printable(entries[i].name);
            const std::string time = format_result(entries[i].ticks);
            text += fmt::format("{:<18}{:3}  {:<14}{}\n", printable(level_id), i + 1, name, time);
            json.push_back({{"level", printable(level_id)}, {"rank", i + 1}, {"name", name}});
            if (entries[i].ticks < 0) {
                json.back()["score"] = -entries[i].ticks;
            } else {
                json.back().update({{"ticks", entries[i].ticks}, {"time", time}});
            }
        }
    }
    if (as_json) return json.dump() + '\n';
    if (text.empty()) text = level.empty() ? "No scores yet.\n" : "No scores yet for " + in_quotes(level) + ".\n";
    for (int earlier = edition - 1; earlier >= 1; --earlier) {
        HostDatabase::Versions versions = database.current_versions(earlier);
        const HostDatabase::Versions later = database.current_versions(earlier + 1);
        std::erase_if(versions, [&](const auto& version) {
            return (!level.empty() && version.first != level) || std::ranges::count(later, version) > 0;
        });
        if (database.boards(versions).empty()) continue;
        text += fmt::format("Edition {0} has scores of its own; add --edition {0} to see them.\n", earlier);
    }
    return text;
}

} // namespace halflight
