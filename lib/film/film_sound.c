#include "lib/film/film_sound.h"

#include "formats/io/doubles.h"
#include "lib/render/frame_sound.h"

#include <math.h>

/* In ticks. A cut overlaps its two shots for long enough not to click. */
static const double overlap = 0.75;
static const double music_fade_out = 45;

typedef struct {
    double left, right;
} level_t;

static level_t level_add(level_t sum, level_t level, double weight)
{
    return (level_t){sum.left + level.left * weight, sum.right + level.right * weight};
}

static level_t level_of(stereo_t sample)
{
    return (level_t){sample.left, sample.right};
}

static int64_t first_sample_of(const film_sound_t *sound, int64_t frame)
{
    return llround(timeline_time_of(&sound->film->timeline, frame) * sound->fidelity.tick_samples);
}

static take_sound_t take_sound_start(const take_t *take)
{
    return (take_sound_t){take, .ticks = {-1, -1}};
}

void film_sound_start(film_sound_t *sound, const film_t *film, int32_t tune)
{
    *sound = (film_sound_t){film, machine_fidelity(film->source.render->machines[0]), tune,
                            .current = take_sound_start(film->timeline.takes), .music_tick = -1};
    sound->sample_count = first_sample_of(sound, film->timeline.frame_count);
}

static void render_tick(stereo_t samples[], const film_sound_t *sound, const shot_t *shot,
                        ticks_t tick)
{
    const film_source_t *source = &sound->film->source;
    state_t states[2] = {0};
    playback_states(source->playback, tick, states);
    const frame_spec_t spec = {&source->playback->replay->setup, &states[0], &states[1],
                               .car = film_car_of(sound->film, shot),
                               .followed_ghost = shot->subject.ghost};
    frame_sound_render(samples, sound->fidelity, spec, source->ghosts,
                       source->list->has_unbroken_music ? TUNE_NONE : sound->tune);
}

/* Counted from the start of the race. Beyond either end, the nearest holds. */
static level_t race_sample(const film_sound_t *sound, take_sound_t *own, int64_t index)
{
    const int32_t count = sound->fidelity.tick_samples;
    const int64_t last = (int64_t)sound->film->source.playback->last_tick * count - 1;
    index = index < 0 ? 0 : index;
    index = index > last ? last : index;
    const ticks_t tick = (ticks_t)(index / count);
    if (own->ticks[tick % 2] != tick)
        render_tick(own->samples[tick % 2], sound, own->take->shot, tick);
    own->ticks[tick % 2] = tick;
    return level_of(own->samples[tick % 2][index % count]);
}

/* Catmull and Rom's cubic. */
static double cubic_weight(double distance)
{
    if (distance < 1)
        return (1.5 * distance - 2.5) * distance * distance + 1;
    return distance < 2 ? ((2.5 - 0.5 * distance) * distance - 4) * distance + 2 : 0;
}

/* In fast motion the cubic is widened, to take out what the rate cannot hold. */
static level_t take_sample(const film_sound_t *sound, take_sound_t *own, int64_t sample)
{
    const int32_t count = sound->fidelity.tick_samples;
    const double since = (double)(sample - first_sample_of(sound, own->take->first_frame));
    const double at = take_position(own->take, since / count) * count;
    const double width = fmax(take_position(own->take, (since + 1) / count) * count - at, 1);
    level_t sum = {0};
    double weights = 0;
    for (int64_t i = (int64_t)ceil(at - 2 * width); (double)i < at + 2 * width; i++) {
        const double weight = cubic_weight(fabs((double)i - at) / width);
        sum = level_add(sum, race_sample(sound, own, i), weight);
        weights += weight;
    }
    return level_add((level_t){0}, sum, 1 / weights);
}

/* From 0 to 1 over so many ticks. */
static double fade(const film_sound_t *sound, int64_t samples, double ticks)
{
    return smoothstep(fmin((double)samples / sound->fidelity.tick_samples / ticks, 1));
}

static level_t music_sample(film_sound_t *sound, int64_t sample)
{
    const int32_t count = sound->fidelity.tick_samples;
    const ticks_t tick = (ticks_t)(sample / count);
    if (sound->music_tick != tick)
        sound_render_music(sound->music, count, sound->tune, tick);
    sound->music_tick = tick;
    return level_of(sound->music[sample % count]);
}

static int16_t sample_of(double level)
{
    return (int16_t)lround(fmin(fmax(level, -INT16_MAX), INT16_MAX));
}

static stereo_t next_sample(film_sound_t *sound)
{
    const timeline_t *timeline = &sound->film->timeline;
    const int64_t sample = sound->next_sample++;
    const int64_t left = sound->sample_count - sound->next_sample;
    const take_t *next = sound->current.take + 1;
    if (next < timeline->takes + timeline->count &&
        sample >= first_sample_of(sound, next->first_frame)) {
        sound->previous = sound->current;
        sound->current = take_sound_start(next);
    }
    const take_t *take = sound->current.take;
    /* The overlap has to be over by the next cut. */
    const double share = fade(sound, sample - first_sample_of(sound, take->first_frame),
                              fmin(overlap, timeline_time_of(timeline, take->frame_count)));
    level_t sum = level_add((level_t){0}, take_sample(sound, &sound->current, sample), share);
    if (share < 1 && sound->previous.take != NULL)
        sum = level_add(sum, take_sample(sound, &sound->previous, sample), 1 - share);
    if (sound->film->source.list->has_unbroken_music && sound->tune != TUNE_NONE)
        sum = level_add(sum, music_sample(sound, sample),
                        fade(sound, sample, overlap) * fade(sound, left, music_fade_out));
    const double ending = fade(sound, left, overlap);
    return (stereo_t){sample_of(sum.left * ending), sample_of(sum.right * ending)};
}

size_t film_sound_read(film_sound_t *sound, stereo_t samples[MAX_TICK_SAMPLES], int64_t end_frame)
{
    const int64_t end = first_sample_of(sound, end_frame);
    size_t count = 0;
    while (count < MAX_TICK_SAMPLES && sound->next_sample < end &&
           sound->next_sample < sound->sample_count)
        samples[count++] = next_sample(sound);
    return count;
}
