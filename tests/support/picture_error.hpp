#pragma once

#include "emulator.hpp"
#include "halflight/game/game.hpp"
#include "halflight/term/layout/slots.hpp"

namespace halflight::testing {

/// A terminal that is fed a game's bytes, and says how far its picture is from the exact one.
class Witness {
public:
    /// With `is_loaded`, the game is taken to have loaded its palette.
    Witness(WindowSize size, Capabilities capabilities, bool is_loaded)
        : screen(size), size_(size), capabilities_(capabilities), is_loaded_(is_loaded) {}

    void feed(std::string_view bytes);
    /// What the screen should have.
    Canvas exact(const Game& game);
    /// The root mean square distance in Oklab x 100, over the dots of the picture.
    double error(const Canvas& exact) const;
    /// The same, of the last image if there is one.
    double error(const Game& game);

    Emulator screen;

private:
    WindowSize size_;
    Capabilities capabilities_;
    bool is_loaded_;
    Theme theme_;
    std::vector<Lab> labs_; ///< Of the theme.
    std::optional<SlotMap> slots_;
    std::string image_; ///< In base64.
};

} // namespace halflight::testing
