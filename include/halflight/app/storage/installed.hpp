#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// What is in `$XDG_DATA_HOME/halflight/levels`: each campaign file, each folder, and each level that is in neither.
struct Installed {
    /// Their ids, which a recording names, start with "installed/".
    std::vector<CampaignRef> campaigns;
    std::vector<std::string> names;    ///< Beside `campaigns`: what `--level` takes for each.
    std::vector<std::string> problems; ///< Why any were left out.
};

Installed find_installed();
/// The file that a word names from a folder or, if there is none, what is installed under that name.
Path own_or_installed(const Path& folder, const std::string& word);
/// Copies a level, a campaign or a folder there, with the `files` that it needs. Whatever had its name is kept, hidden.
/// Returns a few lines on what was done.
std::string install(const Path& path, const std::vector<Path>& files);

/// Puts one in a script's menu, if this is its id. No other script depends on what is installed.
void offer_installed(Game& game, std::string_view campaign_id);

} // namespace halflight
