/* How each corner was driven. */
#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/analysis/duel.h"

enum {
    APPROACH = 120 * METRE,       /* room to brake in, which counts toward the corner ahead */
    LEAST_BRAKE = PEDAL_MAX / 10, /* any less is a foot at rest */
};

static void study(const duel_t *duel, const round_t *round, size_t side, stretch_t *stretch)
{
    const ghost_t *ghost = duel->ghosts[side];
    const bool is_corner = stretch->corner.number != 0;
    const length_t entry = is_corner ? min32(stretch->corner.entry, stretch->to) : stretch->from;
    const length_t exit = is_corner ? min32(stretch->corner.exit, stretch->to) : stretch->to;
    const ticks_t entry_tick = duel_tick(duel, round, side, entry);
    const ticks_t exit_tick = duel_tick(duel, round, side, exit);
    stretch->times[side] =
        duel_time(duel, round, side, stretch->to) - duel_time(duel, round, side, stretch->from);
    stretch->braking_points[side] = NO_DISTANCE;
    stretch->lowest_speeds[side] = MAX_SPEED;
    state_t state;
    for (ticks_t tick = duel_tick(duel, round, side, stretch->from); tick <= exit_tick; tick++) {
        ghost_state(ghost, tick, &state);
        if (tick >= entry_tick)
            stretch->lowest_speeds[side] =
                min32(stretch->lowest_speeds[side], race_motion(&state, &ghost->setup, 0).speed);
        if (is_corner && tick < exit_tick && state.cars[0].controls.brake >= LEAST_BRAKE &&
            stretch->braking_points[side] == NO_DISTANCE)
            stretch->braking_points[side] = race_lap_distance(&state, &ghost->setup, 0);
    }
}

bool duel_next_stretch(const duel_t *duel, const round_t *round, stretch_t *stretch)
{
    const track_t *track = &duel->ghosts[1]->setup.track;
    if (stretch->to == round->reach)
        return false;
    stretch->from = stretch->to;
    stretch->to = round->reach;
    if (round->stages[0] == round->stages[1] &&
        corner_next(&stretch->corner, track, round->stages[1])) {
        corner_t next = stretch->corner;
        if (corner_next(&next, track, round->stages[1]) && next.entry < round->reach)
            stretch->to = max32(stretch->corner.exit, next.entry - APPROACH);
    }
    study(duel, round, 0, stretch);
    study(duel, round, 1, stretch);
    return true;
}
