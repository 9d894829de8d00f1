#pragma once

#include "halflight/base/intent.hpp"
#include "halflight/base/time.hpp"

namespace halflight {

/// Works out which key is down on a terminal that reports only presses and repeats.
///
/// A held key comes as one press, a delay of up to a second, and then quick repeats. So a key counts as held only from
/// its second repeat until the repeats stop, and anything else is a tap. A tapped walk glides: about a tile is spread
/// over the delay, so that a hold never stalls and a tap never goes far. The delay and the rate are learnt as it goes.
class TypedKeys {
public:
    static constexpr int kGlideTicks = 20;
    static constexpr int kSidestepTicks = 10;

    /// Any key at all silences the one before it, so those that are not moves are passed without a button.
    /// Such a key ends a walk that may have been only a tap, unless it `keeps_walk`.
    void type(std::optional<Button> move, Seconds now, bool keeps_walk = false);
    /// A key that turns a quarter, `sense` being 1 to the right. Holding it does not spin the player.
    void type_quarter_turn(int sense, Seconds now);
    /// Call once for each tick.
    void add_to(Intent& intent, Seconds now);
    bool is_active(Seconds now) const;
    /// Keeps what has been learnt about the keyboard.
    void release_all();

private:
    /// Whether this is auto-repeat.
    bool note_arrival(std::optional<Button> move, Seconds now);
    void tap_walk(Button button, bool may_be_repeat, Seconds now);
    /// How long after one repeat the next may still come.
    Seconds patience() const;

    Seconds delay_ = 0.66; ///< X11's, the longest in common use, until the real one has been seen.
    Seconds interval_ = 0.04;
    Seconds longest_interval_ = 0;
    std::int64_t walks_by_taps_ = 0; ///< Presses of Up that did not repeat, since one last did.

    std::optional<Button> last_;
    Seconds last_time_ = -kForever;
    bool last_repeated_ = false;
    std::optional<Seconds> first_gap_; ///< Before the last key, if that may have been the first repeat.
    int quick_gaps_ = 0;

    Intent waiting_; ///< For the next tick.
    Seconds held_until_ = -kForever;
    Seconds press_due_ = kForever; ///< A walking key counts as a fresh press then, unless it turns out to be a repeat.
    Button walk_ = Button::up;
    Seconds glide_until_ = -kForever;
    int glide_age_ = 0; ///< In ticks.
    double glide_credit_ = 0;
    Button sidestep_ = Button::strafe_left;
    int sidestep_ticks_ = 0;

    int last_quarter_ = 0; ///< The sense of the last key, if that was a quarter turn.
    bool quarter_repeats_ = false;
    Seconds quarter_due_ = kForever; ///< As `press_due_`.
};

} // namespace halflight
