#include "level_reader.hpp"

#include "../import/sketch.hpp"
#include "halflight/base/text.hpp"
#include "map_reader.hpp"
#include "toml_guard.hpp"
#include "toml_slips.hpp"
#include "value_reader.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// False for a newer file, in which nothing else is worth reporting.
bool check_format(const Field& format) {
    const auto number = format.integer(1, INT32_MAX);
    if (number.value_or(kLevelFormat) <= kLevelFormat) return true;
    format.refuse(fmt::format("format {} is newer than this halflight, which reads format {}; upgrade it", *number,
                              kLevelFormat));
    return false;
}

/// People who count tiles write whole numbers, and get the corner of the tile that they meant.
void warn_of_tile_edge(const Level& level, std::string_view what, const Table& table, Vec2 at) {
    const bool x_is_whole = at.x == std::floor(at.x);
    const bool y_is_whole = at.y == std::floor(at.y);
    const Tile tile = tile_at(at);
    if (level.is_wall(tile)) return; // That is reported as an error.
    const Tile back{x_is_whole ? -1 : 0, y_is_whole ? -1 : 0};
    const bool touches_wall =
        level.is_wall(tile + Tile{back.x, 0}) || level.is_wall(tile + Tile{0, back.y}) || level.is_wall(tile + back);
    if (!touches_wall && !(table["x"].is_integer() && table["y"].is_integer())) return;
    const double edge = x_is_whole ? at.x : at.y;
    table[x_is_whole ? "x" : "y"].warn(
        fmt::format("the {} at {},{} is {}: {} is a tile's edge and {} its middle; did you mean x = {}, y = {}?", what,
                    at.x, at.y, touches_wall ? "half inside a wall" : "between tiles", edge, edge + 0.5,
                    x_is_whole ? at.x + 0.5 : at.x, y_is_whole ? at.y + 0.5 : at.y));
}

void read_thing(Draft& draft, const ThingReader& reader, const Field& field) {
    if (!field) return;
    const Table table(field, reader.fields_after({"x", "y"}));
    const Placer place = reader.describe(draft, table);
    const auto at = draft.read_place(table, reader.fills_tile);
    if (!at) return;
    place(*at, field.place());
    if (!draft.map_is_unclear && (reader.list_name.empty() || reader.name == Keys::kName)) {
        warn_of_tile_edge(draft.level, reader.name, table, *at);
    }
}

bool read_map_and_things(const Table& file, Draft& draft) {
    if (!read_map(file, draft)) return false;
    for (const ThingReader& reader : thing_readers()) {
        if (reader.list_name.empty()) read_thing(draft, reader, file[reader.name]);
        for (const Field& item : file[reader.list_name].items(kMaxThings)) read_thing(draft, reader, item);
    }
    if (draft.map_is_unclear) return true;
    if (!draft.has_spawn && !file["spawn"]) file.report_missing("spawn", ", or a spawn in its map");
    if (!draft.has_exit && !file["exit"]) file.report_missing("exit", ", or an exit in its map");
    return true;
}

Fog read_fog(const Field& field, const Level& level) {
    const Table table(field, names_in<Fog>(kFogFields));
    Fog fog;
    kFogFields(fog, ValueReader{table});
    if (fog.max <= fog.start) {
        (table["max"] ? table["max"] : table["start"])
            .refuse(fmt::format("the fog's max ({}) must be above its start ({})", fog.max, fog.start));
    }

    for (const char* rule : {"lamp_cost", "oil", "lunge", "hood"}) {
        if (table[rule] && fog.burn == 0) {
            table[rule].refuse(fmt::format("{} needs a torch that burns down: give the fog a burn", rule));
        }
    }
    const auto is_living = [](const Lamp& lamp) {
        return lamp.tint || lamp.flicker > 0 || !lamp.path.empty() || lamp.lit != Lit::always;
    };
    const bool is_night = fog.burn > 0 || level.is_night();
    const bool needs_dither = fog.flicker > 0 || std::ranges::any_of(level.lamps, is_living);
    if ((is_night || needs_dither) && !table["mode"]) fog.mode = FogMode::dither;
    if (!is_night && needs_dither && fog.mode != FogMode::dither) {
        table["mode"].warn("flicker and coloured or moving lamps show only in mode \"dither\"");
    }
    return fog;
}

