#include "halflight/app/live/preference_sync.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

constexpr Seconds kToGlanceAt = 2.5;
constexpr Seconds kToRead = 8;
constexpr int kTruecolorChoice = 2;
static_assert(kColorsNames[kTruecolorChoice] == "truecolor");

void take_choices(Preferences& preferences, const Choices& choices) {
    for (const Preference& row : kPreferences) {
        const auto named = choices.find(row.name);
        if (named == choices.end()) continue;
        if (const auto index = find_word(row.choices, named->second)) preferences.*row.value = *index;
    }
}

} // namespace

PreferenceSync::PreferenceSync(Preferences& preferences, Display& display, PreferenceStore store, Choices flags,
                               bool remembers)
    : preferences_(preferences), display_(display), store_(std::move(store)), flags_(std::move(flags)),
      remembers_(remembers), terminal_(display.terminal_name()) {
    take_choices(applied_, flags_);
    recall();
    apply();
    if (!store_.problem().empty()) say(Line::problem, 0);
}

void PreferenceSync::recall() {
    RememberedChoices remembered = store_.remembered();
    preferences_ = {};
    take_choices(preferences_, remembered.everywhere);
    take_choices(preferences_, remembered.terminal(terminal_).choices);
    take_choices(preferences_, flags_);
    take_choices(preferences_, chosen_);
}

void PreferenceSync::remember(Seconds now) {
    if (!remembers_ || chosen_.empty()) return;
    store_.change([&](RememberedChoices& remembered) {
        for (const Preference& row : kPreferences) {
            const auto choice = chosen_.find(row.name);
            if (choice == chosen_.end()) continue;
            Choices& kept = row.is_per_terminal ? remembered.terminal(terminal_).choices : remembered.everywhere;
            kept[choice->first] = choice->second;
        }
    });
    if (!store_.problem().empty() && (line_ != Line::picture || now >= line_until_)) say(Line::problem, now);
}

void PreferenceSync::apply() {
    if (preferences_.picture != applied_.picture) display_.set_picture(static_cast<PictureKind>(preferences_.picture));
    if (preferences_.view != applied_.view) display_.set_view(static_cast<ViewMode>(preferences_.view));
    if (preferences_.colors != applied_.colors) display_.set_colors(preferences_.colors);
    applied_ = preferences_;
}

void PreferenceSync::next_picture(Seconds now) {
    const auto can_show = [&] { return display_.can_show(static_cast<PictureKind>(preferences_.picture)); };
    // Half blocks stand in for a picture that cannot be shown, so the next is the one after them.
    if (!can_show()) preferences_.picture = 0;
    if (preferences_.picture == 0 && !chosen_.contains("picture") && display_.is_known_to_do_better()) {
        // The first press goes straight to the best that is sure to work.
        preferences_.picture = static_cast<int>(PictureKind::sextant);
        if (preferences_.colors == 0 && display_.needs_truecolor()) preferences_.colors = kTruecolorChoice;
    } else {
        do {
            std::ranges::find(kPreferences, &Preferences::picture, &Preference::value)->step(preferences_);
        } while (!can_show());
    }
    display_.ask_about_pixels();
    say(Line::picture, now);
}

bool PreferenceSync::update(bool is_in_level, Seconds now) {
    const bool has_choice = preferences_ != applied_;
    for (const Preference& row : kPreferences) {
        if (preferences_.*row.value != applied_.*row.value) {
            chosen_[std::string(row.name)] = row.choice_in(preferences_);
        }
    }
    const bool is_new_picture = preferences_.picture != applied_.picture;
    const bool is_new_terminal = terminal_ != display_.terminal_name();
    if (is_new_terminal) {
        terminal_ = display_.terminal_name();
        recall();
    }
    apply();
    if (is_new_picture && display_.picture() != static_cast<PictureKind>(preferences_.picture)) say(Line::picture, now);
    if (has_choice || is_new_terminal) remember(now);
    if (is_in_level && may_advise_ && now >= line_until_ && display_.is_known_to_do_better()) advise(now);
    return has_choice || is_new_terminal;
}

void PreferenceSync::advise(Seconds now) {
    may_advise_ = false;
    RememberedChoices remembered = store_.remembered();
    const RememberedChoices::Terminal& known = remembered.terminal(terminal_);
    const bool has_chosen = known.choices.contains("picture") || flags_.contains("picture");
    if (!remembers_ || known.was_advised || has_chosen) return;
    store_.change([&](RememberedChoices& stored) { stored.terminal(terminal_).was_advised = true; });
    say(Line::advice, now);
}

void PreferenceSync::say(Line line, Seconds now) {
    line_ = line;
    line_until_ = now + (line == Line::picture ? kToGlanceAt : kToRead);
}

std::string PreferenceSync::status(Seconds now) const {
    if (now >= line_until_) return {};
    if (line_ == Line::problem) return store_.problem();
    if (line_ == Line::advice) return "This terminal can show a sharper picture: press V";
    const std::string_view wanted = kPictureKindNames.at(preferences_.picture);
    if (!display_.can_show(PictureKind::quadrant) && preferences_.picture == 0) return "No other picture works here";
    if (display_.picture() != static_cast<PictureKind>(preferences_.picture)) {
        return fmt::format("Picture: half, since {} {}", wanted,
                           display_.can_show(static_cast<PictureKind>(preferences_.picture))
                               ? "awaits the terminal's answer"
                               : "cannot be shown here");
    }
    return fmt::format("Picture: {}{}{}", wanted, preferences_.colors == kTruecolorChoice ? ", in truecolor" : "",
                       store_.problem().empty() ? "" : " (not remembered)");
}

} // namespace halflight
