#include "halflight/app/live/autosaver.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr Seconds kSaveAfter = 3.5; // With a second's grace for a stalled link, SIGKILL costs under five.

} // namespace

Autosaver::Autosaver(const std::function<Path()>& find_folder, std::function<void()> claim_place)
    : claim_place_(std::move(claim_place)), is_hosted_(claim_place_ != nullptr) {
    try {
        loaded_ = store_.emplace(find_folder()).load();
        if (is_hosted_ && store_->may_be_behind()) {
            // Or a run could be tried from that point again and again.
            for (SavedGame& game : loaded_.games) game.playthrough.tape.reset();
        }
        save(loaded_); // Seldom writes, but finds out now whether it could.
    } catch (const UserError& error) {
        failure_ = error.what();
    }
}

void Autosaver::save(const Profile& profile) {
    if (!store_ || (claim_place_ && profile == Profile{})) return;
    try {
        if (claim_place_) claim_place_();
        claim_place_ = {};
        store_->save(profile);
        failure_.clear();
    } catch (const UserError& error) {
        if (is_hosted_) store_->mark_as_behind();
        failure_ = error.what();
    }
}

void Autosaver::after_tick(const Game& game, Input input, Events events) {
    const bool at_victory = game.screen == Screen::victory && std::exchange(had_level_, false);
    had_level_ = had_level_ || game.has_level;
    urgent_ = urgent_ || at_victory || events.has(Event::level_won);
    changed_ = changed_ || input.held.any() || events.any();
    if (game.screen == Screen::playing && input.held.any()) ++ticks_played_;
}

bool Autosaver::on_wake(Game& game, Seconds now) {
    if (!store_) return false;
    if (std::exchange(changed_, false)) due_ = std::min(due_, now + kSaveAfter);
    if (std::exchange(urgent_, false) || now >= due_) {
        due_ = kForever;
        save(profile_now(game));
    }
    return false;
}

std::string Autosaver::status() const {
    if (!failure_.empty()) return "not saving: " + failure_;
    constexpr Ticks kLongEnoughToRead = 10 * kTicksPerSecond;
    return store_ && ticks_played_ < kLongEnoughToRead ? store_->set_aside_notice() : "";
}

void Autosaver::report() const {
    if (store_ && !store_->set_aside_notice().empty()) warn(store_->set_aside_notice());
    if (!failure_.empty()) warn("not saving: " + failure_);
}

} // namespace halflight
