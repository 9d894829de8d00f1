#include "halflight/app/host/kept_wins.hpp"

#include "halflight/app/host/log.hpp"
#include "halflight/app/storage/state_folder.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

std::optional<Attempt> read_kept_win(const Path& path) {
    constexpr std::size_t kLargest = 1 << 20;
    const auto text = read_state_file(path, kLargest, "a kept win");
    if (!text) return std::nullopt;
    try {
        const auto win = nlohmann::json::parse(*text);
        return Attempt{win.at("level"), win.at("fingerprint"), win.at("ticks"), win.at("script")};
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

} // namespace

void keep_win(const Path& folder, const Attempt& attempt) {
    try {
        const Path path = folder / fmt::format("{:x}.win", std::hash<std::string>()(attempt.level_id));
        const auto kept = read_kept_win(path);
        if (kept && kept->level_fingerprint == attempt.level_fingerprint && kept->ticks <= attempt.ticks) return;
        const nlohmann::json win{{"level", attempt.level_id},
                                 {"fingerprint", attempt.level_fingerprint},
                                 {"ticks", attempt.ticks},
                                 {"script", attempt.script}};
        replace_durably(path, win.dump());
    } catch (const std::exception& error) {
        log_problem(fmt::format("a win of {} is lost: {}", attempt.level_id, error.what()));
    }
}

void take_kept_wins(const Path& folder, const std::function<void(const Attempt&)>& enter) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.path().extension() != ".win") continue;
        if (const auto attempt = read_kept_win(entry.path())) enter(*attempt);
        std::filesystem::remove(entry.path(), error);
    }
}

} // namespace halflight
