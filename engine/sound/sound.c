#include "engine/math/fixed.h"
#include "engine/sound/parts.h"

/* Leaves a sum alone up to the knee, and then bends it so that it never reaches full scale. */
static int16_t limit(int32_t sum)
{
    enum { KNEE = 20000, ROOM = 12000 };
    const int32_t excess = min32(abs32(sum) - KNEE, 8 * ROOM);
    return (int16_t)(excess <= 0 ? sum : toward(sum, KNEE + excess * ROOM / (excess + ROOM)));
}

/* A race fades in from tick 0, and out toward its end. */
static ratio_t master_level(const state_t *state)
{
    enum { FADE_IN_TICKS = 6, FADE_OUT_TICKS = SECONDS(1) };
    const race_t *race = &state->race;
    return min32(fixed_share(race->tick, FADE_IN_TICKS),
                 race->end_tick != 0 ? fixed_share(race->end_tick - race->tick, FADE_OUT_TICKS)
                                     : ONE);
}

void sound_render(stereo_t samples[], int32_t count, const hearing_t *hearing)
{
    mixer_t mixer = {.tick = hearing->before->race.tick, .count = count};
    sound_add_own_car(&mixer, hearing);
    sound_add_other_vehicles(&mixer, hearing);
    sound_add_signals(&mixer, hearing);
    if (hearing->tune != TUNE_NONE)
        sound_add_music(&mixer, hearing->tune);
    const ratio_t from = master_level(hearing->before);
    const ratio_t to = master_level(hearing->after);
    for (int32_t i = 0; i < count; i++) {
        const ratio_t level = from == to ? from : from + (to - from) * i / count;
        samples[i] = (stereo_t){limit(fixed_scale(mixer.sums[i][0], level)),
                                limit(fixed_scale(mixer.sums[i][1], level))};
    }
}
