#include "lib/film/timeline.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "formats/media/video.h"

#include <inttypes.h>
#include <math.h>

/* The part of a shot between two of its speeds, over which the speed changes at a steady rate. */
typedef struct {
    double ticks, time;
    double speed, gain; /* at its start; and for each unit of time */
} ramp_piece_t;

static int32_t piece_count(const take_t *take)
{
    return max32(take->shot->speed_count - 1, 1);
}

static ramp_piece_t piece_of(const take_t *take, int32_t index)
{
    const int32_t from = take->shot->speeds[index];
    const int32_t to = take->shot->speeds[min32(index + 1, take->shot->speed_count - 1)];
    const double ticks = (double)(take->to - take->from) / piece_count(take);
    const double time = ticks * 2 * REAL_TIME_SPEED / (from + to);
    return (ramp_piece_t){ticks, time, (double)from / REAL_TIME_SPEED,
                          (to - from) / time / REAL_TIME_SPEED};
}

double take_position(const take_t *take, double time)
{
    const shot_t *shot = take->shot;
    for (int32_t i = 0; i < piece_count(take); i++) {
        const ramp_piece_t piece = piece_of(take, i);
        if (time < piece.time)
            return take->from + i * piece.ticks + time * (piece.speed + piece.gain * time / 2);
        time -= piece.time;
    }
    return take->to + time * shot->speeds[shot->speed_count - 1] / REAL_TIME_SPEED;
}

/* The inverse of take_position, within the shot. */
static double time_at(const take_t *take, ticks_t tick)
{
    double time = 0;
    for (int32_t i = 0; i < piece_count(take); i++) {
        const ramp_piece_t piece = piece_of(take, i);
        const double ticks = clamp_double(tick - take->from - i * piece.ticks, 0, piece.ticks);
        time += 2 * ticks /
                (piece.speed + sqrt(fmax(piece.speed * piece.speed + 2 * piece.gain * ticks, 0)));
    }
    return time;
}

static bool place_keys(take_t *take, const char *name, ticks_t last_tick, fault_t *fault)
{
    const shot_t *shot = take->shot;
    for (int32_t i = 0; i < shot->key_count; i++) {
        const int64_t tick = race_time_tick(shot->keys[i].time, last_tick);
        if (shot->keys[i].has_time && (tick < take->from || tick > take->to))
            return FAIL(fault,
                        "%s:%zu: camera key %d is at tick %" PRId64
                        ", but the shot is from tick %" PRId32 " to %" PRId32,
                        name, shot->line, (int)i + 1, tick, take->from, take->to);
        take->key_times[i] = shot->keys[i].has_time
                                 ? time_at(take, (ticks_t)tick)
                                 : time_at(take, take->to) * i / max32(shot->key_count - 1, 1);
        if (i > 0 && take->key_times[i] <= take->key_times[i - 1])
            return FAIL(fault, "%s:%zu: camera key %d must come after the one before it", name,
                        shot->line, (int)i + 1);
    }
    return true;
}

bool timeline_plan(timeline_t *timeline, const shot_list_t *list, ticks_t last_tick, int32_t frames,
                   int32_t seconds, fault_t *fault)
{
    *timeline = (timeline_t){memory_zeroed(list->count, sizeof(take_t)), list->count, frames,
                             .seconds = seconds};
    double end = 0;
    for (size_t i = 0; i < list->count; i++) {
        const shot_t *shot = &list->shots[i];
        take_t *take = &timeline->takes[i];
        *take = (take_t){shot, (ticks_t)race_time_tick(shot->from, last_tick),
                         min32((ticks_t)race_time_tick(shot->to, last_tick), last_tick),
                         .first_frame = timeline->frame_count};
        if (take->from >= take->to)
            return FAIL(fault,
                        "%s:%zu: the shot has no frames: it is from tick %" PRId32 " to %" PRId32
                        ", and the replay ends at tick %" PRId32,
                        list->name, shot->line, take->from,
                        (ticks_t)race_time_tick(shot->to, last_tick), last_tick);
        if (!place_keys(take, list->name, last_tick, fault))
            return false;
        end += time_at(take, take->to);
        if (end > SECONDS(3600.0 * MAX_VIDEO_HOURS))
            return FAIL(fault, "%s:%zu: the film is longer than the limit of %d hours", list->name,
                        shot->line, MAX_VIDEO_HOURS);
        /* Each cut is at the frame nearest to its exact time, so that errors do not add up. */
        const int64_t count = llround(end / timeline_time_of(timeline, 1)) - take->first_frame;
        take->frame_count = count > 1 ? count : 1;
        timeline->frame_count += take->frame_count;
        timeline->ticks += take->to - take->from;
    }
    return true;
}

void timeline_free(timeline_t *timeline)
{
    memory_free(timeline->takes);
    *timeline = (timeline_t){0};
}

const take_t *timeline_take_at(const timeline_t *timeline, int64_t frame)
{
    const take_t *take = timeline->takes;
    while (take + 1 < timeline->takes + timeline->count && take[1].first_frame <= frame)
        take++;
    return take;
}

double timeline_time_of(const timeline_t *timeline, int64_t frames)
{
    return (double)(frames * TICKS_PER_SECOND * timeline->seconds) / timeline->frames;
}
