#include "ports/pc/platform/speaker.h"

#include "engine/math/fixed.h"
#include "ports/pc/model/pc.h"

#include <SDL.h>

enum {
    DEVICE_SAMPLES = 512,
    /* Enough in hand to ride out a slow frame. */
    LEAD_SAMPLES = 3 * PC_TICK_SAMPLES,
    MOST_QUEUED_SAMPLES = 4 * LEAD_SAMPLES,
    /* A tick is stretched by up to this, a 200th, to keep pace with the sound card's own clock. */
    MOST_STRETCH_SAMPLES = PC_TICK_SAMPLES / 200,
    GLIDE_SAMPLES = 128,
};

const char *speaker_open(speaker_t *speaker)
{
    const SDL_AudioSpec wanted = {.freq = PC_TICK_SAMPLES * TICKS_PER_SECOND,
                                  .format = AUDIO_S16SYS,
                                  .channels = 2,
                                  .samples = DEVICE_SAMPLES};
    *speaker = (speaker_t){0};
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

/* Makes samples start from where the last ones left off. */
static void glide(stereo_t samples[GLIDE_SAMPLES], stereo_t from)
{
    for (int32_t i = 0; i < GLIDE_SAMPLES; i++) {
        const ratio_t share = i * (ONE / GLIDE_SAMPLES);
        samples[i] = (stereo_t){(int16_t)fixed_mix(from.left, samples[i].left, share),
                                (int16_t)fixed_mix(from.right, samples[i].right, share)};
    }
}

static void queue(speaker_t *speaker, const stereo_t samples[], int32_t count)
{
    SDL_QueueAudio(speaker->device, samples, (Uint32)count * sizeof *samples);
    speaker->last = samples[count - 1];
}

static bool is_hushed(const speaker_t *speaker)
{
    return speaker->last.left == 0 && speaker->last.right == 0;
}

void speaker_hush(speaker_t *speaker)
{
    stereo_t samples[GLIDE_SAMPLES + 1] = {{0}};
    if (speaker->device == 0 || is_hushed(speaker))
        return;
    glide(samples, speaker->last);
    queue(speaker, samples, GLIDE_SAMPLES + 1);
}

void speaker_play(speaker_t *speaker, const hearing_t *hearing)
{
    static const stereo_t silence[LEAD_SAMPLES];
    if (speaker->device == 0)
        return;
    int32_t queued = (int32_t)(SDL_GetQueuedAudioSize(speaker->device) / sizeof(stereo_t));
    /* After a stall, ticks come in a rush; playing them all would leave the sound late. */
    if (queued > MOST_QUEUED_SAMPLES) {
        speaker_hush(speaker);
        return;
    }
    if (queued == 0) {
        queued = LEAD_SAMPLES;
        queue(speaker, silence, LEAD_SAMPLES);
    }
    stereo_t samples[MAX_TICK_SAMPLES];
    const int32_t count = PC_TICK_SAMPLES + clamp32((LEAD_SAMPLES - queued) / 256,
                                                    -MOST_STRETCH_SAMPLES, MOST_STRETCH_SAMPLES);
    sound_render(samples, count, hearing);
    if (is_hushed(speaker))
        glide(samples, speaker->last);
    queue(speaker, samples, count);
}
