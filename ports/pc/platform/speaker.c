#include "ports/pc/platform/speaker.h"

#include "engine/math/fixed.h"

#include <SDL.h>

enum {
    DEVICE_SAMPLES = 512,
    LEAD_TICKS = 3, /* enough to ride out a slow frame */
    MOST_QUEUED_TICKS = 12,
    /* A tick is stretched by up to one part in this, to keep pace with the sound card. */
    STRETCH_PARTS = 180,
    CROSSFADE_SAMPLES = 128,
};

const char *speaker_open(speaker_t *speaker, fidelity_t fidelity)
{
    const SDL_AudioSpec wanted = {.freq = fidelity.tick_samples * TICKS_PER_SECOND,
                                  .format = AUDIO_S16SYS,
                                  .channels = 2,
                                  .samples = DEVICE_SAMPLES};
    *speaker = (speaker_t){.fidelity = fidelity};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (speaker->device == 0)
        return SDL_GetError();
    SDL_PauseAudioDevice(speaker->device, 0);
    return NULL;
}

void speaker_close(speaker_t *speaker)
{
    if (speaker->device != 0)
        SDL_CloseAudioDevice(speaker->device);
}

static ratio_t cut_of(int32_t percent)
{
    return ONE - percent * percent * ONE / (100 * 100);
}

void speaker_set_volumes(speaker_t *speaker, int32_t music_percent, int32_t effects_percent)
{
    speaker->music_cut = cut_of(music_percent);
    speaker->effects_cut = cut_of(effects_percent);
}

/* Crossfades from the last sample queued, to avoid a click. */
static void crossfade(stereo_t samples[CROSSFADE_SAMPLES], stereo_t from)
{
    for (int32_t i = 0; i < CROSSFADE_SAMPLES; i++) {
        const ratio_t share = i * (ONE / CROSSFADE_SAMPLES);
        samples[i] = (stereo_t){(int16_t)fixed_mix(from.left, samples[i].left, share),
                                (int16_t)fixed_mix(from.right, samples[i].right, share)};
    }
}

static void queue(speaker_t *speaker, const stereo_t samples[], int32_t count)
{
    SDL_QueueAudio(speaker->device, samples, (Uint32)count * sizeof *samples);
    speaker->last = samples[count - 1];
}

static bool is_silent(const speaker_t *speaker)
{
    return speaker->last.left == 0 && speaker->last.right == 0;
}

void speaker_fade_out(speaker_t *speaker)
{
    stereo_t samples[CROSSFADE_SAMPLES + 1] = {{0}};
    if (speaker->device == 0 || is_silent(speaker))
        return;
    crossfade(samples, speaker->last);
    queue(speaker, samples, CROSSFADE_SAMPLES + 1);
}

double speaker_surplus(const speaker_t *speaker)
{
    const size_t queued =
        speaker->device != 0 ? SDL_GetQueuedAudioSize(speaker->device) / sizeof(stereo_t) : 0;
    return queued != 0 ? (double)queued / speaker->fidelity.tick_samples - LEAD_TICKS : 0;
}

/* The first has the music. */
static void add_next_car(stereo_t samples[], fidelity_t fidelity, sound_spec_t listener)
{
    stereo_t other[MAX_TICK_SAMPLES];
    listener.car++;
    listener.tune = TUNE_NONE;
    fidelity_render(other, fidelity, &listener);
    for (int32_t i = 0; i < fidelity.tick_samples; i++)
        samples[i] = (stereo_t){(int16_t)((samples[i].left + other[i].left) / 2),
                                (int16_t)((samples[i].right + other[i].right) / 2)};
}

void speaker_play(speaker_t *speaker, const sound_spec_t *listener)
{
    static const stereo_t silence[LEAD_TICKS * MAX_TICK_SAMPLES];
    fidelity_t fidelity = speaker->fidelity;
    const int32_t lead = LEAD_TICKS * fidelity.tick_samples;
    const int32_t most_stretch = speaker->sets_pace ? 0 : fidelity.tick_samples / STRETCH_PARTS;
    if (speaker->device == 0)
        return;
    int32_t queued = (int32_t)(SDL_GetQueuedAudioSize(speaker->device) / sizeof(stereo_t));
    /* After a stall, ticks come in a rush; playing them all would leave the sound late. */
    if (queued > MOST_QUEUED_TICKS * fidelity.tick_samples) {
        speaker_fade_out(speaker);
        return;
    }
    if (queued == 0) {
        queued = lead;
        queue(speaker, silence, lead);
    }
    stereo_t samples[MAX_TICK_SAMPLES];
    fidelity.tick_samples += clamp32((lead - queued) / 256, -most_stretch, most_stretch);
    sound_spec_t heard = *listener;
    heard.music_cut = speaker->music_cut;
    heard.effects_cut = speaker->effects_cut;
    fidelity_render(samples, fidelity, &heard);
    if (speaker->hears_two)
        add_next_car(samples, fidelity, heard);
    if (is_silent(speaker))
        crossfade(samples, speaker->last);
    queue(speaker, samples, fidelity.tick_samples);
}
