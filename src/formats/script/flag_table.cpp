#include "halflight/formats/script/flag_table.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/preferences.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/game/dates.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

template <std::optional<double> Overrides::*Member, int Highest>
void set_number(Setup& setup, const Flag& flag, std::string_view value) {
    setup.overrides.*Member = require_number(flag.dashed(), value, 0, Highest);
}

template <bool Overrides::*Member>
void set_switch(Setup& setup, const Flag& flag, std::string_view value) {
    if (!value.empty()) throw UserError(fmt::format("{} takes no value", flag.dashed()));
    setup.overrides.*Member = true;
}

void add_level(Setup& setup, const Flag& flag, std::string_view value) {
    if (value.empty()) throw UserError(fmt::format("{} needs a level's name, number or file", flag.dashed()));
    setup.levels.emplace_back(value);
}

void set_fog(Setup& setup, const Flag& flag, std::string_view value) {
    setup.overrides.fog = static_cast<FogMode>(flag.choice(value));
}

void set_fog_color(Setup& setup, const Flag& flag, std::string_view value) {
    setup.overrides.fog_color = kFogColors[flag.choice(value)];
}

void set_difficulty(Setup& setup, const Flag& flag, std::string_view value) {
    setup.difficulty = static_cast<Difficulty>(flag.choice(value));
    if (setup.overrides.danger != Danger::off) {
        setup.overrides.danger = static_cast<Danger>(require_word("difficulty", value, kPaceNames));
    }
}

void set_no_creatures(Setup& setup, const Flag& flag, std::string_view value) {
    if (!value.empty()) throw UserError(fmt::format("{} takes no value", flag.dashed()));
    setup.overrides.danger = Danger::off;
}

void set_seed(Setup& setup, const Flag& flag, std::string_view value) {
    setup.seed = require_integer(flag.dashed(), value, 0, INT64_MAX);
}

void set_edition(Setup& setup, const Flag& flag, std::string_view value) {
    setup.edition = static_cast<int>(require_integer(flag.dashed(), value, 1, kNewestEdition));
}

void set_date(Setup& setup, const Flag& flag, std::string_view value) {
    if (!parse_date(value)) {
        throw UserError(fmt::format("{} must be a date as YYYY-MM-DD, not {}", flag.dashed(), in_quotes(value)));
    }
    setup.date = value;
}

constexpr FlagValue setting(decltype(FlagValue::apply) apply, Words choices = {}) {
    return {.choices = choices, .apply = apply};
}

/// The first is the preset.
constexpr FlagValue one_of(Words choices) {
    return {.preset = choices[0], .choices = choices};
}

constexpr FlagValue whole_number(std::int64_t lowest, std::int64_t highest, std::string_view preset) {
    return {.preset = preset, .lowest = lowest, .highest = highest};
}

constexpr int kFar = static_cast<int>(kMaxFogDistance);
constexpr std::array<std::string_view, 2> kPainterChoices{"auto", "ncurses"};
constexpr std::array<std::string_view, 2> kKeyboardChoices{"auto", "legacy"};

constexpr std::string_view kGame = "play run replay solve";
constexpr std::string_view kChecked = "play run replay solve check";
constexpr std::string_view kDrawn = "play run replay";
constexpr std::string_view kLive = "play replay";
// Anyone who can reach a host may set an open flag. One that reads or writes a path, or lifts a limit, is closed.
constexpr bool kOpen = true;
constexpr bool kClosed = false;