CampaignFile read_campaign(const Field& root, const ReadNamedFile& read_named) {
    const Table file(root, names_in<CampaignFile>(kCampaignFields, kCampaignParts));
    file.require("format");
    CampaignFile campaign;
    kCampaignFields(campaign, ValueReader{file});
    campaign.shared = {read_textures(file["textures"], read_named, 0), read_table<Music>(file["music"], kMusicFields)};
    for (const Field& item : file["levels"].items(kMaxCampaignLevels)) {
        if (const auto level = item.string()) campaign.levels.push_back({std::string(*level), item.place()});
    }
    if (campaign.levels.empty()) file["levels"].refuse("a campaign needs at least one level");
    return campaign;
}

bool is_campaign(const Field& root) {
    return root.member("levels") && !root.member("map");
}

} // namespace

void read_level(const Field& root, const ReadNamedFile& read_named, const SharedParts& shared, const LayOut& lay_out,
                LevelFile& result) {
    std::vector<std::string_view> known = names_in<Level>(kLevelFields, kLevelParts);
    for (const ThingReader& reader : thing_readers()) {
        known.push_back(reader.list_name.empty() ? reader.name : reader.list_name);
    }
    const Table file(root, std::move(known));
    file.require("format");
    Draft draft{.sprites = {read_textures(file["textures"], read_named, count(shared.textures)), shared.textures},
                .diagnostics = result.diagnostics};
    Level& level = draft.level;
    kLevelFields(level, ValueReader{file});
    level.music = file["music"] ? read_table<Music>(file["music"], kMusicFields) : shared.music;
    const bool has_map = lay_out(file, draft);
    result.may_need_campaign = draft.sprites.has_missed;
    level.fog = read_fog(file["fog"], level);
    if (!has_map || draft.map_is_unclear || !draft.check_places()) return;
    if (!draft.has_exit) level.exit = level.spawn.at; // Reported already; the keys can still be checked.
    result.level = std::move(level);
    result.places = std::move(draft.places);
    if (file["proof"]) result.places.proof = file["proof"].place();
}

bool is_campaign_file(std::string_view text) {
    Diagnostics ignored;
    try {
        if (lower_case(text).find("levels") == std::string::npos || !is_safe_to_parse(text, ignored)) return false;
        const toml::table table = toml::parse(text);
        return is_campaign({&table, "", ignored});
    } catch (const toml::parse_error&) {
        return false;
    }
}

LevelFile read_level_file(std::string_view text, const ReadNamedFile& read_named, const SharedParts& shared,
                          std::string_view file_name) {
    if (is_tiled_map(text)) return read_tiled_level(text, read_named, shared, file_name);
    LevelFile result;
    if (!is_safe_to_parse(text, result.diagnostics)) return result;
    try {
        const toml::table table = toml::parse(text);
        const Field root(&table, "the file", result.diagnostics);
        if (table.empty()) {
            root.refuse("the file is empty; a level needs format, name and map");
            return result;
        }
        if (!check_format(root.member("format"))) return result;
        if (is_campaign(root)) {
            result.campaign = read_campaign(root, read_named);
        } else {
            read_level(root, read_named, shared, read_map_and_things, result);
        }
    } catch (const toml::parse_error& error) {
        const TextPlace place = place_of(error.source());
        const std::string cause =
            find_toml_slip(text, place.line, error.description()).value_or(printable(error.description()));
        result.diagnostics.refuse(place, looks_like_cub(text) ? "this is a cub3D file; give it to `halflight import`"
                                                              : "not valid TOML: " + cause);
    }
    return result;
}

} // namespace halflight
