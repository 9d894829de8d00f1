#pragma once

#include "halflight/base/words.hpp"

#include <array>

namespace halflight {

/// The first three are the rows of kGlyphSets.
enum class PictureKind { half, quadrant, sextant, pixels };
inline constexpr std::array<std::string_view, 4> kPictureKindNames{"half", "quadrant", "sextant", "pixels"};

/// `wide` fills the window with the buffer's middle rows. `full` is the whole square.
enum class ViewMode { wide, full };
inline constexpr std::array<std::string_view, 2> kViewModeNames{"wide", "full"};

/// `auto` leaves it to the terminal's type, and loads the picture's palette where it can. The rest are in the order of
/// ColorDepth.
inline constexpr std::array<std::string_view, 5> kColorsNames{"auto", "256", "truecolor", "16", "mono"};

/// Where the letter keys are.
enum class KeyLayout { wasd, azerty, vi };
inline constexpr std::array<std::string_view, 3> kKeyLayoutNames{"wasd", "azerty", "vi"};

/// How fast the creatures are, if there are any at all.
enum class Danger { normal, hard, easy, off };
inline constexpr std::array<std::string_view, 4> kDangerNames{"normal", "hard", "easy", "off"};
inline constexpr std::array<std::string_view, 3> kPaceNames{"normal", "hard", "easy"};
inline constexpr std::array<std::string_view, 2> kOnOrOff{"on", "off"};
inline constexpr std::array<std::string_view, 2> kOffOrOn{"off", "on"};

/// How the player likes to see, hear and steer the game. Only `danger` reaches a level, and only as a Decision.
/// Each is an index among its row's choices, and the first choice is the default.
struct Preferences {
    int picture = 0; ///< A PictureKind.
    int view = 0;    ///< A ViewMode.
    int colors = 0;
    int keys = 0; ///< A KeyLayout.
    int sound = 0;
    int difficulty = 0; ///< A Danger.
    int creatures = 0;
    int ghost = 0;
    int watchers = 0;
    int warnings = 0;

    bool has_sound() const { return sound == 0; }
    bool has_ghost() const { return ghost == 0; }
    bool allows_watchers() const { return watchers == 0; }
    Danger danger() const { return creatures == 0 ? static_cast<Danger>(difficulty) : Danger::off; }
    bool operator==(const Preferences&) const = default;
};

/// A row of the one table from which come the options page and the file of preferences.
struct Preference {
    std::string_view name; ///< In the file, and of the flag that overrides it, if there is one.
    std::string_view label;
    std::string_view about;
    Words choices;
    int Preferences::*value = nullptr;
    bool is_per_terminal = false; ///< It is remembered for each type of terminal apart.

    std::string_view choice_in(const Preferences& preferences) const { return choices[preferences.*value]; }
    /// To the next choice, or with -1 to the one before, going round at the ends.
    void step(Preferences& preferences, int by = 1) const {
        const auto size = static_cast<int>(choices.size());
        preferences.*value = (preferences.*value + size + by) % size;
    }
};

inline constexpr auto kPreferences = std::to_array<Preference>({
    {"picture", "Picture", "Each is finer than the last, if your terminal draws it", kPictureKindNames,
     &Preferences::picture, true},
    {"view", "View", "Fill the window, or show the whole square", kViewModeNames, &Preferences::view},
    {"colors", "Colours", "Auto loads the game's colours; 256 keeps yours", kColorsNames, &Preferences::colors, true},
    {"keys", "Keys", "Where the letter keys are; the arrows always work", kKeyLayoutNames, &Preferences::keys},
    {"difficulty", "Difficulty", "How fast the creatures are", kPaceNames, &Preferences::difficulty},
    {"creatures", "Creatures", "With them off, a run is not ranked", kOnOrOff, &Preferences::creatures},
    {"ghost", "Ghost", "Race your best run of a level", kOnOrOff, &Preferences::ghost},
    {"watchers", "Watchers", "Others on this host may watch you play", kOnOrOff, &Preferences::watchers},
    {"sound", "Sound", "Music and effects", kOnOrOff, &Preferences::sound},
    {"warnings", "Warnings", "Say in words where the dangers are; easy always does", kOffOrOn, &Preferences::warnings},
});

} // namespace halflight
