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
    std::vector<Path> pictures; ///< Those that are missing too.
    std::size_t bytes = 0;
};

/// The pictures that it names must be regular files in or under its own folder or its parent's, wherever links lead.
LoadedFile load_level_file(const Path& path, const Parent* parent = nullptr);

/// A folder's TOML files, with 2 before 10. Hidden ones, such as editors leave, are passed over.
struct FolderContents {
    std::vector<Path> campaigns;
    std::vector<Path> levels;
    std::vector<Path> folders;
};
FolderContents list_folder(const Path& folder);

/// What playing a folder means: its one campaign file, or else all its levels. Throws a UserError if that is unclear.
std::vector<Path> files_to_play(const Path& folder);

} // namespace halflight