// The man page has a heading for each run of rows with the same commands.
// clang-format off
constexpr auto kFlags = std::to_array<Flag>({
    {"level", "NAME|NUMBER|FILE", kGame, kOpen, "Start in this level, campaign or folder; repeat it to make a campaign", setting(add_level)},
    {"fog", "MODE", kGame, kOpen, "How distance darkens", setting(set_fog, kFogModeNames)},
    {"fog-start", "D", kGame, kOpen, "Where the fog begins, in tiles", setting(set_number<&Overrides::fog_start, kFar>)},
    {"fog-max", "D", kGame, kOpen, "Where the fog is thickest, in tiles", setting(set_number<&Overrides::fog_max, kFar>)},
    {"fog-color", "COLOR", kGame, kOpen, "What the fog fades to", setting(set_fog_color, kFogColorNames)},
    {"torch", "STRENGTH", kGame, kOpen, "How far the torch pushes the fog back, and at night how far it lights; 0 puts it out", setting(set_number<&Overrides::torch, kFar>)},
    {"flicker", "AMOUNT", kGame, kOpen, "Flicker of the torch and lamps, 0 to 1", setting(set_number<&Overrides::flicker, 1>)},
    {"day-length", "SECONDS", kGame, kOpen, "Length of a day and night; 0 is no cycle", setting(set_number<&Overrides::day_length, static_cast<int>(kMaxDayLength)>)},
    {"no-lamps", "", kGame, kOpen, "Put out the lamps; at night you can light them again", setting(set_switch<&Overrides::no_lamps>)},
    {"no-minimap", "", kGame, kOpen, "Hide the map", setting(set_switch<&Overrides::no_minimap>)},
    {"steady", "", kGame, kOpen, "Stop all flicker, blinking and animation", setting(set_switch<&Overrides::steady>)},
    {"no-creatures", "", kChecked, kOpen, "Play without creatures, unranked", setting(set_no_creatures)},
    {"date", "YYYY-MM-DD", kChecked, kClosed, "Of the levels of the day, instead of today in UTC", setting(set_date)},
    {"difficulty", "LEVEL", "play run replay solve check generate", kOpen, "Of creatures and generated levels", setting(set_difficulty, kDifficultyNames)},
    {"seed", "N", "play run replay solve generate", kOpen, "Of generated levels", setting(set_seed)},
    {"edition", "N", "play run replay solve generate check scores", kOpen, "Of the built-in levels: 1 is release 1.2.0's, and the default is the newest", setting(set_edition)},

    {"colors", "DEPTH", kDrawn, kOpen, "Terminal colours; auto loads the game's own where it can, and 256 leaves yours alone", one_of(kColorsNames)},
    {"view", "VIEW", kDrawn, kOpen, "Fill the window, or show the whole square", one_of(kViewModeNames)},
    {"picture", "KIND", kDrawn, kOpen, "What the picture is made of", one_of(kPictureKindNames)},
    {"ascii", "", kDrawn, kOpen, "Draw without Unicode"},
    {"fps", "N", kLive, kOpen, "Most frames a second", whole_number(1, kTicksPerSecond, "60")},
    {"painter", "NAME", kLive, kClosed, "What writes to the terminal", one_of(kPainterChoices)},
    {"mute", "", kLive, kClosed, "Play no sound"},
    {"keys", "LAYOUT", "play", kOpen, "Where the letter keys are", one_of(kKeyLayoutNames)},
    {"keyboard", "KIND", "play", kOpen, "Whether to ask the terminal for key releases", one_of(kKeyboardChoices)},
    {"no-assist", "", "play", kOpen, "Give no help with steering"},
    {"no-mouse", "", "play", kOpen, "Leave the mouse to the terminal"},
    {"no-ghost", "", "play", kOpen, "Hide the ghost of your best run"},
    {"record", "FILE", "play", kClosed, "Write the game as a script"},
    {"watch", "", "play", kClosed, "Reload the level's file when it is saved"},

    {"trace", "FILE", "run", kClosed, "Write a line of JSON for each tick; - is standard output"},
    {"frames", "FILE", "run", kClosed, "Write the 16,384-byte buffer for each tick"},
    {"gif", "FILE", "run", kClosed, "Write the run as an animated GIF"},
    {"gif-scale", "N", "run", kClosed, "How much to enlarge the GIF", whole_number(1, kMaxPictureScale, "3")},
    {"wav", "FILE", "run", kClosed, "Write the run's sound"},
    {"update", "", "run", kClosed, "Rewrite the pictures that frames are compared with"},
    {"step", "", "run", kClosed, "Answer each line of standard input at once, with a line of JSON"},

    {"junit", "FILE", "run check", kClosed, "Write the results as JUnit XML"},

    {"json", "", "check scores", kClosed, "Print the results as JSON"},
    {"draw", "", "check", kClosed, "Draw each level from above"},
    {"depth", "N", "solve", kClosed, "Levels of endless or abyss to win", whole_number(1, 50, "3")},
    {"size", "N", "generate", kClosed, "The map's side", whole_number(kSmallestGenerated, kLargestGenerated, "21")},
    {"night", "", "generate", kClosed, "With creatures, lamps to light, gates and secrets"},
    {"wall-layers", "NAMES", "import", kClosed, "The layers of a Tiled map that are walls, with commas between"},
    {"floor-tiles", "TILES", "import", kClosed, "The tiles that are floor, with commas between"},
    {"names", "", "list", kClosed, "Print only the names that --level takes"},

    {"state", "DIR", "host scores players backup", kClosed, "Where saves and leaderboards are kept", {.preset = "/var/lib/halflight"}},
    {"delete", "", "scores", kClosed, "Delete the entry with this level and rank"},
    {"check", "", "host", kClosed, "Test the set-up and the levels, and say what to mend"},
    {"levels", "DIR", "host", kClosed, "More levels and campaigns to offer"},
    {"idle-limit", "SECONDS", "host", kClosed, "End a game in which no key is pressed", {.preset = "600", .lowest = 1, .highest = 604'800, .whole = false}},
    {"max-players", "N", "host", kClosed, "Most players at once", whole_number(1, 10'000, "128")},
    {"max-per-address", "N", "host", kClosed, "Most connections at once from one address", whole_number(1, 10'000, "8")},
    {"max-saves", "N", "host", kClosed, "Most players whose saves are kept", whole_number(0, 1'000'000, "2000")},
    {"max-fps", "N", "host", kClosed, "Most frames a second", whole_number(1, kTicksPerSecond, "20")},
    {"max-size", "COLSxROWS", "host", kClosed, "Most of a window to use", {.preset = "160x64"}},
    {"name", "NAME", "", kOpen, "The player's name on a host's leaderboards"},
});
// clang-format on

} // namespace

bool Flag::is_for(std::string_view command) const {
    return std::ranges::count(split(commands, ' '), command) > 0;
}

std::string Flag::description() const {
    if (!value.choices.empty()) return fmt::format("{}: {}", help, list_words(value.choices));
    const std::string range =
        value.lowest == value.highest ? "" : fmt::format(", {} to {}", value.lowest, value.highest);
    return fmt::format("{}{}{}", help, range, value.preset.empty() ? "" : fmt::format(" (default {})", value.preset));
}

int Flag::choice(std::string_view text) const {
    return require_word(dashed() + " value", text, value.choices);
}

std::span<const Flag> all_flags() {
    return kFlags;
}

const Flag& find_setting(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Flag& flag : kFlags) {
        if (flag.value.apply == nullptr) continue;
        if (find_word({&flag.name, 1}, name)) return flag;
        names.push_back(flag.name);
    }
    throw UserError(unknown_word("setting", name, names));
}

Setup make_setup(const Assignments& assignments) {
    Setup setup;
    for (const Assignment& assignment : assignments) {
        const Flag& flag = find_setting(assignment.name);
        flag.value.apply(setup, flag, assignment.value);
    }
    return setup;
}

} // namespace halflight
