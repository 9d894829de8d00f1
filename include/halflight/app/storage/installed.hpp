#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

/// What is in `$XDG_DATA_HOME/halflight/levels`: each campaign file, each folder, and each level that is in neither.
struct Installed {
    /// Their ids, which a recording names, start with "installed/".
    std::vector<CampaignRef> campaigns;
    std::vector<std::string> problems; ///< Why any were left out.
};

Installed find_installed();

/// Puts one in a script's menu, if this is its id. No other script depends on what is installed.
void offer_installed(Game& game, std::string_view campaign_id);

} // namespace halflight
