/* The part of a replay that `render` and `export` work on. */
#ifndef CLI_COMMON_CLIP_H
#define CLI_COMMON_CLIP_H

#include "cli/common/options.h"
#include "cli/common/progress.h"
#include "formats/series/series.h"

extern const option_t clip_options[];

enum { END_OF_TIME = MAX_TICKS + 1 };

typedef struct {
    int64_t from, to; /* `to` is exclusive */
    int32_t lap;      /* from 1, or 0 for any */
    int32_t car;      /* or OWN_CAR, until a clip is open */
    int32_t step;     /* 1 takes every tick, 2 every other */
    bool is_one_tick;
} range_t;

range_t range_from_options(const arguments_t *arguments);

/* Refuses a time in seconds for another engine's telemetry. */
bool option_suits_series(const arguments_t *arguments, const char *name, const series_t *series,
                         fault_t *fault);

typedef enum {
    CLIP_OF_FRAMES, /* a frame lasts until the next state, so the last state has none */
    CLIP_OF_STATES,
} clip_kind_t;

typedef struct {
    replay_t *replay;
    range_t range;
    clip_kind_t kind;
    state_t state; /* the present one; the replay's own is the next, if there is one */
    state_t second[TICKS_PER_SECOND]; /* those since the last whole second, by tick */
    int64_t count;                    /* of the states passed so far */
    bool is_spent;
    progress_t progress;
} clip_t;

/* Goes to the start of the range, and fails if it is empty. The replay stays the caller's. */
bool clip_open(clip_t *clip, replay_t *replay, const range_t *range, clip_kind_t kind,
               fault_t *fault);

/* Moves to the first state, then to each next. After the last it checks the rest of the file. */
bool clip_next(clip_t *clip, fault_t *fault);

#endif
