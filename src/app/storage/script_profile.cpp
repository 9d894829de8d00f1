#include "halflight/app/storage/script_profile.hpp"

#include "halflight/app/storage/catalog.hpp"
#include "halflight/formats/migrations.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/game/saved_games.hpp"

namespace halflight {

Profile with_paths_from(const Path& folder, const Profile& profile) {
    return with_files_renamed(profile, [&](const std::string& file) { return absolute_name(folder / file); });
}

void replace_profile(Game& game, const Profile& profile, const Path& folder) {
    if (game.curtain.closing_for) throw UserError("the profile cannot change while the curtain is closing");
    game.profile = with_paths_from(folder, profile);
    game.library = Catalog().with_saved_campaigns(*game.library, game.profile);
    place_saved_games(game);
    migrate_saved_games(game);
    refresh_menu(game);
}

} // namespace halflight
