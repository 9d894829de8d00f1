#include "halflight/formats/save/save_file.hpp"

#include "halflight/base/text.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/game/descent.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace halflight {
namespace {

using SaveJson = nlohmann::json;

constexpr Ticks kLongestTime = Ticks{1} << 40U;
constexpr int kLargestIndex = 1 << 20;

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

std::string read_id(std::string_view text, int format) {
    return format == 1 ? std::string(text) : percent_decoded(text);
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

SaveJson write_score(const Score& score) {
    return {{"ticks", score.ticks}, {"stars", score.stars}};
}

Score read_score(const SaveJson& json) {
    return {whole(json.at("ticks"), 0, kLongestTime), static_cast<int>(whole(json.at("stars"), 0, 3))};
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
    if (torch.is_hooded) json["hooded"] = true;
    if (torch.wicks > 0) json["wicks"] = torch.wicks;
    if (world.pack) json["pack"] = write_vec(*world.pack);
    if (!world.trail.empty()) json["trail"] = write_value(world.trail);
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
            *moment = whole(json["torch_ticks"].at(index++), moment == &world.torch.fed ? -kLongestTime : kNever,
                            kLongestTime);
        }
    }
    if (json.contains("checkpoint")) {
        world.checkpoint = {read_vec(json["checkpoint"]), json["checkpoint"].at(2).get<double>()};
    }
    world.torch.is_hooded = json.value("hooded", false);
    if (json.contains("wicks")) read_value(json["wicks"], world.torch.wicks);
    if (json.contains("pack")) world.pack = read_vec(json["pack"]);
    if (json.contains("trail")) read_value(json["trail"], world.trail);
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

Danger read_danger(const std::string& name) {
    return static_cast<Danger>(require_word("creatures", name, kDangerNames));
}

Descent read_descent(const SaveJson& json) {
    Descent run{.has_map = json.at("map").get<bool>()};
    read_value(json.at("lives"), run.lives);
    read_value(json.at("purse"), run.purse);
    read_value(json.at("wicks"), run.wicks);
    for (const SaveJson& loss : list(json.at("losses"))) run.losses.push_back(printable(loss.get<std::string>()));
    if (!json.contains("floors")) return run;
    std::vector<Descent::Floor>& floors = run.floors.emplace();
    for (const SaveJson& floor : list(json["floors"])) {
        floors.push_back({read_presses(floor.at("tape"))});
        for (const SaveJson& ware : list(floor.at("wares"))) {
            floors.back().wares.push_back(static_cast<int>(whole(ware, 0, count(kWareNames) - 1)));
        }
    }
    return run;
}

SaveJson write_game(const SavedGame& game) {
    SaveJson json{{"levels", SaveJson::array()},
                  {"seed", game.source.seed},
                  {"difficulty", name_of(game.source.difficulty, kDifficultyNames)},
                  {"date", game.source.date},
                  {"level_id", percent_encoded(game.level_id)},
                  {"level_name", game.level_name},
                  {"fingerprint", game.level_fingerprint},
                  {"id", game.playthrough.id},
                  {"trial", game.playthrough.from_level_flag},
                  {"index", game.playthrough.index},
                  {"scores", SaveJson::array()},
                  {"world", write_world(game.world)}};
    for (const std::string& word : game.source.levels) json["levels"].push_back(percent_encoded(word));
    for (const Win& win : game.playthrough.scores) {
        json["scores"].emplace_back(write_score(win))["level_name"] = win.level_name;
    }
    if (game.playthrough.danger != Danger::normal) json["creatures"] = name_of(game.playthrough.danger, kDangerNames);
    for (int i = 0; i < count(kDangerNames); ++i) {
        if (game.playthrough.earlier_dangers.has(static_cast<Danger>(i))) {
            json["earlier_creatures"].push_back(kDangerNames[i]);
        }
    }
    if (game.playthrough.is_repeat) json["repeat"] = true;
    if (const auto& run = game.playthrough.descent) {
        json["descent"] = {{"lives", run->lives},
                           {"purse", run->purse},
                           {"wicks", run->wicks},
                           {"map", run->has_map},
                           {"losses", run->losses}};
        if (run->floors) json["descent"]["floors"] = SaveJson::array();
        for (const Descent::Floor& floor : run->floors.value_or(std::vector<Descent::Floor>{})) {
            json["descent"]["floors"].push_back({{"tape", script_text(floor.tape)}, {"wares", floor.wares}});
        }
    }
    if (game.playthrough.is_altered) json["altered"] = true;
    if (game.playthrough.tape) json["tape"] = script_text(*game.playthrough.tape);
    return json;
}

class SaveReader {
public:
    SalvagedSave read(std::string_view text) {
        SaveJson json;
        part([&] {
            json = SaveJson::parse(text);
            save_.format = static_cast<int>(whole(json.at("format"), 1, INT32_MAX));
        });
        if (!save_.damage.empty()) throw UserError(save_.damage);
        if (save_.format > kSaveFormat) {
            throw NewerSave(
                fmt::format("the save has format {}, newer than this halflight's {}", save_.format, kSaveFormat));
        }
        part([&] {
            for (const auto& entry : json.at("progress").get_ref<const SaveJson::object_t&>()) {
                part([&] { read_progress(entry.first, entry.second); });
            }
        });
        each_part(json, "games", [&](const SaveJson& game) { save_.profile.games.push_back(read_game(game)); });
        if (!json.contains("runs")) return std::move(save_);
        each_part(json, "runs", [&](const SaveJson& run) {
            BestRun best{run.at("fingerprint").get<std::string>()};
            best.danger = read_danger(run.value("creatures", "normal"));
            best.tape = read_presses(run.at("tape"));
            save_.profile.runs.push_back(std::move(best));
        });
        return std::move(save_);
    }

private:
    /// A fault in it costs that part alone.
    void part(const std::function<void()>& read_it) {
        std::string fault;
        try {
            return read_it();
        } catch (const UserError& error) {
            fault = error.what();
        } catch (const SaveJson::exception& error) {
            fault = in_quotes(error.what());
        }
        if (save_.damage.empty()) save_.damage = "the save is damaged: " + fault;
    }

