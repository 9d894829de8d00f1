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
        outcome_ = save(loaded_); // Seldom writes, but finds out now whether it could.
    } catch (const UserError& error) {
        outcome_.failure = error.what();
    }
}

Autosaver::Outcome Autosaver::save(const Profile& profile) {
    try {
        if (!claim_place_ || profile != Profile{}) {
            if (claim_place_) claim_place_();
            claim_place_ = {};
            store_->save(profile);
        }
        return {"", store_->set_aside_notice()};
    } catch (const UserError& error) {
        if (is_hosted_) store_->mark_as_behind();
        return {error.what(), store_->set_aside_notice()};
    }
}

void Autosaver::after_tick(const Game& game, Input input, Events events) {
    const bool at_victory = game.screen() == Screen::victory && std::exchange(had_level_, false);
    had_level_ = had_level_ || game.has_level;
    urgent_ = urgent_ || at_victory || events.has(Event::level_won) ||
              (game.playthrough.descent && events.has(Event::caught));
    changed_ = changed_ || input.held.any() || events.any();
    if (game.screen() == Screen::playing && input.held.any()) ++ticks_played_;
}

bool Autosaver::on_wake(Game& game, Seconds now) {
    if (!store_) return false;
    if (std::exchange(changed_, false)) due_ = std::min(due_, now + kSaveAfter);
    if (std::exchange(urgent_, false)) due_ = now;
    outcome_ = job_.take().value_or(outcome_);
    if (now >= due_ && !job_.is_busy()) {
        due_ = kForever;
        job_.start([this, profile = profile_now(game)](const std::atomic<bool>& /*stops*/) { return save(profile); });
    }
    wake_at_ = job_.is_busy() ? job_.look_at(now) : due_;
    return false;
}

void Autosaver::flush(const Game& game) {
    job_.finish();
    if (store_) outcome_ = save(profile_now(game));
}

std::string Autosaver::status() const {
    if (!outcome_.failure.empty()) return "not saving: " + outcome_.failure;
    constexpr Ticks kLongEnoughToRead = 10 * kTicksPerSecond;
    return ticks_played_ < kLongEnoughToRead ? outcome_.notice : "";
}

void Autosaver::report() const {
    if (!outcome_.notice.empty()) warn(outcome_.notice);
    if (!outcome_.failure.empty()) warn("not saving: " + outcome_.failure);
}

} // namespace halflight
