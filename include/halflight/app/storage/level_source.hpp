#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/formats/level/level_file.hpp"

namespace halflight {

/// The campaign file through which a level is reached.
struct Parent {
    Path file;
    SharedParts shared;
};

/// A level's or a campaign's file, and what it took to read it.
struct LoadedFile {
    LevelFile file;
    std::vector<Path> named; ///< Pictures, tilesets, templates and its campaign. Those that are missing too.
    std::size_t bytes = 0;
};

/// The pictures that it names must be regular files in or under its own folder or its parent's, wherever links lead.
LoadedFile load_level_file(const Path& path, const Parent* parent = nullptr);

/// The same for a level that is named by itself. If it is found wanting, and a campaign in its folder or up to two
/// above has it, it is read as part of that.
LoadedFile load_level_alone(const Path& path);
/// What reads the files in or under this one's folder. Empty for a pipe.
ReadNamedFile files_beside(const Path& path);

/// A folder's TOML files and Tiled maps, with 2 before 10. Hidden ones, such as editors leave, are passed over.
struct FolderContents {
    std::vector<Path> campaigns;
    std::vector<Path> levels;
    std::vector<Path> maps;
    std::vector<Path> folders;
};
FolderContents list_folder(const Path& folder);

/// What playing a folder means: its one campaign file, or else all its levels, or else all its maps. Throws a UserError
/// if that is unclear.
std::vector<Path> files_to_play(const Path& folder);

} // namespace halflight
