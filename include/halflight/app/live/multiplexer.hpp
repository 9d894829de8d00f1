#pragma once

#include "halflight/term/link/outer_pacer.hpp"

#include <string>

namespace halflight {

/// The tmux or GNU screen that the game runs in, if any, and the SSH connection by which the player is attached to it.
/// Only Linux shows that connection.
class Multiplexer {
public:
    Multiplexer();

    /// A key that did not come by the known connection means that the player has attached by another.
    OuterLink outer_link(bool key_came, Seconds now);

private:
    void search(bool key_came);

    OuterLink::State state_ = OuterLink::State::none;
    std::string connection_; ///< As SSH_CONNECTION gives it.
    Seconds searched_at_ = -kForever;
};

} // namespace halflight
