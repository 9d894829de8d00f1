#pragma once

#include "halflight/base/input.hpp"
#include "halflight/base/time.hpp"

#include <optional>

namespace halflight {

/// Guesses which keys are down on a terminal that reports only presses and repeats.
///
/// Between a press and its first repeat, a tap and a hold look the same. A turn makes its small step and waits, since
/// guessing wrong would spoil the aim. A walk glides: about one tile is spread over the wait, so a hold never stalls
/// and a tap never goes far. A second key silences the first, so a walk is carried on for as long as a turn goes on.
///
/// `type` sorts each arrival into a press or a repeat by the gap since the last, and learns the keyboard's timing from
/// those gaps. It then only sets deadlines: a repeat holds its button until the next one is overdue, and a press starts
/// a glide or a turn's step. `next_tick` presses whatever has not run out; a glide does so on only some of its ticks.
class TypedKeys {
public:
    void type(Button button, Seconds now);
    /// Call once for each tick.
    Buttons next_tick(Seconds now);
    bool is_active(Seconds now) const;
    /// Keeps what has been learnt about the keyboard.
    void release_all();

private:
    /// Why the walking key may still be down, though it has gone quiet.
    enum class Carry { none, possible, likely };

    /// Whether this is auto-repeat. Learns the keyboard's delay and rate on the way.
    bool note_arrival(Button button, Seconds now);
    void type_walk(Button button, bool repeats, Seconds now);
    void carry_walk(bool repeats, bool goes_on, Seconds now);
    void start_glide(Seconds now);
    /// How long after one repeat the next may still come.
    Seconds patience() const;

    Seconds delay_ = 0.66; ///< X11's, the longest in common use, until the real one has been seen.
    Seconds interval_ = 0.04;
    Seconds longest_interval_ = 0;

    std::optional<Button> last_;
    Seconds last_time_ = -kForever;
    bool last_repeated_ = false;
    std::optional<Seconds> first_gap_;

    Button walk_ = Button::up;
    Seconds walk_until_ = -kForever;
    Seconds glide_until_ = -kForever;
    int glide_age_ = 0; ///< In ticks.
    double glide_credit_ = 0;
    Carry carry_ = Carry::none;

    Button turn_ = Button::left;
    Seconds turn_until_ = -kForever;
    int turn_ticks_ = 0;
};

} // namespace halflight
