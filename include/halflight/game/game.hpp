#pragma once

#include "halflight/base/preferences.hpp"
#include "halflight/game/ghost.hpp"
#include "halflight/game/profile.hpp"
#include "halflight/world/level/overrides.hpp"

#include <variant>

namespace halflight {

/// Every campaign that one game can reach.
struct Library {
    CampaignRef home;                ///< What Z on the title starts.
    std::vector<CampaignRef> shelf;  ///< The menu's pages.
    std::vector<CampaignRef> others; ///< Reached only by continuing a saved game.

    /// Null if it is not here.
    CampaignRef find(const CampaignSource& source) const;
    /// Null if its campaign is not here, or no longer has its level.
    CampaignRef find(const SavedGame& saved) const;
};

/// Where the game goes once the curtain is shut.
struct NextLevel {};
struct RestartLevel {};
struct LevelsEnd {};
struct StartAt {
    CampaignRef campaign;
    int index = 0;
};
struct ContinueGame {
    std::uint64_t playthrough_id = 0;
};
using Destination = std::variant<NextLevel, RestartLevel, LevelsEnd, StartAt, ContinueGame>;

struct Curtain {
    static constexpr int kTicksToClose = 16;

    int ticks = 0; ///< How far it has closed.
    std::optional<Destination> closing_for;

    bool is_moving() const { return ticks > 0 || closing_for; }
    /// How much it covers of `whole`.
    auto share_of(auto whole) const { return whole * ticks / kTicksToClose; }
};

enum class Screen { title, playing, victory, menu, intro, outro };
inline constexpr std::array<std::string_view, 6> kScreenNames{"title", "playing", "victory", "menu", "intro", "outro"};

struct TitleView {
    int row = 0;
};
struct LevelView {};
struct VictoryView {
    int row = 0;
};
struct MenuView {
    int row = 0;                  ///< In `menu_rows`.
    std::optional<World> preview; ///< The chosen row's level.
};
struct IntroView {};
struct OutroView {
    int row = 0; ///< Of the wares, between the floors of a run.
    Ticks since = 0;
};
struct OptionsView {
    int row = 0;                 ///< In `option_rows`.
    std::optional<int> menu_row; ///< To go back to. Without one they close to the title.
};
/// What is on the screen, in the order of Screen. The options count as the menu.
using ScreenView = std::variant<TitleView, LevelView, VictoryView, MenuView, IntroView, OutroView, OptionsView>;

/// A line that shows for a while, and delays nothing.
struct Notice {
    std::string text;
    Ticks until = 0;
    bool is_rule = false; ///< It is shown only once ever, so it pushes other news aside and is not cut short.
};

struct GameOptions {
    std::optional<int> start_level; ///< In the home campaign. Skips the title.
    Overrides overrides;
    int edition = kNewestEdition;
    Profile profile;
    std::uint64_t first_playthrough_id = 1; ///< Live play draws it at random, so saves never hold ids this small.
    bool is_hosted = false;
    bool is_live = false; ///< See `Game::is_live`.
    bool is_over_ssh = false;
};

struct Run;

/// A level played against a record's ghost, apart from any playthrough. A win counts, but the race is never saved.
struct Race {
    std::shared_ptr<const Run> before; ///< What the player goes back to.
    ScreenView view_before;
    Tape tape;
};

/// The playthrough under way, and its level.
struct Run {
    CampaignRef campaign;
    LevelRef level; ///< As declared, before the overrides.
    World world;
    std::string level_fingerprint;
    Playthrough playthrough;
    bool has_level = false;   ///< A level is being played, or is paused under the menu.
    bool has_moved = false;   ///< Now or before it was saved. Until then it is not worth a place in the save.
    std::string attempt;      ///< To note in the progress at the first move, where only a first attempt counts.
    bool is_practice = false; ///< A script has moved the player, so nothing of this playthrough is kept.
    std::optional<Ticks> par; ///< Of the level, once it is known; 0 if the solver cannot win. See par.hpp.
    std::optional<Ghost> ghost;
    std::optional<Race> race;
    Ticks best_before = 0; ///< The best time in the level just won, before that win; 0 if there was none.

