#include "halflight/host/shows.hpp"

#include "halflight/host/feed.hpp"

#include <fmt/format.h>

#include <deque>
#include <utility>

namespace halflight {
namespace {

/// Only the world moves on, so a win that is watched is never the watcher's own.
Show::Change step_shown(Game& game, Input input) {
    if (game.world.won) return Show::Change::none;
    const bool was_busy = is_busy(game);
    const Events events = step(game.world, as_in_level(input));
    if (input.held.any()) return Show::Change::moved;
    const bool has_changed = was_busy || events.any() || game.world.ticks % kTicksPerSecond == 0;
    return has_changed ? Show::Change::some : Show::Change::none;
}

class RecordShow final : public Show {
public:
    RecordShow(Game game, Tape tape, std::string caption)
        : game_(std::move(game)), tape_(std::move(tape)), caption_(std::move(caption)) {}

    const Game& game() const override { return game_; }
    std::string caption() const override { return is_over() ? "" : caption_; }

    Change tick() override {
        if (hold_ == tape_.size()) {
            if (++held_for_ > kTicksPerSecond) end(); // After a last look.
            return Change::none;
        }
        const Input input{tape_[hold_].buttons, held_for_ == 0};
        if (++held_for_ >= tape_[hold_].ticks) {
            ++hold_;
            held_for_ = 0;
        }
        return step_shown(game_, input);
    }

private:
    Game game_;
    Tape tape_;
    std::string caption_;
    std::size_t hold_ = 0;
    Ticks held_for_ = 0;
};

class PlayerShow final : public Show {
public:
    PlayerShow(const Game& viewer, Catalog& catalog, const Path& state, const LivePlayer& player)
        : game_(viewer.library, {.overrides = viewer.overrides}), catalog_(catalog), feed_(state, player.visit),
          name_(player.name) {
        // Until they enter a level there is only the caption, on a shut curtain. A page would name keys that do
        // nothing.
        game_.view = LevelView{};
        game_.curtain.ticks = Curtain::kTicksToClose;
        game_.world = World(with_overrides(game_.world.level(), {.no_minimap = true}));
        read();
    }

    const Game& game() const override { return game_; }

    std::string caption() const override {
        if (is_over()) return why_over_;
        return fmt::format("Watching {}{}. M leaves", name_, is_in_menus_ ? ", who is in the menus" : "");
    }

    Change tick() override {
        constexpr int kReadEvery = 3;
        Change change = ++ticks_ % kReadEvery == 0 && !is_over() ? read() : Change::none;
        // A few ticks in hand smooth the player's bursts. With more, the watcher is behind, and catches up at once.
        constexpr std::size_t kInHand = 4;
        constexpr std::size_t kBehind = 20;
        std::size_t due =
            inputs_.size() > kBehind ? inputs_.size() - kInHand : std::min<std::size_t>(1, inputs_.size());
        for (; due > 0; --due) {
            change = std::max(change, step_shown(game_, inputs_.front()));
            inputs_.pop_front();
        }
        return change;
    }

private:
    void stop(std::string_view why) {
        why_over_ = fmt::format("{} {}", name_, why);
        end();
    }

    Change read() {
        using Player = FeedReader::News::Player;
        try {
            const FeedReader::News news = feed_.read();
            if (news.player == Player::gone) stop("has left");
            if (news.player == Player::refuses) stop("does not wish to be watched");
            is_in_menus_ = news.player == Player::in_menus;
            if (news.snapshot) begin_take(*news.snapshot);
            inputs_.insert(inputs_.end(), news.inputs.begin(), news.inputs.end());
            return news.snapshot ? Change::some : Change::none;
        } catch (const UserError&) {
            stop("is in a level that has since changed; connect again to see it");
            return Change::none;
        }
    }

    void begin_take(const SavedGame& saved) {
        inputs_.clear();
        const Playthrough& theirs = saved.playthrough;
        if (!game_.has_level || game_.level_fingerprint != saved.level_fingerprint ||
            game_.playthrough.danger != theirs.danger) {
            CampaignRef campaign = game_.library->find(saved.source);
            if (!campaign) campaign = catalog_.choose(saved.source).campaign;
            game_ = game_to_show(game_, {campaign, theirs.index}, theirs.danger);
        }
        if (!switch_to_level(game_, saved.level_fingerprint) || !restore(game_.world, saved.world)) {
            throw UserError("the level has changed");
        }
        game_.view = LevelView{};
    }

    Game game_;
    Catalog& catalog_;
    FeedReader feed_;
    std::string name_;
    std::string why_over_;
    std::deque<Input> inputs_;
    Ticks ticks_ = 0;
    bool is_in_menus_ = false;
};

} // namespace

std::unique_ptr<Show> show_record(const Game& viewer, const StartAt& level, const Tape& tape, std::string caption) {
    return std::make_unique<RecordShow>(game_to_show(viewer, level, Danger::normal), tape, std::move(caption));
}

std::unique_ptr<Show> show_player(const Game& viewer, Catalog& catalog, const Path& state, const LivePlayer& player) {
    return std::make_unique<PlayerShow>(viewer, catalog, state, player);
}

} // namespace halflight
