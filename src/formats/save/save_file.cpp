#include "halflight/formats/save/save_file.hpp"

#include "halflight/base/text.hpp"
#include "halflight/formats/script/script.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace halflight {
namespace {

using SaveJson = nlohmann::json;

constexpr Ticks kLongestTime = Ticks{1} << 40U;
constexpr int kLargestIndex = 1 << 20;
// Tapes are by far the largest part of a save, and a host keeps one save for each player.
constexpr int kTapesKept = 2;

std::int64_t whole(const SaveJson& value, std::int64_t low, std::int64_t high) {
    if (!value.is_number_integer() || value.get<std::int64_t>() < low || value.get<std::int64_t>() > high) {
        throw UserError("a number is out of range");
    }
    return value.get<std::int64_t>();
}

const SaveJson& list(const SaveJson& value) {
    if (!value.is_array()) throw UserError("a list is expected");
    return value;
}

/// JSON holds only UTF-8, and a path may be any bytes. Those of such a path are written as %XX, as is a % anywhere.
std::string write_id(std::string_view id) {
    const bool is_text = printable(id) == id;
    std::string text;
    for (const char letter : id) {
        const auto byte = static_cast<unsigned char>(letter);
        text += letter == '%' || (!is_text && byte >= 0x80) ? fmt::format("%{:02X}", byte) : std::string(1, letter);
    }
    return text;
}

std::string read_id(std::string_view text, std::int64_t format) {
    if (format == 1) return std::string(text);
    std::string id;
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '%') {
            const char* digits = text.data() + i + 1;
            i += 2;
            if (i >= text.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
                throw UserError("a % in a path needs two hex digits");
            }
        }
        id += static_cast<char>(byte);
    }
    return id;
}

/// The lengths of the runs of false and true in turn, which keeps an explored map small.
SaveJson write_runs(const std::vector<bool>& bits) {
    std::vector<int> runs{0};
    for (const bool bit : bits) {
        if (bit != (runs.size() % 2 == 0)) runs.push_back(0);
        ++runs.back();
    }
    return runs;
}

std::vector<bool> read_runs(const SaveJson& runs) {
    std::vector<bool> bits;
    bool bit = false;
    for (const SaveJson& run : list(runs)) {
        bits.insert(bits.end(), whole(run, 0, kMaxMapSide * kMaxMapSide - count(bits)), bit);
        bit = !bit;
    }
    return bits;
}

SaveJson write_score(Score score) {
    return {{"ticks", score.ticks}, {"stars", score.stars}};
}

Score read_score(const SaveJson& json) {
    return {whole(json.at("ticks"), 0, kLongestTime), static_cast<int>(whole(json.at("stars"), 1, 3))};
}

SaveJson write_vec(Vec2 vec) {
    return {vec.x, vec.y};
}
Vec2 read_vec(const SaveJson& json) {
    return {json.at(0).get<double>(), json.at(1).get<double>()};
}

// The values in the state of a kind of thing. An int is a count or an index, and Ticks are a moment or kNever.

SaveJson write_value(const auto& value) {
    return value;
}

SaveJson write_value(const std::vector<bool>& bits) {
    return write_runs(bits);
}

SaveJson write_value(const std::vector<Vec2>& places) {
    SaveJson json = SaveJson::array();
    for (const Vec2 place : places) json.push_back(write_vec(place));
    return json;
}

void read_value(const SaveJson& json, Vec2& place) {
    place = read_vec(json);
}

void read_value(const SaveJson& json, std::vector<bool>& bits) {
    bits = read_runs(json);
}

void read_value(const SaveJson& json, int& number) {
    number = static_cast<int>(whole(json, 0, kLargestIndex));
}

void read_value(const SaveJson& json, Ticks& moment) {
    moment = whole(json, kNever, kLongestTime);
}

template <class Value>
void read_value(const SaveJson& json, std::vector<Value>& values) {
    for (const SaveJson& item : list(json)) read_value(item, values.emplace_back());
}

SaveJson write_world(const WorldState& world) {
    SaveJson json{{"at", write_vec(world.player.at)},
                  {"angle", world.player.angle},
                  {"ticks", world.ticks},
                  {"seen", write_runs(world.seen)},
                  {"torch", name_of(world.torch.state, kTorchStateNames)},
                  {"torch_at", write_vec(world.torch.at)},
                  {"torch_direction", write_vec(world.torch.direction)},
                  {"exit_open", world.exit_open},
                  {"won", world.won}};
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        // Most levels have few of the kinds.
        if (static_cast<const typename Kind::State&>(world) == typename Kind::State{}) return;
        Kind::State::fields(world, [&](const char* name, const auto& value) { json[name] = write_value(value); });
    });
    const Torch& torch = world.torch;
    if (torch.thrown != kNever || torch.fed != 0 || torch.swung != kNever) {
        json["torch_ticks"] = {torch.thrown, torch.fed, torch.swung};
    }
    if (world.checkpoint) {
        json["checkpoint"] = {world.checkpoint->at.x, world.checkpoint->at.y, world.checkpoint->angle};
    }
    return json;
}

WorldState read_world(const SaveJson& json) {
    WorldState world;
    world.player = {read_vec(json.at("at")), json.at("angle").get<double>()};
    world.ticks = whole(json.at("ticks"), 0, kLongestTime);
    world.seen = read_runs(json.at("seen"));
    world.torch = {
        static_cast<TorchState>(require_word("torch", json.at("torch").get<std::string>(), kTorchStateNames)),
        read_vec(json.at("torch_at")), read_vec(json.at("torch_direction"))};
    if (json.contains("torch_ticks")) {
        int index = 0;
        for (Ticks* moment : {&world.torch.thrown, &world.torch.fed, &world.torch.swung}) {
            read_value(json["torch_ticks"].at(index++), *moment);
        }
    }
    if (json.contains("checkpoint")) {
        world.checkpoint = {read_vec(json["checkpoint"]), json["checkpoint"].at(2).get<double>()};
    }
    world.exit_open = json.at("exit_open").get<bool>();
    world.won = json.at("won").get<bool>();
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        Kind::State::fields(world, [&](const char* name, auto& value) {
            if (json.contains(name)) read_value(json[name], value); // An older save lacks the newer kinds.
        });
    });
    return world;
}