    /// They may be turned off.
    bool has_creatures() const { return !level->creatures.empty(); }
};

/// What belongs to the player, whatever they play.
struct PlayerState {
    Profile profile; ///< Without the game being played; see `profile_now`.
    Overrides overrides;
    int edition = kNewestEdition; ///< Of each level that is begun or restarted.
    std::uint64_t next_playthrough_id = 1;
    bool is_hosted = false;
    /// A person is playing, so their best runs are kept and raced, and the danger follows their remembered options.
    bool is_live = false;
    bool is_over_ssh = false;
    Preferences preferences; ///< What the options page edits. They are never recorded, but a change of danger is.
    std::string to_share;    ///< A line about the level of the day last won.
};

/// The whole state of the game. A copy plays on exactly as the original would.
struct Game : PlayerState, Run {
    Game(std::shared_ptr<const Library> campaigns, const GameOptions& options);

    std::shared_ptr<const Library> library;
    Ticks tick = 0;
    ScreenView view;
    Curtain curtain;
    Notice notice;
    Decision decided; ///< In the last tick. A recording keeps this, so that the menu is free to change.
    /// The last tick of walking or turning in a level, or of keys repeating after it.
    Ticks walked_at = -kTicksPerSecond;

    Screen screen() const {
        return std::holds_alternative<OptionsView>(view) ? Screen::menu : static_cast<Screen>(view.index());
    }
    bool shows_notice() const { return tick < notice.until; }
    bool shows_rule() const { return shows_notice() && notice.is_rule; }
};

Events tick(Game& game, Input input);
/// Shows a line for a few seconds.
void announce(Game& game, std::string text, bool is_rule = false);
/// Whether a page follows the level's win. Otherwise its figures are announced over the next level.
bool has_end_page(const Level& level);

/// What the world gets of an input: there Enter strikes too.
inline Input as_in_level(Input input) {
    if (input.held.has(Button::confirm)) input.held.add(Button::strike);
    return input;
}

/// Carries out a decision. Locks are for the menu to keep.
Events decide(Game& game, Decision decision);

/// The profile to save: with the game being played as its latest, unless that is untouched.
Profile profile_now(const Game& game);

/// What C continues: on the title, the game last played; in a level begun with `--level`, until the first move, the
/// latest game of what that named. May be null.
const SavedGame* game_to_continue(const Game& game);

/// That of the levels of the day on offer.
std::string date_on_offer(const Library& library);
/// Offers the levels of another day. A game in one of the old day's goes on.
void change_date(Game& game, const std::string& date);

/// Swaps in edited campaigns. The player stays in place, unless that is now inside something.
void reload(Game& game, std::shared_ptr<const Library> library);

/// That of the playthrough, or normal in a level without creatures. Only normal is ranked.
inline Danger danger_in_level(const Game& game) {
    return game.has_creatures() ? game.playthrough.danger : Danger::normal;
}

/// Whether the level in play has been just as its author made it, from its start. Only such a run can be ranked.
bool is_as_made(const Game& game);

/// Goes to the victory screen, as after a campaign's last level.
void end_campaign(Game& game);
/// Puts the level with this fingerprint in play, whatever its edition and its place in the campaign. False if there
/// is no such level, or if play in another has begun.
bool switch_to_level(Game& game, std::string_view fingerprint);

/// Sets a ghost running this tape in the level in play, level with the clock, until the level is left or restarted.
void race(Game& game, Tape tape, Danger danger = Danger::normal);
/// Sets the game aside, and starts a level against the ghost of this tape.
void begin_race(Game& game, const StartAt& level, Tape tape);
/// A game of its own in which to show someone else's play of a level, with the looks that `viewer` has chosen.
Game game_to_show(const Game& viewer, const StartAt& level, Danger danger);
/// Where to draw the ghost, if one is to be seen.
std::optional<Pose> ghost_pose(const Game& game);

/// Whether more ticks will change what is shown although nothing is pressed, ambient animation aside.
bool is_busy(const Game& game);

/// "1:02.5"
std::string format_time(Ticks ticks);
/// "**-"
std::string format_stars(int stars);

} // namespace halflight
