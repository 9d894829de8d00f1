#pragma once

#include "halflight/term/input/key_decoder.hpp"
#include "halflight/term/layout/slots.hpp"

#include <bitset>

namespace halflight {

/// Loads a palette into a terminal's slots, and knows how to give back what they held.
///
/// The terminal must first prove that it takes one: a slot is read, set and read again. Then all are read, since a
/// theme may have changed any of them, and the picture also uses those that are left as they are.
class PaletteLoader {
public:
    /// Nothing asks for the terminal's own colours.
    void want(const std::optional<Palette>& palette);
    const std::optional<Palette>& wanted() const { return wanted_; }

    /// The next questions, if there are any. A fence must follow them.
    std::string ask();
    void on_color(const Report& report);
    /// Every fence has been answered, so a question that has not been never will be.
    void on_all_answered();
    bool is_refused() const { return stage_ == Stage::refused; }

    /// Whether `load` has something to do.
    bool is_due() const { return planned_ != loaded_; }
    /// The bytes that change the slots. That recolours whatever is on the screen.
    std::string load();
    /// Nothing while the terminal has its own colours.
    const std::optional<Slots>& loaded() const { return loaded_; }
    /// Sets every slot that has ever been changed to what was read from it.
    const std::string& giving_back() const { return giving_back_; }

private:
    enum class Stage { untried, readable, proven, known, refused };

    void plan();
    std::string set(int slot, Rgb rgb);

    Stage stage_ = Stage::untried;
    std::bitset<256> awaited_;
    bool is_asking_ = false;
    Slots own_{};
    std::array<std::string, 256> own_text_; ///< As the terminal gave it, which may be finer than an Rgb.
    std::optional<Palette> wanted_;
    std::optional<Slots> planned_;
    std::optional<Slots> loaded_;
    std::bitset<256> changed_;
    std::string giving_back_;
};

} // namespace halflight
