#include "halflight/sound/mixer.hpp"

#include "halflight/sound/synth.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr double kMusicGain = 0.3;
constexpr double kEffectGain = 0.4;

constexpr std::array<Mixer::Effect, 24> kEffects{{
    {Event::key_taken, Timbre::bell, 0.07, {84, 88, 91, 96}},
    {Event::exit_opened, Timbre::sine, 0.12, {kRest, kRest, 79, 84}},
    {Event::door_opened, Timbre::saw, 0.06, {38, 40, 43, 45}},
    {Event::door_refused, Timbre::square, 0.08, {45, kRest, 44, kRest}},
    {Event::swung, Timbre::drum, 0.04, {76, kRest, kRest, kRest}},
    {Event::prop_hit, Timbre::drum, 0.12, {43, kRest, kRest, kRest}},
    {Event::prop_broken, Timbre::drum, 0.07, {48, 60, 43, 36}},
    {Event::torch_thrown, Timbre::drum, 0.04, {72, 76, 79, kRest}},
    {Event::torch_landed, Timbre::drum, 0.07, {52, 48, kRest, kRest}},
    {Event::torch_taken, Timbre::triangle, 0.06, {67, 74, kRest, kRest}},
    {Event::torch_returned, Timbre::triangle, 0.06, {62, 67, 74, kRest}},
    {Event::torch_fed, Timbre::sine, 0.05, {60, 67, 72, kRest}},
    {Event::lamp_lit, Timbre::bell, 0.09, {67, 74, 79, kRest}},
    {Event::switch_pulled, Timbre::square, 0.05, {50, kRest, 57, kRest}},
    {Event::plate_pressed, Timbre::drum, 0.08, {40, 47, kRest, kRest}},
    {Event::gate_moved, Timbre::saw, 0.08, {33, 35, 33, 36}},
    {Event::secret_found, Timbre::bell, 0.13, {71, 74, 77, 83}},
    {Event::treasure_taken, Timbre::bell, 0.05, {91, 95, 98, 103}},
    {Event::creature_roused, Timbre::saw, 0.16, {40, 41, kRest, kRest}},
    {Event::lunge, Timbre::saw, 0.1, {40, 46, 52}},
    {Event::lamp_snuffed, Timbre::sine, 0.16, {50, 43}},
    {Event::hooded, Timbre::triangle, 0.05, {48}},
    {Event::caught, Timbre::saw, 0.18, {53, 47, 41, 35}},
    {Event::level_won, Timbre::triangle, 0.1, {72, 76, 79, 84}},
}};

double seconds_of(std::int64_t samples) {
    return static_cast<double>(samples) / kSampleRate;
}

} // namespace

TickOfSound Mixer::mix(const Game& game, Events events) {
    if (events.has(Event::level_started)) music_clock_ = 0;
    for (const Effect& effect : kEffects) {
        if (events.has(effect.event)) effects_.push_back({&effect, now_});
    }
    const double wanted = game.screen() == Screen::playing ? 1 - game.curtain.share_of(1.0) : 0;
    const double before = std::exchange(loudness_, wanted);

    TickOfSound sound{};
    for (int i = 0; i < kSamplesPerTick; ++i, ++now_) {
        const double loudness = std::lerp(before, wanted, static_cast<double>(i) / kSamplesPerTick);
        double sum =
            loudness > 0 ? kMusicGain * loudness * music_at(game.world.level().music, seconds_of(music_clock_++)) : 0;
        for (const Playing& playing : effects_) {
            const Effect& effect = *playing.effect;
            const double age = seconds_of(now_ - playing.since);
            const auto index = static_cast<std::size_t>(age / effect.note_seconds);
            if (index >= effect.notes.size()) continue;
            sum += kEffectGain *
                   tone(effect.timbre, effect.notes[index], std::fmod(age, effect.note_seconds), effect.note_seconds);
        }
        sound[i] = static_cast<std::int16_t>(std::tanh(sum) * INT16_MAX);
    }
    std::erase_if(effects_, [&](const Playing& playing) {
        return seconds_of(now_ - playing.since) >= playing.effect->note_seconds * count(playing.effect->notes);
    });
    return sound;
}

} // namespace halflight
