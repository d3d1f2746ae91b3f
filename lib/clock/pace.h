/* Turns the clock into race time, whatever the display's rate. Pictures fall between ticks. */
#ifndef LIB_CLOCK_PACE_H
#define LIB_CLOCK_PACE_H

#include "engine/math/units.h"

/* A clock that only goes forward. */
double clock_seconds(void);

typedef struct {
    double position; /* in ticks */
    double last_s;   /* 0 before the first frame */
} pace_t;

/* Moves on at `rate` times normal speed. After a stall it goes on from where it was. */
void pace_advance(pace_t *pace, double now_s, double rate);

static inline ticks_t pace_tick(const pace_t *pace)
{
    return (ticks_t)pace->position;
}

static inline ratio_t pace_share(const pace_t *pace)
{
    return (ratio_t)((pace->position - pace_tick(pace)) * ONE);
}

/* The rate, within 2% of 1, that keeps pictures in step with sound whose queue is too long by
 * `surplus_ticks`. The music then plays at its own pitch, and no picture jumps. */
double pace_rate_for_sound(double surplus_ticks);

/* Sleeps until clock_seconds reaches a time, or a signal comes. */
void pace_wait_until(double time_s);

#endif
