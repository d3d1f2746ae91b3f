/* The computer's driver on a stunt track: its racing line, its speed plan and what it remembers. */
#ifndef ENGINE_DRIVERS_STUNT_AI_H
#define ENGINE_DRIVERS_STUNT_AI_H

#include "engine/state/state.h"
#include "engine/stunt/route.h"

enum { RACING_LINE_POINTS = 160, LINE_POINT_METRES = 4, LINE_POINTS_BEHIND = 8 };
enum { POINT_SPACING = LINE_POINT_METRES * METRE };

typedef struct {
    vector_t at, along, up, right;
    ratio_t bend, dip; /* curvature for each metre: to the right, and upward */
    length_t rooms[2]; /* from the line to the left and to the right */
    length_t headroom;
    surface_kind_t paving;
    bool is_gap;
} line_point_t;

typedef struct {
    line_point_t points[RACING_LINE_POINTS];
} racing_line_t;

/* It starts LINE_POINTS_BEHIND points before the mark, or as near to that as the route goes. */
void racing_line_plan(racing_line_t *line, const world_t *world, route_mark_t mark);

typedef struct {
    const entrant_t *entrant;
    ratio_t aggression; /* the share of the tyres' grip that it will spend */
    speed_t top_speed;
} driving_limits_t;

/* Fills in the speeds from `first` on, for a car that is there now at `speed`. */
void speed_plan_make(speed_t speeds[RACING_LINE_POINTS], const racing_line_t *line,
                     const driving_limits_t *limits, int32_t first, speed_t speed);

/* What the engine gives at a speed, in the gear for it. */
accel_t speed_plan_pull(const entrant_t *entrant, speed_t speed);

/* Zero it to begin. */
typedef struct {
    racing_line_t line;
    speed_t speeds[RACING_LINE_POINTS];
    int32_t point;     /* the last that it has passed */
    ticks_t plan_tick; /* 0 before the first plan */
    number_t resets;   /* at that tick */
    ticks_t stuck_ticks;
    length_t swerve;  /* from the line, to pass another car */
    length_t leaning; /* the swerve that it keeps when there is none to pass */
} stunt_ai_t;

#endif
