#include "halflight/host/feed.hpp"

#include "halflight/app/flags/launch.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/save/save_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <tuple>

namespace halflight {
namespace {

constexpr std::int64_t kFeedHeaderBytes = sizeof(FeedHeader);
constexpr std::int64_t kInputBytes = sizeof(Input);
constexpr std::int64_t kMostFeedBytes = 8 << 20;
static_assert(std::is_trivially_copyable_v<Input> && std::has_unique_object_representations_v<FeedHeader>);

Path feed_path(const Path& state, int number) {
    return state / "live" / (std::to_string(number) + ".feed");
}

Path watchers_path(const Path& state, int number) {
    return feed_path(state, number).replace_extension("watchers");
}

/// flock cannot be asked who holds a file, so this takes the lock for a moment if it can.
bool is_lock_refused(const FileHandle& file, int kind) {
    if (flock(file.get(), kind | LOCK_NB) != 0) return errno == EWOULDBLOCK;
    flock(file.get(), LOCK_UN);
    return false;
}

bool read_feed(const FileHandle& file, std::int64_t offset, void* bytes, std::size_t size) {
    return pread(file.get(), bytes, size, offset) == static_cast<ssize_t>(size);
}

std::int64_t feed_size(const FileHandle& file) {
    struct stat status {};
    return fstat(file.get(), &status) == 0 ? std::min<std::int64_t>(status.st_size, kMostFeedBytes) : 0;
}

/// Nothing unless its player is still there.
std::optional<FeedHeader> live_header(const FileHandle& file) {
    FeedHeader header;
    const bool is_live = is_lock_refused(file, LOCK_SH) && read_feed(file, 0, &header, sizeof header) &&
                         header.format == FeedHeader::kFormat && header.name.front() != 0 &&
                         header.snapshot_bytes >= 0 && header.snapshot_bytes <= kMostFeedBytes;
    return is_live ? std::optional(header) : std::nullopt;
}

/// Opens each feed in `file`, until `is_wanted` says so of one, and returns its number. They are numbered without gaps.
std::optional<int> find_feed(const Path& state, std::optional<FileHandle>& file, auto is_wanted) {
    try {
        for (int number = 0;; ++number) {
            const auto header = live_header(file.emplace(feed_path(state, number), O_RDONLY | O_NOFOLLOW));
            if (header && is_wanted(*header)) return number;
        }
    } catch (const UserError&) {
        return std::nullopt;
    }
}

/// So that even an idle player learns that a watcher has come or gone. The signal does nothing but end a game's wait.
void wake_player(const FileHandle& file) {
    if (const auto header = live_header(file); header && header->process > 0 && header->is_private == 0) {
        kill(static_cast<pid_t>(header->process), SIGURG);
    }
}

template <std::size_t Size>
void set_field(std::array<char, Size>& field, std::string_view text) {
    field = {};
    text.copy(field.data(), Size);
}

template <std::size_t Size>
std::string field_text(const std::array<char, Size>& field) {
    return printable(std::string(field.begin(), std::ranges::find(field, '\0')));
}

/// Only what it takes to draw the level: no other game, no score and no tape.
std::string snapshot_of(const Game& game) {
    return write_save_file({.games = {{game.campaign->source,
                                       {},
                                       game.level_fingerprint,
                                       {.index = game.playthrough.index, .danger = game.playthrough.danger},
                                       static_cast<const WorldState&>(game.world)}}});
}

} // namespace

FeedWriter::FeedWriter(const Path& state) : header_{.visit = random_playthrough_id(), .process = getpid()} {
    mkdir((state / "live").c_str(), S_IRWXU); // Opening the file says whether there is such a folder.
    constexpr int kOpenOrMake = O_RDWR | O_CREAT | O_NOFOLLOW;
    int number = 0;
    for (; flock(file_.emplace(feed_path(state, number), kOpenOrMake).get(), LOCK_EX | LOCK_NB) != 0; ++number) {
        if (errno != EWOULDBLOCK) throw file_error("lock", feed_path(state, number));
    }
    watchers_.emplace(watchers_path(state, number), kOpenOrMake);
    write_at(0, &header_, sizeof header_);
    if (ftruncate(file_->get(), kFeedHeaderBytes) != 0) throw file_error("write", state / "live");
}

FeedWriter::~FeedWriter() {
    // It is emptied rather than removed, since another game may be about to lock it.
    [[maybe_unused]] const int status = ftruncate(file_->get(), 0);
}

bool FeedWriter::is_watched() const {
    return header_.is_private == 0 && is_lock_refused(*watchers_, LOCK_EX);
}

void FeedWriter::write_at(std::int64_t offset, const void* bytes, std::size_t size) {
    // With a piece missing, the rest of a take would show play that never was.
    if (pwrite(file_->get(), bytes, size, offset) != static_cast<ssize_t>(size)) header_.take = 0;
}

void FeedWriter::describe(std::string_view name, const Game& game) {
    FeedHeader header = header_;
    set_field(header.name, name);
    set_field(header.level, game.has_level ? std::string_view(game.world.level().name) : std::string_view());
    header.is_in_menus = game.screen() == Screen::playing ? 0 : 1;
    header.is_private = game.preferences.allows_watchers() ? 0 : 1;
    if (header == header_) return;
    const bool has_changed_mind = header.is_private != header_.is_private;
    flush();
    header_ = header;
    if (has_changed_mind) return begin_take(game);
    write_at(0, &header_, sizeof header_);
}

void FeedWriter::begin_take(const Game& game) {
    unsent_.clear();
    header_.take = header_.snapshot_bytes = 0;
    header_.first_tick = game.world.ticks;
    write_at(0, &header_, sizeof header_);
    if (ftruncate(file_->get(), kFeedHeaderBytes) != 0 || !game.has_level || !game.preferences.allows_watchers()) {
        return;
    }
    const std::string snapshot = snapshot_of(game);
    header_.take = ++takes_;
    header_.snapshot_bytes = count(snapshot);
    end_ = kFeedHeaderBytes + header_.snapshot_bytes;
    write_at(kFeedHeaderBytes, snapshot.data(), snapshot.size());
    write_at(0, &header_, sizeof header_);
}

void FeedWriter::add(Input input) {
    if (header_.take != 0) unsent_.push_back(input);
}

void FeedWriter::flush() {
    if (unsent_.empty()) return;
    write_at(end_, unsent_.data(), unsent_.size() * sizeof(Input));
    end_ += count(unsent_) * kInputBytes;
    unsent_.clear();
}

FeedReader::FeedReader(const Path& state, std::uint64_t visit) : visit_(visit) {
    const auto number = find_feed(state, file_, [&](const FeedHeader& header) { return header.visit == visit; });
    if (!number) return;
    try {
        // It may wait, but only for the moment in which the player looks for watchers.
        flock(watchers_.emplace(watchers_path(state, *number), O_RDONLY | O_NOFOLLOW).get(), LOCK_SH);
        wake_player(*file_);
    } catch (const UserError&) {
        file_.reset(); // Nobody is watched without being told.
    }
}

FeedReader::~FeedReader() {
    watchers_.reset();
    if (file_) wake_player(*file_);
}

FeedReader::News FeedReader::read() {
    const auto header = file_ ? live_header(*file_) : std::nullopt;
    if (!header || header->visit != visit_) return {};
    if (header->is_private != 0) return {News::Player::refuses};
    News news{header->is_in_menus == 0 ? News::Player::playing : News::Player::in_menus};
    if (header->take == 0) return news;

    const bool is_new = header->take != take_;
    const std::int64_t from = is_new ? kFeedHeaderBytes + header->snapshot_bytes : offset_;
    std::string snapshot(is_new ? header->snapshot_bytes : 0, '\0');
    std::vector<Input> inputs(std::max<std::int64_t>(0, feed_size(*file_) - from) / kInputBytes);
    if (!is_new && inputs.empty()) return news;
    // If the player began another take meanwhile, what was read is a mixture, and the next call starts afresh.
    FeedHeader after;
    if ((is_new && !read_feed(*file_, kFeedHeaderBytes, snapshot.data(), snapshot.size())) ||
        !read_feed(*file_, from, inputs.data(), inputs.size() * sizeof(Input)) ||
        !read_feed(*file_, 0, &after, sizeof after) || after != *header) {
        return news;
    }
    if (is_new) {
        const Profile profile = read_save_file(snapshot);
        if (profile.games.empty()) return {};
        news.snapshot = profile.games.front();
    }
    take_ = header->take;
    offset_ = from + count(inputs) * kInputBytes;
    news.inputs = std::move(inputs);
    return news;
}

std::vector<LivePlayer> live_players(const Path& state) {
    std::vector<LivePlayer> players;
    std::optional<FileHandle> file;
    find_feed(state, file, [&](const FeedHeader& header) {
        const std::int64_t input_bytes = feed_size(*file) - kFeedHeaderBytes - header.snapshot_bytes;
        players.push_back({header.visit, field_text(header.name), field_text(header.level),
                           header.first_tick + std::max<std::int64_t>(0, input_bytes) / kInputBytes,
                           header.is_private == 0});
        return false;
    });
    std::ranges::sort(players, {}, [](const LivePlayer& one) { return std::tuple(lower_case(one.name), one.visit); });
    return players;
}

std::vector<int> games_played_as(const Path& state, std::string_view name) {
    std::vector<int> processes;
    std::optional<FileHandle> file;
    find_feed(state, file, [&](const FeedHeader& header) {
        if (lower_case(field_text(header.name)) == lower_case(name)) {
            processes.push_back(static_cast<int>(header.process));
        }
        return false;
    });
    return processes;
}

} // namespace halflight
