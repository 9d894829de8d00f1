#pragma once

#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/script.hpp"
#include "halflight/steering/steering.hpp"
#include "halflight/term/layout/compose.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

namespace halflight::testing {

/// Won by walking straight ahead for about a second.
inline std::string hallway_text() {
    return map_text("#######\n#S.K.E#\n#######");
}

/// Somebody with a home of their own, who plays the real program.
struct Person {
    Terminal& start(const Arguments& flags, TerminalOptions options = {}) {
        return start_command(game_with(flags), std::move(options));
    }

    Terminal& start_command(const Arguments& command, TerminalOptions options = {}) {
        options.environment.insert({"HOME", home.path()});
        return terminal.emplace(command, std::move(options));
    }

    /// Quits, and gives the latest saved game, which is blank if nobody has moved.
    SavedGame quit() {
        terminal->type("q");
        CHECK(terminal->wait_for_exit() == 0);
        return std::filesystem::exists(save_path()) ? saved().games.at(0) : SavedGame{};
    }

    std::string save_path() const { return home / ".local/state/halflight/save.json"; }
    Profile saved() const { return read_save_file(contents(save_path())); }

    TempFolder home;
    std::optional<Terminal> terminal;
};

/// Waits for the screen to be just what `compose` makes of the game. Returns the first difference that stays.
inline std::string wait_for_view(Terminal& terminal, const Game& game, WindowSize size = {},
                                 Capabilities capabilities = {}) {
    const auto frame = frame_of(game);
    std::string difference;
    terminal.wait_until([&] {
        // The real game's clock has run on, so the time is taken from its screen.
        const std::string text = terminal.screen.text();
        const std::size_t colon = text.find("0:");
        if (frame->hud && colon != std::string::npos) {
            frame->hud->time = parse_integer(text.substr(colon + 2, 2)).value_or(0) * kTicksPerSecond;
        }
        Overlay overlay;
        for (const char* lesson : {"Hold Up or W to walk", "Press < or > to turn a corner, and R to turn round"}) {
            if (text.find(lesson) != std::string::npos) overlay.status = {lesson};
        }
        difference =
            terminal.screen.first_difference(compose(*frame, overlay, size, capabilities), capabilities.colors);
        return difference.empty();
    });
    return difference;
}

/// Turns by some taps, which on any terminal is a known angle, and checks the whole screen after that.
inline void check_turning(Terminal& terminal, const std::string& level, WindowSize size = {},
                          Capabilities capabilities = {}) {
    Game game = game_with_settings({{"level", level}});
    play(game, "wait 1");
    REQUIRE(wait_for_view(terminal, game, size, capabilities).empty());
    for (int tap = 0; tap < 3; ++tap) {
        terminal.pass(0.25);
        terminal.type(kRightKey);
        Steering steering;
        tick(game, steering.next_tick({.turn_taps = 1}, &game.world));
        while (steering.is_active()) tick(game, steering.next_tick({}, &game.world));
        REQUIRE(wait_for_view(terminal, game, size, capabilities).empty());
    }
}

/// Holds the up arrow until the text shows.
inline bool walk_until(Terminal& terminal, std::string_view text) {
    // A key that is pressed before the game has the terminal is echoed, and is still on the screen afterwards.
    terminal.wait_until([&] { return terminal.screen.text().find_first_not_of(" \n") != std::string::npos; });
    for (int i = 0; i < 600 && terminal.screen.text().find(text) == std::string::npos; ++i) {
        terminal.hold(kUpKey, 0.033);
    }
    return terminal.wait_for(text);
}

} // namespace halflight::testing