Tape read_presses(const SaveJson& json) {
    const auto script = json.get<std::string>();
    // A tape is only presses. Were it free to hold a profile, saves could nest without end.
    if (script.find('{') != std::string::npos) throw UserError("a tape holds more than presses");
    return read_tape(script);
}

Danger read_danger(const SaveJson& owner) {
    return static_cast<Danger>(require_word("creatures", owner.value("creatures", "normal"), kDangerNames));
}

SaveJson write_game(const SavedGame& game, bool with_tape) {
    SaveJson json{{"levels", SaveJson::array()},
                  {"seed", game.source.seed},
                  {"difficulty", name_of(game.source.difficulty, kDifficultyNames)},
                  {"date", game.source.date},
                  {"level_name", game.level_name},
                  {"fingerprint", game.level_fingerprint},
                  {"id", game.playthrough.id},
                  {"trial", game.playthrough.from_level_flag},
                  {"index", game.playthrough.index},
                  {"scores", SaveJson::array()},
                  {"world", write_world(game.world)}};
    for (const std::string& word : game.source.levels) json["levels"].push_back(write_id(word));
    for (const Score score : game.playthrough.scores) json["scores"].push_back(write_score(score));
    if (game.playthrough.danger != Danger::normal) json["creatures"] = name_of(game.playthrough.danger, kDangerNames);
    if (with_tape && game.playthrough.tape) json["tape"] = script_text(*game.playthrough.tape);
    return json;
}

SavedGame read_game(const SaveJson& json, std::int64_t format) {
    SavedGame game;
    game.source = {
        json.at("levels").get<std::vector<std::string>>(),
        static_cast<std::uint64_t>(whole(json.at("seed"), 0, INT64_MAX)),
        static_cast<Difficulty>(require_word("difficulty", json.at("difficulty").get<std::string>(), kDifficultyNames)),
        printable(json.at("date").get<std::string>())};
    for (std::string& word : game.source.levels) word = read_id(word, format);
    game.level_name = printable(json.at("level_name").get<std::string>());
    game.level_fingerprint = json.at("fingerprint").get<std::string>();
    game.playthrough.id = whole(json.at("id"), 0, INT64_MAX);
    game.playthrough.from_level_flag = json.at("trial").get<bool>();
    game.playthrough.index = static_cast<int>(whole(json.at("index"), 0, kLargestIndex));
    for (const SaveJson& score : list(json.at("scores"))) game.playthrough.scores.push_back(read_score(score));
    if (json.contains("tape")) game.playthrough.tape = read_presses(json.at("tape"));
    game.playthrough.danger = read_danger(json);
    game.world = read_world(json.at("world"));
    return game;
}

} // namespace

Profile read_save_file(std::string_view text) {
    if (text.size() > kMaxSaveBytes) throw UserError("the save is damaged: it is far too large");
    try {
        const SaveJson json = SaveJson::parse(text);
        const std::int64_t format = whole(json.at("format"), 1, INT32_MAX);
        if (format > kSaveFormat) {
            throw NewerSave(fmt::format("the save has format {}, newer than this halflight's {}", format, kSaveFormat));
        }
        Profile profile;
        for (const auto& [level_id, score] : json.at("progress").get_ref<const SaveJson::object_t&>()) {
            const std::string id = read_id(level_id, format);
            profile.progress[id] = read_score(score);
            if (!score.contains("name")) continue;
            profile.files[id] = {score.at("name").get<std::string>(), score.at("fingerprint").get<std::string>()};
        }
        for (const SaveJson& game : list(json.at("games"))) profile.games.push_back(read_game(game, format));
        if (!json.contains("runs")) return profile;
        for (const SaveJson& run : list(json.at("runs"))) {
            profile.runs.push_back(
                {run.at("fingerprint").get<std::string>(), read_danger(run), read_presses(run.at("tape"))});
        }
        return profile;
    } catch (const NewerSave&) {
        throw;
    } catch (const UserError& error) {
        throw UserError(fmt::format("the save is damaged: {}", error.what()));
    } catch (const SaveJson::exception& error) {
        throw UserError(fmt::format("the save is damaged: {}", in_quotes(error.what())));
    }
}

std::string write_save_file(const Profile& profile) {
    SaveJson json{{"format", kSaveFormat}, {"progress", SaveJson::object()}, {"games", SaveJson::array()}};
    for (const auto& [level_id, score] : profile.progress) {
        SaveJson& entry = json["progress"][write_id(level_id)] = write_score(score);
        if (const auto file = profile.files.find(level_id); file != profile.files.end()) {
            entry["name"] = file->second.name;
            entry["fingerprint"] = file->second.fingerprint;
        }
    }
    for (int i = 0; i < count(profile.games); ++i) {
        json["games"].push_back(write_game(profile.games[i], i < kTapesKept));
    }
    for (const BestRun& run : profile.runs) {
        json["runs"].push_back({{"fingerprint", run.fingerprint},
                                {"creatures", name_of(run.danger, kDangerNames)},
                                {"tape", script_text(run.tape)}});
    }
    return json.dump(-1, ' ', false, SaveJson::error_handler_t::replace) + '\n';
}

} // namespace halflight
