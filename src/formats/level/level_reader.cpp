#include "halflight/base/text.hpp"
#include "map_reader.hpp"
#include "toml_guard.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kLongestName = 64;
constexpr int kLongestHint = 120;
constexpr int kMostVoices = 8;
constexpr int kMostNotes = 1024;
constexpr double kLongestPar = 1'000'000;

/// False for a newer file, in which nothing else is worth reporting.
bool check_format(const Field& format) {
    const auto number = format.integer(1, INT32_MAX);
    if (number.value_or(kLevelFormat) <= kLevelFormat) return true;
    format.refuse(fmt::format("format {} is newer than this halflight, which reads format {}; upgrade it", *number,
                              kLevelFormat));
    return false;
}

std::string read_name(const Table& file) {
    const auto name = file.require("name").text(kLongestName);
    if (name && name->empty()) file["name"].refuse("name is empty");
    return name.value_or("");
}

void read_thing(Draft& draft, const ThingReader& reader, const Field& field) {
    if (!field) return;
    const Table table(field, reader.fields_after({"x", "y"}));
    const Placer place = reader.describe(draft, table);
    if (const auto at = draft.read_place(table, reader.fills_tile)) place(*at, field.place());
}

void read_things(const Table& file, Draft& draft) {
    for (const ThingReader& reader : thing_readers()) {
        if (reader.list_name.empty()) read_thing(draft, reader, file[reader.name]);
        for (const Field& item : file[reader.list_name].items(kMaxThings)) read_thing(draft, reader, item);
    }
    if (!draft.has_spawn && !file["spawn"]) file.report_missing("spawn", ", or a spawn in its map");
    if (!draft.has_exit && !file["exit"]) file.report_missing("exit", ", or an exit in its map");
}

Fog read_fog(const Field& field, const std::vector<Lamp>& lamps) {
    const Table table(field, {"mode", "start", "max", "torch", "color", "flicker", "day_length"});
    Fog fog;
    fog.start = table["start"].number(0, kMaxFogDistance).value_or(fog.start);
    fog.max = table["max"].number(0, kMaxFogDistance).value_or(fog.max);
    if (fog.max <= fog.start) {
        (table["max"] ? table["max"] : table["start"])
            .refuse(fmt::format("the fog's max ({}) must be above its start ({})", fog.max, fog.start));
    }
    fog.torch = table["torch"].number(0, kMaxFogDistance).value_or(fog.torch);
    fog.color = table["color"].color_map(kFogColorNames, kFogColors).value_or(fog.color);
    fog.flicker = table["flicker"].number(0, 1).value_or(fog.flicker);
    fog.day_length = table["day_length"].number(0, kMaxDayLength).value_or(fog.day_length);

    const auto is_living = [](const Lamp& lamp) { return lamp.tint || lamp.flicker > 0 || !lamp.path.empty(); };
    const bool needs_dither = fog.flicker > 0 || std::ranges::any_of(lamps, is_living);
    fog.mode = table["mode"].choice<FogMode>(kFogModeNames).value_or(needs_dither ? FogMode::dither : fog.mode);
    if (needs_dither && fog.mode != FogMode::dither) {
        field.diagnostics().add(Severity::warning, table["mode"].place(),
                                "flicker and coloured or moving lamps show only in mode \"dither\"");
    }
    return fog;
}

std::vector<Note> read_notes(const Field& field) {
    std::vector<Note> notes;
    for (const TextRow& row : field.rows()) {
        for (const std::string_view word : split(row.text, ' ')) {
            if (word.empty() || word == "|") continue;
            const TextPlace place{row.place.line, row.place.column + static_cast<int>(word.data() - row.text.data())};
            const auto note = parse_note(word);
            if (note && count(notes) < kMostNotes) {
                notes.push_back(*note);
                continue;
            }
            field.diagnostics().refuse(
                place, note ? fmt::format("more than the limit of {} notes", kMostNotes)
                            : fmt::format("unknown note {}; expected one like c4, f#3 or bb2, . (rest) or - (sustain)",
                                          in_quotes(word)));
            return {kRest};
        }
    }
    if (notes.empty()) notes.push_back(kRest);
    return notes;
}

Music read_music(const Field& field) {
    const Table table(field, {"tempo", "ambience", "voices"});
    Music music;
    music.tempo = table["tempo"].integer(20, 400).value_or(music.tempo);
    music.ambience = table["ambience"].choice<Ambience>(kAmbienceNames).value_or(music.ambience);
    for (const Field& item : table["voices"].items(kMostVoices)) {
        const Table fields(item, {"notes", "wave", "volume"});
        Voice& voice = music.voices.emplace_back();
        voice.timbre = fields["wave"].choice<Timbre>(kTimbreNames).value_or(voice.timbre);
        voice.volume = fields["volume"].number(0, 1).value_or(voice.volume);
        voice.notes = read_notes(fields.require("notes"));
    }
    return music;
}

void read_level(const Field& root, LevelFile& result) {
    std::vector<std::string_view> known{"format", "name",    "hint",     "map",  "legend", "wall",  "ceiling", "floor",
                                        "fog",    "minimap", "throwing", "seed", "par",    "music", "textures"};
    for (const ThingReader& reader : thing_readers()) {
        known.push_back(reader.list_name.empty() ? reader.name : reader.list_name);
    }
    const Table file(root, std::move(known));
    file.require("format");
    Draft draft(file, result.diagnostics);
    Level& level = draft.level;
    level.name = read_name(file);
    level.hint = file["hint"].text(kLongestHint).value_or("");
    level.ceiling = file["ceiling"].integer(0, kColorCount - 1).value_or(level.ceiling);
    level.floor = file["floor"].integer(0, kColorCount - 1).value_or(level.floor);
    level.minimap = file["minimap"].choice<MinimapMode>(kMinimapModeNames).value_or(level.minimap);
    level.allows_throwing = file["throwing"].boolean().value_or(level.allows_throwing);
    level.seed = file["seed"].integer(0, INT32_MAX).value_or(0);
    level.par = std::llround(file["par"].number(0.1, kLongestPar).value_or(0) * kTicksPerSecond);
    level.music = read_music(file["music"]);
    const bool has_map = read_map(file, draft);
    if (has_map) read_things(file, draft);
    level.fog = read_fog(file["fog"], level.lamps);
    if (!has_map || !draft.check_places()) return;
    if (!draft.has_exit) level.exit = level.spawn.at; // Reported already; the keys can still be checked.
    result.level = std::move(level);
    result.places = std::move(draft.places);
}

CampaignFile read_campaign(const Field& root) {
    const Table file(root, {"format", "name", "levels"});
    file.require("format");
    CampaignFile campaign{read_name(file), {}};
    for (const Field& item : file["levels"].items(kMaxCampaignLevels)) {
        if (const auto level = item.string()) campaign.levels.push_back({std::string(*level), item.place()});
    }
    if (campaign.levels.empty()) file["levels"].refuse("a campaign needs at least one level");
    return campaign;
}

} // namespace

LevelFile read_level_file(std::string_view text) {
    LevelFile result;
    if (!is_safe_to_parse(text, result.diagnostics)) return result;
    try {
        const toml::table table = toml::parse(text);
        const Field root(&table, "the file", result.diagnostics);
        if (!check_format(root.member("format"))) return result;
        if (root.member("levels") && !root.member("map")) {
            result.campaign = read_campaign(root);
        } else {
            read_level(root, result);
        }
    } catch (const toml::parse_error& error) {
        result.diagnostics.refuse(place_of(error.source()), "not valid TOML: " + printable(error.description()));
    }
    return result;
}

} // namespace halflight
