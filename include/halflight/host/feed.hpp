#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/game/game.hpp"

// How one game's play reaches others, with no process between them. Each player locks a file in the state folder's
// `live`, and keeps a take there: a snapshot of the level in play, and the input of every tick since. Watchers only
// read it, so the player never waits for them. A file that nobody has locked counts for nothing, and is used again.
// Watchers share a lock on a second file beside it. The locks are flock's, which belong to the open file: with fcntl's,
// a game that listed the feeds would lose its own by closing it.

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

/// The start of a feed's file. Only games on one machine share it, so it is written as it lies in memory.
struct FeedHeader {
    static constexpr std::int64_t kFormat = 1;

    std::int64_t format = kFormat;
    std::uint64_t visit = 0;
    std::int64_t process = 0;
    std::int64_t take = 0; ///< Counts them; 0 while there is none to read.
    std::int64_t snapshot_bytes = 0;
    Ticks first_tick = 0;
    std::int64_t is_in_menus = 1;
    std::int64_t is_private = 0;
    std::array<char, 32> name{};
    std::array<char, 128> level{};
    bool operator==(const FeedHeader&) const = default;
};

/// The player's end. A write that fails costs the watchers their picture, and the player nothing.
class FeedWriter {
public:
    /// Throws a UserError if the folder cannot be written.
    explicit FeedWriter(const Path& state);
    FeedWriter(const FeedWriter&) = delete;
    FeedWriter& operator=(const FeedWriter&) = delete;
    ~FeedWriter();

    std::uint64_t visit() const { return header_.visit; }
    bool is_watched() const;

    void describe(std::string_view name, const Game& game);
    /// Drops the take, and begins one from the level as it is now, if there is one and the player allows it.
    void begin_take(const Game& game);
    void add(Input input);
    /// Passes on what has been added.
    void flush();

private:
    void write_at(std::int64_t offset, const void* bytes, std::size_t size);

    std::optional<FileHandle> file_;
    std::optional<FileHandle> watchers_;
    FeedHeader header_;
    std::int64_t takes_ = 0;
    std::int64_t end_ = 0;
    std::vector<Input> unsent_;
};

/// A watcher's end. The player can tell that one is open.
class FeedReader {
public:
    struct News {
        enum class Player { playing, in_menus, refuses, gone };

        Player player = Player::gone;
        std::optional<SavedGame> snapshot; ///< If a take has begun, which the inputs then follow.
        std::vector<Input> inputs;
    };

    FeedReader(const Path& state, std::uint64_t visit);
    FeedReader(const FeedReader&) = delete;
    FeedReader& operator=(const FeedReader&) = delete;
    ~FeedReader();

    /// What has come since the last call.
    News read();

private:
    std::optional<FileHandle> file_;
    std::optional<FileHandle> watchers_;
    std::uint64_t visit_;
    std::int64_t take_ = 0;
    std::int64_t offset_ = 0;
};

/// By name.
std::vector<LivePlayer> live_players(const Path& state);
/// The processes of those who are listed under this name.
std::vector<int> games_played_as(const Path& state, std::string_view name);

} // namespace halflight
