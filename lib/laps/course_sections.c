#include "lib/laps/course_sections.h"

#include <math.h>

/* Any less of a pedal does not count. */
#define LEAST_BRAKE 0.098F
#define LEAST_THROTTLE 0.333F

/* A corner can be taken at one speed for a long way, within this factor. */
#define NEARLY_SLOWEST 1.01F

/* Shares of its speed that a car loses: to have braked at all, and to have surely lifted. */
#define LEAST_SLOWING 0.05F
#define HARD_SLOWING 0.2F

/* A change of speed is noise up to this share of all that is lost, or this share of the speed. */
#define NOISE_OF_LOSS 0.05F
#define NOISE_OF_SPEED 0.02F

size_t course_section_count(const course_t *course)
{
    return course->corner_count > 0 ? course->corner_count : 1;
}

static double section_start_m(const course_t *course, size_t index)
{
    if (index == 0)
        return 0;
    if (index >= course->corner_count)
        return course->length_m;
    return fmax(course->corners[index - 1].exit_m,
                course->corners[index].entry_m - course->approach_m);
}

course_section_t course_section(const course_t *course, size_t index)
{
    return (course_section_t){course->corner_count > 0 ? &course->corners[index] : NULL,
                              section_start_m(course, index), section_start_m(course, index + 1)};
}

/* The first of the lap's samples that is at least so far along, or else its last. */
static size_t sample_at(const lap_t *lap, double distance_m)
{
    size_t low = 0;
    size_t high = lap->sample_count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (lap->distances_m[middle] < distance_m)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Places in a section, as samples of one lap, in this order. */
typedef struct {
    size_t straight; /* where the corner before ends */
    size_t from, entry, slowest, exit, to;
} landmarks_t;

static const float *lap_trace(const lap_t *lap, trace_kind_t kind)
{
    const float *trace = lap->outing->traces[kind];
    return trace != NULL ? trace + lap->first_sample : NULL;
}

static double first_braking_m(const lap_t *lap, const landmarks_t *at)
{
    const float *brake = lap_trace(lap, TRACE_BRAKE);
    size_t i = at->from;
    while (i < at->exit && brake[i] < LEAST_BRAKE)
        i++;
    if (i == at->exit)
        return NAN;
    while (i > at->straight && brake[i - 1] >= LEAST_BRAKE)
        i--;
    return lap->distances_m[i];
}

/* The start of the press that is under way once it has slowed, or else of the next. */
static double throttle_return_m(const lap_t *lap, const landmarks_t *at)
{
    const float *throttle = lap_trace(lap, TRACE_THROTTLE);
    const float *speed = lap_trace(lap, TRACE_SPEED);
    size_t i = at->entry;
    while (i < at->slowest && speed[i] > speed[at->slowest] * NEARLY_SLOWEST)
        i++;
    while (i < at->to && throttle[i] < LEAST_THROTTLE)
        i++;
    if (throttle[i] < LEAST_THROTTLE)
        return NAN;
    while (i > at->from && throttle[i - 1] >= LEAST_THROTTLE)
        i--;
    return i > at->from ? lap->distances_m[i] : NAN;
}

static float speed_noise(float speed, float loss)
{
    return fmaxf(NOISE_OF_LOSS * loss, NOISE_OF_SPEED * speed);
}

/* Returns whether it slowed hard. */
static bool judge_from_speed(cornering_t *cornering, const lap_t *lap, const landmarks_t *at)
{
    const float *speed = lap_trace(lap, TRACE_SPEED);
    const float lowest = speed[at->slowest];
    float highest = lowest;
    for (size_t i = at->straight; i < at->slowest; i++)
        highest = fmaxf(highest, speed[i]);
    const float loss = highest - lowest;
    if (loss <= LEAST_SLOWING * highest)
        return false;
    size_t i = at->slowest;
    while (i > at->straight && speed[i] < highest - speed_noise(highest, loss))
        i--;
    cornering->brake_m = lap->distances_m[i];
    for (i = at->slowest; i <= at->to && isnan(cornering->throttle_m); i++) {
        if (speed[i] > lowest + speed_noise(lowest, loss))
            cornering->throttle_m = lap->distances_m[i];
    }
    return loss > HARD_SLOWING * highest;
}

static bool ever_lifts(const lap_t *lap, const landmarks_t *at)
{
    const float *throttle = lap_trace(lap, TRACE_THROTTLE);
    size_t i = at->straight;
    while (i < at->exit && throttle[i] >= LEAST_THROTTLE)
        i++;
    return throttle[i] < LEAST_THROTTLE;
}

cornering_t lap_cornering(const lap_t *lap, course_section_t section)
{
    cornering_t cornering = {NAN, NAN, NAN, false};
    const corner_t *corner = section.corner;
    const float *speed = lap_trace(lap, TRACE_SPEED);
    if (speed == NULL || lap->distances_m == NULL || lap->sample_count == 0 ||
        section.from_m >= lap->reached_m)
        return cornering;
    const bool follows_corner = corner != NULL && corner != lap->course->corners;
    landmarks_t at = {
        .straight = sample_at(lap, follows_corner ? corner[-1].exit_m : section.from_m),
        .from = sample_at(lap, section.from_m),
        .entry =
            sample_at(lap, corner != NULL ? fmin(corner->entry_m, section.to_m) : section.from_m),
        .exit = sample_at(lap, corner != NULL ? fmin(corner->exit_m, section.to_m) : section.to_m),
        .to = sample_at(lap, section.to_m)};
    at.slowest = at.entry;
    for (size_t i = at.entry; i <= at.exit; i++) {
        if (speed[i] < speed[at.slowest])
            at.slowest = i;
    }
    cornering.lowest_mps = speed[at.slowest];
    if (corner == NULL)
        return cornering;
    const bool slows_hard = judge_from_speed(&cornering, lap, &at);
    if (lap_trace(lap, TRACE_BRAKE) != NULL)
        cornering.brake_m = first_braking_m(lap, &at);
    if (lap_trace(lap, TRACE_THROTTLE) == NULL)
        return cornering;
    /* A logger that loses its link to the engine goes on giving the last value. */
    cornering.has_stuck_throttle = lap->outing->log != NULL && slows_hard && !ever_lifts(lap, &at);
    if (!cornering.has_stuck_throttle)
        cornering.throttle_m = throttle_return_m(lap, &at);
    return cornering;
}
