/* A race of Ultimate Stunts is one lap, from the grid at time 0. Its replay does not say where it
 * ends, but on a circuit that is the middle of the tile that it began on. */
#include "formats/series/series_log.h"

#include <math.h>

#define HALF_TILE_M 20.0
#define HALF_LEVEL_M 6.0

typedef struct {
    double time_s;
    double ahead_m, across_m, above_m; /* of the car's place on the grid */
} grid_offset_t;

/* Cars stand in pairs. */
static double metres_to_line(double car)
{
    return 3 + 12 * floor(car / 2);
}

void ultimate_stunts_mark_race(channel_log_t *log, double green_s)
{
    enum { CAR, X, Y, Z, QY, QW, COUNT };
    static const char *const names[COUNT] = {"car", "x_m", "y_m", "z_m", "qy", "qw"};
    int32_t channels[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        if ((channels[i] = channel_log_find(log, names[i])) == NO_CHANNEL)
            return;
    }
    channel_log_rewind(log, NULL);
    if (!channel_log_next(log, &(fault_t){0}))
        return;
    double grid[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        grid[i] = log->values[channels[i]];
    /* Its nose is along its own -z. */
    const double yaw = 2 * atan2(grid[QY], grid[QW]);
    const double line_m = metres_to_line(grid[CAR]);
    grid_offset_t last = {0};
    double finish_s = NAN;
    bool has_left = false;
    while (channel_log_next(log, &(fault_t){0})) {
        const double x = log->values[channels[X]] - grid[X];
        const double z = log->values[channels[Z]] - grid[Z];
        const grid_offset_t now = {log->time_s, -x * sin(yaw) - z * cos(yaw),
                                   x * cos(yaw) - z * sin(yaw), log->values[channels[Y]] - grid[Y]};
        if (has_left && last.ahead_m < line_m && now.ahead_m >= line_m &&
            fabs(now.across_m) < HALF_TILE_M && fabs(now.above_m) < HALF_LEVEL_M)
            finish_s = last.time_s + (now.time_s - last.time_s) * (line_m - last.ahead_m) /
                                         (now.ahead_m - last.ahead_m);
        has_left |= hypot(x, z) > line_m + 3 * HALF_TILE_M;
        last = now;
    }
    lap_marks_add(&log->laps, MARK_START, green_s);
    if (finish_s > green_s && isfinite(finish_s))
        lap_marks_add(&log->laps, MARK_FINISH, finish_s);
}