    void each_part(const SaveJson& owner, const char* name, const std::function<void(const SaveJson&)>& read_item) {
        part([&] {
            for (const SaveJson& item : list(owner.at(name))) part([&] { read_item(item); });
        });
    }

    void read_progress(const std::string& level_id, const SaveJson& json) {
        const std::string id = read_id(level_id, save_.format);
        const Score score = read_score(json);
        save_.profile.progress[id] = score;
        if (!json.contains("name")) return;
        const auto fingerprint = json.at("fingerprint").get<std::string>();
        save_.profile.files[id] = {json.at("name").get<std::string>(), fingerprint};
    }

    SavedGame read_game(const SaveJson& json) {
        SavedGame game;
        for (const SaveJson& word : list(json.at("levels"))) {
            game.source.levels.push_back(read_id(word.get<std::string>(), save_.format));
        }
        game.source.seed = whole(json.at("seed"), 0, INT64_MAX);
        game.source.difficulty = static_cast<Difficulty>(
            require_word("difficulty", json.at("difficulty").get<std::string>(), kDifficultyNames));
        game.source.date = printable(json.at("date").get<std::string>());
        game.level_id = percent_decoded(json.value("level_id", ""));
        game.level_name = printable(json.at("level_name").get<std::string>());
        game.level_fingerprint = json.at("fingerprint").get<std::string>();
        Playthrough& run = game.playthrough;
        run.id = whole(json.at("id"), 0, INT64_MAX);
        run.from_level_flag = json.at("trial").get<bool>();
        run.index = static_cast<int>(whole(json.at("index"), 0, kLargestIndex));
        each_part(json, "scores", [&](const SaveJson& win) {
            run.scores.push_back({read_score(win), printable(win.value("level_name", ""))});
        });
        // Without these the level starts again, but the place in its campaign is kept.
        part([&] {
            run.danger = read_danger(json.value("creatures", "normal"));
            for (const SaveJson& name : json.value("earlier_creatures", SaveJson::array())) {
                run.earlier_dangers.add(read_danger(name.get<std::string>()));
            }
            run.is_altered = json.value("altered", false);
            run.is_repeat = json.value("repeat", false);
            if (json.contains("descent")) run.descent = read_descent(json["descent"]);
            game.world = read_world(json.at("world"));
        });
        if (json.contains("tape")) part([&] { run.tape = read_presses(json.at("tape")); });
        return game;
    }

    SalvagedSave save_;
};

} // namespace

SalvagedSave salvage_save_file(std::string_view text) {
    if (text.size() > kMaxSaveBytes) throw UserError("the save is damaged: it is far too large");
    return SaveReader().read(text);
}

Profile read_save_file(std::string_view text) {
    SalvagedSave save = salvage_save_file(text);
    if (!save.damage.empty()) throw UserError(save.damage);
    return std::move(save.profile);
}

std::string write_save_file(const Profile& profile) {
    SaveJson json{{"format", kSaveFormat}, {"progress", SaveJson::object()}, {"games", SaveJson::array()}};
    for (const auto& [level_id, score] : profile.progress) {
        SaveJson& entry = json["progress"][percent_encoded(level_id)] = write_score(score);
        if (const auto file = profile.files.find(level_id); file != profile.files.end()) {
            entry["name"] = file->second.name;
            entry["fingerprint"] = file->second.fingerprint;
        }
    }
    for (const SavedGame& game : profile.games) json["games"].push_back(write_game(game));
    for (const BestRun& run : profile.runs) {
        json["runs"].push_back({{"fingerprint", run.fingerprint},
                                {"creatures", name_of(run.danger, kDangerNames)},
                                {"tape", script_text(run.tape)}});
    }
    return json.dump(-1, ' ', false, SaveJson::error_handler_t::replace) + '\n';
}

} // namespace halflight
