#include "halflight/app/storage/users_file.hpp"

#include "halflight/app/storage/files.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "halflight/formats/script/recording.hpp"

namespace halflight {
namespace {

constexpr std::size_t kEnoughToJudge = 1 << 16;

/// How a trace, JUnit's XML, a GIF, a WAV, a PNG and a coloured text shot begin. Frames are bytes below 16.
bool is_output(std::string_view bytes) {
    constexpr std::array<std::string_view, 6> kStarts{"{\"tick\":", "<?xml", "GIF8", "RIFF", "\x89PNG", "\x1b["};
    return std::ranges::any_of(kStarts, [&](std::string_view start) { return bytes.starts_with(start); }) ||
           std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 16; });
}

/// In lower case, with one kind of line end, and without the byte order marks and NULs that editors add.
std::string plain_ascii(std::string bytes) {
    std::erase_if(bytes, [](char byte) { return byte == 0 || static_cast<unsigned char>(byte) >= 0x80; });
    std::ranges::replace(bytes, '\r', '\n');
    return lower_case(bytes);
}

std::optional<UsersFile> judge_lines(std::string_view text) {
    int lines = 0;
    int steps = 0;
    for (const std::string_view untrimmed : split(text, '\n')) {
        const std::string_view line = trim(untrimmed);
        if (line.empty() || line[0] == '#') continue;
        const std::string_view word = line.substr(0, line.find_first_of(" \t="));
        const bool is_key = trim(line.substr(word.size())).starts_with('=');
        if (is_key && word == "map") return UsersFile::level;
        if (is_key && word == "levels") return UsersFile::campaign;
        ++lines;
        if (!is_key && is_script_command(word)) ++steps;
    }
    return steps > 0 && 2 * steps >= lines ? std::optional(UsersFile::script) : std::nullopt;
}

} // namespace

std::optional<UsersFile> recognise_users_file(const Path& path) {
    std::error_code error;
    // A save's place is taken even while it is damaged, or still to be written.
    const Path full = absolute_name(path);
    if (full.filename() == "save.json" && std::filesystem::exists(full.parent_path() / "save.lock", error)) {
        return UsersFile::save;
    }
    if (!std::filesystem::is_regular_file(full, error)) return std::nullopt;
    const std::string bytes = read_file(full, kEnoughToJudge);
    if (is_tiled_map(bytes) && bytes.find("tilewidth") != std::string::npos) return UsersFile::level;
    if (is_output(bytes)) return std::nullopt;
    if (bytes.starts_with("SQLite format 3")) return UsersFile::leaderboards;

    const std::string text = plain_ascii(bytes);
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (trim(text).starts_with('{') && (has("\"games\"") || has("\"progress\""))) return UsersFile::save;
    const std::optional<UsersFile> kind = judge_lines(text);
    if (kind == UsersFile::script && is_plain_recording(read_file(full, kMaxScriptBytes))) return UsersFile::recording;
    if (kind) return kind;

    // Too faulty or too unfinished to tell, so its name decides.
    const std::string extension = lower_case(full.extension().string());
    if (extension == ".toml" || extension == ".tmx" || extension == ".tmj") return UsersFile::level;
    return extension == ".script" ? std::optional(UsersFile::script) : std::nullopt;
}

std::string_view describe(UsersFile kind) {
    constexpr std::array<std::string_view, 6> kNames{
        "a level", "a campaign", "a save", "a database", "a script that the game did not record", "a recording"};
    return name_of(kind, kNames);
}

} // namespace halflight
