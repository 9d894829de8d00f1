#include "halflight/host/kept_wins.hpp"

#include "halflight/app/storage/state_folder.hpp"
#include "halflight/base/bytes.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/migrations.hpp"
#include "halflight/host/log.hpp"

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
        if (!win.contains("format")) {
            return Attempt{win.at("level"), win.at("fingerprint"), win.at("ticks"), migrate_attempt(win.at("script"))};
        }
        return Attempt{percent_decoded(win.at("level").get<std::string>()), win.at("fingerprint"), win.at("ticks"),
                       percent_decoded(win.at("script").get<std::string>())};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// The same for every win that competes on one board.
std::string board_prefix(const Attempt& attempt) {
    return to_hex(sha256(attempt.level_id + '\n' + attempt.level_fingerprint)).substr(0, 16) + '-';
}

/// Each time has a file of its own, so that forgetting one win never deletes a better one.
Path win_path(const Path& folder, const Attempt& attempt) {
    constexpr Ticks kHighestScore = 1'000'000;
    return folder / fmt::format("{}{:013}.win", board_prefix(attempt),
                                attempt.ticks < 0 ? kHighestScore + attempt.ticks : attempt.ticks);
}

} // namespace

void keep_win(const Path& folder, const Attempt& attempt) {
    try {
        const StateLock lock(folder);
        const Path path = win_path(folder, attempt);
        std::vector<Path> slower;
        for (const Path& other : std::filesystem::directory_iterator(folder)) {
            if (!other.filename().string().starts_with(board_prefix(attempt)) || other.extension() != ".win") continue;
            if (other <= path) return;
            slower.push_back(other);
        }
        const nlohmann::json win{{"format", 2},
                                 {"level", percent_encoded(attempt.level_id)},
                                 {"fingerprint", attempt.level_fingerprint},
                                 {"ticks", attempt.ticks},
                                 {"script", percent_encoded(attempt.script)}};
        replace_durably(path, win.dump());
        for (const Path& other : slower) std::filesystem::remove(other);
    } catch (const std::exception& error) {
        log_problem(fmt::format("a win of {} is only in memory: {}", attempt.level_id, error.what()));
    }
}

void forget_win(const Path& folder, const Attempt& attempt) {
    std::error_code gone;
    std::filesystem::remove(win_path(folder, attempt), gone);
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
