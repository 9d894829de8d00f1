#pragma once

#include "halflight/world/level/level.hpp"

#include <numbers>

// The fields of a file that belong to no kind of thing, listed as a kind lists its own. The reader (value_reader.hpp),
// the writer and the schema each have one overload for each rule.

namespace halflight {

struct Truth {
    bool is_always_written = false;
};
/// One of the palette's colours, by number, hex digit or name.
struct ColorName {
    bool is_always_written = false;
};
/// Written in seconds, and kept in ticks.
struct Duration {
    double shortest = 0;
    double longest = 0;
    bool is_always_written = false;
};
struct FogColorName {
    bool is_always_written = false;
};
/// Radians, or one of kDirectionNames.
struct Angle {
    double largest = 0;
    bool is_always_written = true;
};
struct Notes {
    int most = 0;
    bool is_required = true;
    bool is_always_written = true;
};
struct Voices {
    int most = 0;
    bool is_always_written = false;
};
struct PngName {
    bool is_required = true;
};
struct Frames {
    int most = 0;
    bool is_required = true;
};

inline constexpr std::array<std::string_view, kColorCount> kColorNames{
    "black", "navy",   "plum",   "pine",  "brown", "slate",    "silver", "white",
    "red",   "orange", "yellow", "green", "blue",  "lavender", "pink",   "peach"};

/// Each is an eighth of a turn on from the last. North is the top of the map.
inline constexpr std::array<std::string_view, 8> kDirectionNames{"east", "southeast", "south", "southwest",
                                                                 "west", "northwest", "north", "northeast"};
inline constexpr double kEighthTurn = std::numbers::pi / 4;

inline constexpr int kMostTextures = 200; // With the built-in ones, still few enough for a WallId.
inline constexpr int kMostLegendEntries = 500;
inline constexpr int kLargestPictureSide = 2048;

/// The fields that have readers of their own. A level also has its things.
inline constexpr std::array<std::string_view, 7> kLevelParts{"format", "map",   "legend",  "wall",
                                                             "fog",    "music", "textures"};
inline constexpr std::array<std::string_view, 4> kCampaignParts{"format", "levels", "music", "textures"};
inline constexpr Text kNameRule{.longest = 64, .is_required = true};

inline constexpr Text kAuthorRule{.longest = 64};

inline constexpr auto kCampaignFields = [](auto& campaign, auto field) {
    field("name", campaign.name, kNameRule);
    field("author", campaign.author, kAuthorRule);
};

/// A level's fields that are written above its map.
inline constexpr auto kHeadingFields = [](auto& level, auto field) {
    field("name", level.name, kNameRule);
    field("author", level.author, kAuthorRule);
    field("hint", level.hint, Text{.longest = 120, .has_lines = true});
    field("intro", level.intro, Text{.longest = 600, .has_lines = true});
    field("outro", level.outro, Text{.longest = 600, .has_lines = true});
};

inline constexpr auto kOptionFields = [](auto& level, auto field) {
    field("ceiling", level.ceiling, ColorName{});
    field("floor", level.floor, ColorName{});
    field("minimap", level.minimap, OneOf{kMinimapModeNames});
    field("throwing", level.allows_throwing, Truth{});
    field("night", level.night, Truth{});
    field("stakes", level.stakes, Truth{});
    field("finale", level.finale, Truth{});
    field("seed", level.seed, Between{0, INT32_MAX});
    field("par", level.par, Duration{0.1, 1'000'000});
    field("proof", level.proof, Text{.longest = 255});
};

inline constexpr auto kLevelFields = [](auto& level, auto field) {
    kHeadingFields(level, field);
    kOptionFields(level, field);
};

inline constexpr auto kSpawnFields = [](auto& spawn, auto field) { field("angle", spawn.angle, Angle{1000}); };

inline constexpr auto kFogFields = [](auto& fog, auto field) {
    constexpr Between kDistance{.low = 0, .high = kMaxFogDistance, .is_always_written = true};
    field("mode", fog.mode, OneOf{.names = kFogModeNames, .is_always_written = true});
    field("start", fog.start, kDistance);
    field("max", fog.max, kDistance);
    field("torch", fog.torch, kDistance);
    field("color", fog.color, FogColorName{});
    field("flicker", fog.flicker, Between{0, 1});
    field("burn", fog.burn, Between{0, 3600});
    field("lamp_cost", fog.lamp_cost, Between{0, 3600});
    field("oil", fog.oil, Between{0, 3600});
    field("lunge", fog.lunge, Between{0, 1});
    field("hood", fog.has_hood, Truth{});
    field("day_length", fog.day_length, Between{0, kMaxDayLength});
};

inline constexpr auto kMusicFields = [](auto& music, auto field) {
    field("tempo", music.tempo, Between{.low = 20, .high = 400, .is_always_written = true});
    field("ambience", music.ambience, OneOf{.names = kAmbienceNames, .is_always_written = true});
    field("voices", music.voices, Voices{8});
};

inline constexpr auto kVoiceFields = [](auto& voice, auto field) {
    field("wave", voice.timbre, OneOf{.names = kTimbreNames, .is_always_written = true});
    field("volume", voice.volume, Between{.low = 0, .high = 1, .is_always_written = true});
    field("notes", voice.notes, Notes{1024});
};

/// A texture that is a PNG, or a square cell of one.
struct SheetCell {
    std::string file;
    int size = 0; ///< In pixels; 0 is the whole picture.
    int column = 0;
    int row = 0;
    int margin = 0;  ///< Pixels round the cells,
    int spacing = 0; ///< and between them.
    std::string transparent;
};

inline constexpr auto kSheetCellFields = [](auto& cell, auto field) {
    field("file", cell.file, PngName{});
    field("size", cell.size, Between{1, kLargestPictureSide});
    field("column", cell.column, Between{0, kLargestPictureSide - 1});
    field("row", cell.row, Between{0, kLargestPictureSide - 1});
    field("margin", cell.margin, Between{0, kLargestPictureSide - 1});
    field("spacing", cell.spacing, Between{0, kLargestPictureSide - 1});
    field("transparent", cell.transparent, Text{.longest = 9});
};

struct Animation {
    std::vector<Texture> frames;
    Ticks period = 15;
};

inline constexpr auto kAnimationFields = [](auto& animation, auto field) {
    field("frames", animation.frames, Frames{64});
    field("period", animation.period, Between{1, 216'000});
};

/// The names in a list of `Value`'s fields, after `others`.
template <class Value>
std::vector<std::string_view> names_in(auto fields, Words others = {}) {
    std::vector<std::string_view> names(others.begin(), others.end());
    const Value plain{};
    fields(plain, [&](std::string_view name, const auto& /*value*/, const auto& /*rule*/) { names.push_back(name); });
    return names;
}

} // namespace halflight
