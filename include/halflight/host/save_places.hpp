#pragma once

#include "halflight/app/storage/files.hpp"

#include <cstdint>

namespace halflight {

// A host's limited places for saves. They are told from the folders alone, so that no save depends on the database.

Path player_folder(const Path& state, const std::string& player_id);
bool has_save(const Path& folder);
/// A folder's time is when its player was last seen, or it was last found to hold a win. This moves it on, if there is
/// such a folder.
void note_seen(const Path& folder, std::int64_t unix_time);

/// Gives the player an empty save, unless they have one. When `most_saves` are kept, it takes the place of someone
/// long gone who has won nothing, or else fails: making keys is free, and must cost nobody their progress. Throws a
/// UserError with the reason in the player's terms.
void claim_save_place(const Path& folder, int most_saves, std::int64_t unix_time);
/// Of the folders that hold nothing but preferences, keeps only the latest.
void trim_unplayed(const Path& state, int most_kept);

} // namespace halflight
