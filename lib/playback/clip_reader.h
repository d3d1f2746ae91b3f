/* Iterates over a range of a replay. */
#ifndef LIB_PLAYBACK_CLIP_READER_H
#define LIB_PLAYBACK_CLIP_READER_H

#include "formats/series/series.h"
#include "lib/playback/progress_listener.h"

enum { CLIP_NO_END = MAX_TICKS + 1 };

typedef struct {
    int64_t from, to; /* `to` is exclusive */
    int32_t lap;      /* from 1; 0 for any; or BEST_LAP, until clip_range_resolve */
    int32_t car;      /* or OWN_CAR, until a clip is open */
    int32_t step;     /* 1 takes every tick, 2 every other */
    bool is_one_tick;
    bool has_from, has_to; /* otherwise those are only the bounds of any race of ours */
    bool is_from_before_end, is_to_before_end; /* until clip_range_resolve */
    bool was_before_end;                       /* either of them, after it */
    const char *bound_in_seconds; /* "from" or "to", if converted from seconds; or NULL */
    /* If either was: each as it was given, or NaN. A log has no ticks of a known length. */
    double from_s, to_s;
    const char *time_column; /* of a table of another engine's; or NULL for the usual names */
} clip_range_t;

static inline bool clip_range_holds(const clip_range_t *range, int64_t tick)
{
    return (!range->has_from || tick >= range->from) && (!range->has_to || tick < range->to);
}

/* For a log: drops the ticks that bounds in seconds were converted to. */
void clip_range_keep_to_seconds(clip_range_t *range);

/* Has bounds in seconds count from a log's first row, which they called `first_time_s`. */
void clip_range_count_from_first_row(clip_range_t *range, double first_time_s);

/* Fails unless it is another engine's series or a logger's, and has times. */
bool clip_range_find_clock(const clip_range_t *range, const series_t *series, series_clock_t *clock,
                           fault_t *fault);

/* Has such a series pass over the rows outside any bounds in seconds, and takes those bounds out of
 * the range. A series of ours is left alone. */
bool clip_range_apply_seconds(clip_range_t *range, series_t *series, fault_t *fault);

typedef enum {
    CLIP_OF_FRAMES, /* a frame lasts until the next state, so the last state has none */
    CLIP_OF_STATES,
} clip_kind_t;

typedef struct {
    replay_t *replay;
    clip_range_t range;
    clip_kind_t kind;
    state_t state; /* the current one; the replay's own is the next, if there is one */
    state_t second[TICKS_PER_SECOND]; /* those since the last whole second, by tick */
    int64_t count;                    /* of the states passed so far */
    bool is_at_end;
    progress_listener_t progress;
    int64_t total_ticks; /* 0 if it is not known */
} clip_t;

/* Goes to the start of the range, and fails if it is empty. The replay stays the caller's. */
bool clip_open(clip_t *clip, replay_t *replay, const clip_range_t *range, clip_kind_t kind,
               progress_listener_t progress, fault_t *fault);

/* Moves to the first state, then to each next. After the last it checks the rest of the file. */
bool clip_next(clip_t *clip, fault_t *fault);

#endif
