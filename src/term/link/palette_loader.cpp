#include "halflight/term/link/palette_loader.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace halflight {
namespace {

constexpr int kTrialSlot = kFirstLoadable;

/// One slot to a sequence, since some terminals take only a few.
std::string slot_command(int slot, std::string_view text) {
    return fmt::format("\x1b]4;{};{}\x1b\\", slot, text);
}

/// Different enough to tell in a reply, and not on the screen.
Rgb trial_color(Rgb own) {
    own.b ^= 4U;
    return own;
}

/// Some terminals round what they store.
bool is_within_one(Rgb a, Rgb b) {
    return std::abs(a.r - b.r) <= 1 && std::abs(a.g - b.g) <= 1 && std::abs(a.b - b.b) <= 1;
}

std::string color_text(Rgb rgb) {
    return fmt::format("rgb:{:02x}/{:02x}/{:02x}", rgb.r, rgb.g, rgb.b);
}

/// The same colour in fewer bytes, if each level only repeats its two digits.
std::string shortest_text(const Report& report) {
    const auto [r, g, b] = report.color;
    const bool repeats = report.text == fmt::format("rgb:{0:02x}{0:02x}/{1:02x}{1:02x}/{2:02x}{2:02x}", r, g, b);
    return repeats ? color_text(report.color) : report.text;
}

} // namespace

void PaletteLoader::want(const std::optional<Palette>& palette) {
    if (std::exchange(wanted_, palette) != palette) plan();
}

void PaletteLoader::plan() {
    planned_ = wanted_ && stage_ == Stage::known ? std::optional(fit_colors(wanted_->colors(), own_)) : std::nullopt;
}

std::string PaletteLoader::ask() {
    if (!wanted_ || is_asking_ || is_refused() || stage_ == Stage::known) return {};
    std::string bytes;
    for (int slot = kFirstFixed; slot < count(own_); ++slot) {
        if (stage_ != Stage::proven && slot != kTrialSlot) continue;
        awaited_.set(slot);
        bytes += slot_command(slot, "?");
    }
    // It is set back only once it has been read. Alacritty answers with what a slot holds after the whole write.
    if (stage_ == Stage::readable) bytes.insert(0, set(kTrialSlot, trial_color(own_[kTrialSlot])));
    if (stage_ == Stage::proven) bytes.insert(0, set(kTrialSlot, own_[kTrialSlot]));
    is_asking_ = true;
    return bytes;
}

void PaletteLoader::on_color(const Report& report) {
    const int slot = report.value;
    if (!awaited_[slot]) return;
    awaited_.reset(slot);
    if (stage_ == Stage::readable) {
        stage_ = is_within_one(report.color, trial_color(own_[slot])) ? Stage::proven : Stage::refused;
    } else {
        own_[slot] = report.color;
        own_text_[slot] = shortest_text(report);
        if (awaited_.none()) stage_ = stage_ == Stage::untried ? Stage::readable : Stage::known;
    }
    plan();
}

void PaletteLoader::on_all_answered() {
    is_asking_ = false;
    if (std::exchange(awaited_, {}).any()) stage_ = Stage::refused;
}

std::string PaletteLoader::set(int slot, Rgb rgb) {
    const std::string giving_back = slot_command(slot, own_text_.at(slot));
    if (!changed_[slot]) giving_back_ += giving_back;
    changed_.set(slot);
    return rgb == own_[slot] ? giving_back : slot_command(slot, color_text(rgb));
}

std::string PaletteLoader::load() {
    const Slots before = std::exchange(loaded_, planned_).value_or(own_);
    const Slots after = loaded_.value_or(own_);
    std::string bytes;
    for (int slot = kFirstLoadable; slot < count(after); ++slot) {
        if (after[slot] != before[slot]) bytes += set(slot, after[slot]);
    }
    return bytes;
}

} // namespace halflight
