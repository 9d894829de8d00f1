#include "halflight/app/live/par_finder.hpp"

#include <utility>

namespace halflight {

ParFinder::Question ParFinder::question_in(const Game& game) {
    return {{game.level_fingerprint, danger_in_level(game)}, par_request(game)};
}

void ParFinder::after_tick(const Game& game, Input /*input*/, Events events) {
    if (events.has(Event::level_won) && !game.par) wins_.push_back(question_in(game));
}

bool ParFinder::on_wake(Game& game, Seconds now) {
    if (const auto par = solver_.take()) known_[solving_] = *par;
    std::vector<Question> open = std::exchange(wins_, {});
    if (game.has_level && !game.par) open.push_back(question_in(game));

    std::optional<Question> next;
    bool has_answered = false;
    for (const Question& question : open) {
        if (const auto known = known_.find(question.subject); known != known_.end()) {
            give_par(game, question.request, known->second);
            has_answered = true;
            continue;
        }
        if (!next) next = question;
        const auto is_same_win = [&](const Question& other) { return other.request.stage == question.request.stage; };
        if (question.request.win && std::ranges::none_of(wins_, is_same_win)) wins_.push_back(question);
    }

    if (next && !solver_.is_busy()) {
        solving_ = next->subject;
        solver_.start([stage = next->request.stage](const std::atomic<bool>& stops) {
            return solvers_par(stage->level, {.stops = &stops});
        });
    } else if (!next || next->subject != solving_) {
        solver_.stop();
    }
    due_ = solver_.look_at(now);
    return has_answered;
}

} // namespace halflight
