#include "lib/clock/pace.h"

#include <math.h>
#include <time.h>

static const double stall_s = 0.25;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void pace_advance(pace_t *pace, double now_s, double rate)
{
    const double elapsed_s = now_s - pace->last_s;
    if (pace->last_s != 0)
        pace->position += rate * (elapsed_s < stall_s ? elapsed_s * TICKS_PER_SECOND : 1);
    pace->last_s = now_s;
}

double pace_rate_for_sound(double surplus_ticks)
{
    return 1 - fmin(fmax(surplus_ticks / 100, -0.02), 0.02);
}

void pace_wait_until(double time_s)
{
    const double wait_s = time_s - clock_seconds();
    if (wait_s > 0)
        nanosleep(&(struct timespec){(time_t)wait_s, (long)((wait_s - floor(wait_s)) * 1e9)}, NULL);
}
