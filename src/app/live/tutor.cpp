#include "halflight/app/live/tutor.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

using Lesson = Tutor::Lesson;

constexpr std::array<std::string_view, 5> kLessonNames{"walk", "turn", "corner", "sidestep", "mouse"};
constexpr Flags<Lesson> kAllLessons{Lesson::walk, Lesson::turn, Lesson::corner, Lesson::sidestep, Lesson::mouse};

bool lists_lesson(std::string_view names, std::size_t lesson) {
    return std::ranges::count(split(names, ' '), kLessonNames[lesson]) > 0;
}

} // namespace

Tutor::Tutor(PreferenceStore& store, bool teaches) : store_(store) {
    Choices choices = store.remembered().everywhere;
    for (std::size_t i = 0; i < kLessonNames.size(); ++i) {
        if (!teaches || lists_lesson(choices["learnt"], i)) learnt_.add(static_cast<Lesson>(i));
    }
    stored_ = learnt_;
}

void Tutor::on_action(const Action& action) {
    if (std::holds_alternative<QuarterTurn>(action.does)) learnt_.add({Lesson::turn, Lesson::corner});
    const Button* button = std::get_if<Button>(&action.does);
    if (button == nullptr) return;
    if (*button == Button::up) learnt_.add(Lesson::walk);
    if (*button == Button::left || *button == Button::right) learnt_.add(Lesson::turn);
    if (*button == Button::strafe_left || *button == Button::strafe_right) learnt_.add(Lesson::sidestep);
}

void Tutor::on_mouse_walk() {
    learnt_.add({Lesson::walk, Lesson::mouse});
}

void Tutor::on_line_shown() {
    constexpr int kTicksToRead = 7 * kTicksPerSecond;
    if (!learnt_.has(Lesson::walk) || !learnt_.has(Lesson::turn) || !learnt_.has(Lesson::corner)) return;
    if (++ticks_shown_ % kTicksToRead == 0) {
        learnt_.add(learnt_.has(Lesson::sidestep) ? Lesson::mouse : Lesson::sidestep);
    }
}

void Tutor::on_level_won() {
    learnt_ = kAllLessons;
    remember();
}

void Tutor::remember() {
    // A file that could not be read is set aside only for a choice of the player's own.
    if (std::exchange(stored_, learnt_) == learnt_ || !store_.problem().empty()) return;
    store_.change([&](RememberedChoices& remembered) {
        std::string& names = remembered.everywhere["learnt"];
        for (std::size_t i = 0; i < kLessonNames.size(); ++i) {
            if (learnt_.has(static_cast<Lesson>(i)) && !lists_lesson(names, i)) {
                names.append(names.empty() ? "" : " ").append(kLessonNames[i]);
            }
        }
    });
}

std::string Tutor::line(const MoveLetters& letters, bool has_releases, bool has_mouse) const {
    if (!learnt_.has(Lesson::walk)) {
        const bool is_letter = letters[0] >= 'a' && letters[0] <= 'z';
        return is_letter ? fmt::format("Hold Up or {:c} to walk", letters[0] - 'a' + 'A') : "Hold Up to walk";
    }
    if (!learnt_.has(Lesson::turn)) {
        return has_releases ? "Hold Left or Right to turn"
                            : "Tap Left or Right to turn. A walk goes on through a turn; Down stops it";
    }
    if (!learnt_.has(Lesson::corner)) return "Press < or > to turn a corner, and R to turn round";
    if (!learnt_.has(Lesson::sidestep)) return "Press , or . to step sideways";
    if (!learnt_.has(Lesson::mouse) && has_mouse) return "Or hold the left mouse button, and point where to go";
    return {};
}

} // namespace halflight
