#include "halflight/solver/router.hpp"
#include "halflight/term/input/controls.hpp"
#include "halflight/world/collision.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <numbers>

namespace halflight::testing {

namespace {

/// A player who knows the way, on the slowest legacy keyboard: one key at a time, a change at most every 0.15 s,
/// and 0.66 s before a key repeats.
class Typist {
public:
    explicit Typist(Game& game) : game_(game), plan_(game.world.stage), router_(plan_) {}

    void play_level() {
        for (; !game_.world.won && now_ < 600; now_ += 1.0 / kTicksPerSecond) {
            if (now_ >= next_decision_) decide();
            if (held_ != 0 && now_ >= next_repeat_) {
                controls_.on_key({held_, KeyAction::typed}, true, now_);
                next_repeat_ += 0.04;
            }
            tick(game_, controls_.next_tick(now_));
        }
    }

private:
    bool is_clear(Vec2 to) const {
        const World& world = game_.world;
        const int samples = 1 + static_cast<int>(distance(world.player.at, to) * 10);
        for (int i = 1; i <= samples; ++i) {
            const Vec2 at = world.player.at + (to - world.player.at) * (static_cast<double>(i) / samples);
            const auto prop = prop_at(world, at);
            if (is_solid(world, tile_at(at)) || (prop && world.level().props[*prop].health == 0)) return false;
        }
        return true;
    }

    Vec2 aim() {
        const Route route = router_.next_route(game_.world).value();
        Vec2 target = route.patches.size() > 1 ? plan_[route.patches[1]].box.middle() : route.goal;
        for (const int patch : route.patches) {
            if (patch != route.patches[0] && is_clear(plan_[patch].box.middle())) target = plan_[patch].box.middle();
        }
        return is_clear(route.goal) ? route.goal : target;
    }

    void press(int key, bool keeps_down) {
        if (key == held_ && keeps_down) return;
        controls_.on_key({key, KeyAction::typed}, true, now_);
        held_ = keeps_down ? key : 0;
        next_repeat_ = now_ + 0.66;
        next_decision_ = now_ + 0.15;
    }

    void decide() {
        next_decision_ = now_ + 0.05;
        const Pose& player = game_.world.player;
        const Vec2 offset = aim() - player.at;
        const double off = std::remainder(std::atan2(offset.y, offset.x) - player.angle, 2 * std::numbers::pi);
        const int turn = off < 0 ? key::left : key::right;
        if (prop_in_reach(game_.world)) {
            press('z', false);
        } else if (std::abs(off) < (held_ == key::up ? 0.4 : 0.2)) {
            press(key::up, true);
        } else if (held_ == key::up && std::abs(off) > 0.7) {
            held_ = 0;
            next_decision_ = now_ + 0.15; // Let go before turning, or the walk is carried into the turn.
        } else {
            press(turn, std::abs(off) > (held_ == turn ? 0.45 : 1));
        }
    }

    Game& game_;
    FloorPlan plan_;
    Router router_;
    Controls controls_;
    Seconds now_ = 0;
    Seconds next_decision_ = 0;
    Seconds next_repeat_ = 0;
    int held_ = 0;
};

void check_three_stars(const Level& level) {
    Game game = game_in({level});
    Typist(game).play_level();
    INFO(level.name << ": " << game.notice.text);
    REQUIRE(game.world.won);
    CHECK(game.playthrough.scores.at(0).stars == 3);
}

} // namespace

TEST_CASE("three stars can be had with a legacy keyboard, in every built-in level and in generated ones", "[term]") {
    const Catalog catalog;
    for (const CampaignRef& campaign : catalog.campaigns()) {
        for (const CampaignLevel& entry : campaign->levels) check_three_stars(*entry.level);
    }
    for (int seed = 0; seed < 9; ++seed) {
        check_three_stars(generate_level(seed, 9 + 2 * seed, static_cast<Difficulty>(seed % 3)));
    }
}

} // namespace halflight::testing
