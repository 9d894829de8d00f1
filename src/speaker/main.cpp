// halflight-speaker: plays the game's samples from standard input, until it ends.

#include "halflight/sound/mixer.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>

int main() {
    using namespace halflight;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_AudioSpec wanted{};
    wanted.freq = kSampleRate;
    wanted.format = AUDIO_S16SYS;
    wanted.channels = 1;
    wanted.samples = 512;
    const SDL_AudioDeviceID device =
        SDL_Init(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    if (device == 0) {
        std::fprintf(stderr, "halflight-speaker: %s\n", SDL_GetError());
        return 1;
    }
    SDL_PauseAudioDevice(device, 0);

    // The game sends a few ticks at a time, on a clock of its own. A lead of silence covers the gaps between them,
    // and dropping a tick keeps the sound from falling behind the picture.
    constexpr int kLeadTicks = 4;
    constexpr int kMostTicksQueued = 12;
    const TickOfSound silence{};
    for (TickOfSound sound{}; std::fread(sound.data(), sizeof sound, 1, stdin) == 1;) {
        const Uint32 queued = SDL_GetQueuedAudioSize(device);
        for (int i = 0; i < kLeadTicks && queued == 0; ++i) SDL_QueueAudio(device, silence.data(), sizeof silence);
        if (queued < kMostTicksQueued * sizeof sound) SDL_QueueAudio(device, sound.data(), sizeof sound);
    }
    SDL_Quit();
    return 0;
}
