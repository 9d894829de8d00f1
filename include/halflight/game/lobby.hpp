#pragma once

#include "halflight/base/input.hpp"
#include "halflight/game/campaign.hpp"

#include <optional>

namespace halflight {

/// Someone who is connected to the host.
struct LivePlayer {
    std::uint64_t visit = 0; ///< Tells this connection from every other.
    std::string name;
    std::string level; ///< Empty outside one.
    Ticks ticks = 0;   ///< On that level's clock.
    bool may_be_watched = true;
    bool operator==(const LivePlayer&) const = default;
};

/// What a player has asked of the host, which carries it out.
struct Wish {
    enum class Kind { watch_record, race_record, watch_player };

    Kind kind = Kind::watch_record;
    CampaignRef campaign; ///< Of a record, with the level's place in it and the record's rank.
    int index = 0;
    int rank = 0;
    std::uint64_t visit = 0; ///< Of a player.
};

/// What a host shows of its other players.
struct LobbyState {
    std::string message;              ///< Of the day.
    std::vector<std::string> records; ///< The latest first.
    std::vector<LivePlayer> players;
    std::optional<Wish> wish;
};

} // namespace halflight
