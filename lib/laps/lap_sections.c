/* How each corner was driven. */
#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "lib/laps/lap_comparison.h"

enum {
    APPROACH = 120 * METRE,       /* the braking zone, which counts toward the corner ahead */
    LEAST_BRAKE = PEDAL_MAX / 10, /* any less does not count as braking */
};

static void measure_section(const lap_pair_t *pair, size_t side, lap_section_t *section)
{
    const ghost_t *ghost = pair->ghosts[side];
    const bool is_corner = section->corner.number != 0;
    const length_t entry = is_corner ? min32(section->corner.entry, section->to) : section->from;
    const length_t exit = is_corner ? min32(section->corner.exit, section->to) : section->to;
    const ticks_t entry_tick = lap_pair_tick(pair, side, entry);
    const ticks_t exit_tick = lap_pair_tick(pair, side, exit);
    section->times[side] =
        lap_pair_time(pair, side, section->to) - lap_pair_time(pair, side, section->from);
    section->braking_points[side] = NO_DISTANCE;
    section->lowest_speeds[side] = MAX_SPEED;
    state_t state;
    for (ticks_t tick = lap_pair_tick(pair, side, section->from); tick <= exit_tick; tick++) {
        ghost_state(ghost, tick, &state);
        if (tick >= entry_tick)
            section->lowest_speeds[side] =
                min32(section->lowest_speeds[side], race_motion(&state, &ghost->setup, 0).speed);
        if (is_corner && tick < exit_tick && state.cars[0].controls.brake >= LEAST_BRAKE &&
            section->braking_points[side] == NO_DISTANCE)
            section->braking_points[side] = race_lap_distance(&state, &ghost->setup, 0);
    }
}

bool lap_pair_next_section(const lap_pair_t *pair, lap_section_t *section)
{
    const track_t *track = &pair->ghosts[1]->setup.track;
    if (section->to == pair->common_length)
        return false;
    section->from = section->to;
    section->to = pair->common_length;
    if (pair->stages[0] == pair->stages[1] &&
        corner_next(&section->corner, track, pair->stages[1])) {
        corner_t next = section->corner;
        if (corner_next(&next, track, pair->stages[1]) && next.entry < pair->common_length)
            section->to = max32(section->corner.exit, next.entry - APPROACH);
    }
    measure_section(pair, 0, section);
    measure_section(pair, 1, section);
    return true;
}
