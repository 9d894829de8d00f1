#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

/// A tape being played in a world of its own, so that it touches nothing of the player's.
class Ghost {
public:
    Ghost(Level level, Tape tape) : world_(std::move(level)), tape_(std::make_shared<const Tape>(std::move(tape))) {}

    /// Plays on until its clock shows `ticks`, or its run is over.
    void run_until(Ticks ticks);
    /// Nothing once its run is over.
    std::optional<Pose> pose() const { return is_over() ? std::nullopt : std::optional(world_.player); }
    const World& world() const { return world_; }

private:
    bool is_over() const { return world_.won || hold_ == tape_->size(); }

    World world_;
    std::shared_ptr<const Tape> tape_;
    std::size_t hold_ = 0;
    Ticks held_for_ = 0;
};

} // namespace halflight
