#include "sources.hpp"

namespace halflight {
namespace {

/// What just happened, or is running out.
Advice news(const World& world) {
    const auto is_fresh = [&](Ticks moment) { return moment != kNever && world.ticks - moment < 2 * kTicksPerSecond; };
    if (std::ranges::any_of(world.found, is_fresh)) return {Advice::Kind::news, "A secret!"};
    if (Advice gate = gate_advice(world); !gate.text.empty() || !is_torch_failing(world)) return gate;
    return {Advice::Kind::urgent,
            flame_left(world) > 0 ? "Your torch is dying: find a lamp" : "Your torch is out: find a lamp"};
}

} // namespace

bool spells_out(const Game& game) {
    return !game.world.level().stakes || game.playthrough.danger == Danger::easy || game.preferences.warnings != 0;
}

std::vector<Advice> advice_for(const Game& game, bool has_color) {
    const World& world = game.world;
    std::vector<Advice> all;
    const auto add = [&](Advice advice) {
        if (!advice.text.empty()) all.push_back(std::move(advice));
    };
    if (game.shows_notice()) add({Advice::Kind::news, game.notice.text});
    if (const SavedGame* saved = game_to_continue(game)) {
        add({Advice::Kind::news, "C continues your game in " + saved->level_name});
    }
    if (Advice caught = caught_advice(world); !caught.text.empty()) {
        add(std::move(caught));
        return all;
    }
    const bool is_wordy = spells_out(game) || !has_color;
    if (is_wordy) add(creature_advice(world));
    if (is_wordy) add(news(world));
    std::ranges::stable_sort(all, {}, &Advice::kind);
    if (all.size() < 2 && (all.empty() || all[0].kind != Advice::Kind::danger)) {
        add({Advice::Kind::sign, std::string(sign_in_view(world))});
    }
    add({Advice::Kind::offer, offer(world, is_wordy)});
    return all;
}

} // namespace halflight
