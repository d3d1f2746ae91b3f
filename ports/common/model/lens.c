#include "ports/common/model/lens.h"

enum { LEAST_SCALE = 65, RECIPROCALS = 512, LONG_RISE = 16, NO_SLICE = -1 };

int32_t lens_scale(const lens_t *lens, length_t z)
{
    enum { NEAR_UNIT = METRE / 1024, FAR_UNIT = METRE / 64 };
    /* Either way the divisor has 16 bits, for a 68000. */
    if (z < 63 * METRE)
        return quotient16((uint32_t)lens->focal_pixels * FINE * (METRE / NEAR_UNIT),
                          (uint16_t)((uint32_t)z / NEAR_UNIT));
    return quotient16((uint32_t)lens->focal_pixels * FINE * (METRE / FAR_UNIT),
                      (uint16_t)((uint32_t)min32(z, 1000 * METRE) / FAR_UNIT));
}

length_t lens_depth(const lens_t *lens, int32_t scale)
{
#define OF_1(n) (FINE * METRE / 2 / ((n) + LEAST_SCALE))
#define OF_4(n) OF_1(n), OF_1((n) + 1), OF_1((n) + 2), OF_1((n) + 3)
#define OF_16(n) OF_4(n), OF_4((n) + 4), OF_4((n) + 8), OF_4((n) + 12)
#define OF_64(n) OF_16(n), OF_16((n) + 16), OF_16((n) + 32), OF_16((n) + 48)
    static const int16_t reciprocals[RECIPROCALS] = {OF_64(0),   OF_64(64),  OF_64(128),
                                                     OF_64(192), OF_64(256), OF_64(320),
                                                     OF_64(384), OF_64(448)};
    uint32_t index = (uint32_t)max32(scale, LEAST_SCALE);
    uint32_t shift = 0;
    for (; index >= RECIPROCALS; index /= 2)
        shift++;
    return 2 * mul16(lens->focal_pixels, reciprocals[index - LEAST_SCALE]) >> shift;
}

static const slice_t *slice_at(const lens_t *lens, int32_t index)
{
    return index == lens->first_slice ? &lens->nearest : &lens->scene->slices[index];
}

static void cut_nearest(lens_t *lens)
{
    const scene_t *scene = lens->scene;
    const slice_t *near = scene->slices;
    for (lens->first_slice = 0;
         lens->first_slice + 2 < scene->slice_count && near[1].z <= LENS_NEAR; near++)
        lens->first_slice++;
    const ratio_t share = fixed_share(LENS_NEAR - near->z, near[1].z - near->z);
    lens->nearest = *near;
    lens->nearest.z = max32(near->z, LENS_NEAR);
    lens->nearest.y = fixed_mix(near->y, near[1].y, share);
    for (size_t i = 0; i < 2; i++)
        lens->nearest.roads[i].x = fixed_mix(near->roads[i].x, near[1].roads[i].x, share);
}

void lens_aim(lens_t *lens, const scene_t *scene, int32_t highest_line, int32_t end_line)
{
    enum { WIDENED_HEIGHT = CONSOLE_HEIGHT * ONE / PIXEL_ASPECT };
    lens->scene = scene;
    lens->focal_pixels = fixed_mul(WIDENED_HEIGHT, scene->focal_length);
    lens->centre_line = fixed_mul(CONSOLE_HEIGHT, scene->horizon);
    lens->horizon_line = max32(
        highest_line, lens->centre_line -
                          fixed_mul(fixed_mul(CONSOLE_HEIGHT, scene->focal_length), scene->pitch));
    cut_nearest(lens);
    int32_t highest = lens->end_line = end_line;
    for (int32_t i = 0; i < scene->slice_count; i++) {
        if (i >= lens->first_slice) {
            const slice_t *slice = slice_at(lens, i);
            lens->scales[i] = (int16_t)lens_scale(lens, max32(slice->z, LENS_NEAR));
            lens->ys[i] = clamp32(lens_fine_y(lens, slice->y, lens->scales[i]), highest_line * FINE,
                                  OFF_SCREEN);
            highest = min32(highest, (lens->ys[i] + FINE / 2) >> 8);
        }
        lens->skyline[i] = (int16_t)highest;
    }
    lens->top_line = min32(highest, lens->horizon_line);
}

static int32_t across(length_t x, int32_t scale)
{
    return clamp32(fixed_scale(x, scale), -OFF_SCREEN, OFF_SCREEN);
}

static void project_rung(int32_t rung[RUNG_VALUES], const lens_t *lens, int32_t index)
{
    const lane_span_t *roads = slice_at(lens, index)->roads;
    const int32_t scale = rung[RUNG_SCALE] = lens->scales[index];
    rung[RUNG_X] = rung[RUNG_X + 1] = CONSOLE_WIDTH / 2 * FINE + across(roads[0].x, scale);
    rung[RUNG_HALF_WIDTH] = rung[RUNG_HALF_WIDTH + 1] = fixed_scale(roads[0].half_width, scale);
    if (roads[1].x != roads[0].x) {
        rung[RUNG_X + 1] = CONSOLE_WIDTH / 2 * FINE + across(roads[1].x, scale);
        rung[RUNG_HALF_WIDTH + 1] = fixed_scale(roads[1].half_width, scale);
    }
    for (int32_t side = 0; side < 2; side++) {
        /* On the wedge's side, the other road is hidden and has no water. */
        const int32_t road = roads[side].shores[side] != NO_SHORE ? side : 1 - side;
        const length_t shore = roads[road].shores[side];
        rung[RUNG_SHORE + side] =
            shore == NO_SHORE
                ? toward(2 * side - 1, OFF_SCREEN)
                : rung[RUNG_X + road] +
                      toward(2 * side - 1, rung[RUNG_HALF_WIDTH + road] + across(shore, scale));
    }
}

climb_t lens_begin_climb(const lens_t *lens)
{
    return (climb_t){.lens = lens, .line = lens->end_line, .slice = NO_SLICE};
}

/* Between two slices the ground is flat, so all of it varies evenly up the screen. */
static void enter_stretch(climb_t *climb, int32_t slice)
{
    const lens_t *lens = climb->lens;
    const int32_t rise = lens->ys[slice] - lens->ys[slice + 1];
    const bool is_long = rise >= LONG_RISE * FINE;
    const ratio_t first = fixed_share(lens->ys[slice] - climb->line * FINE - FINE / 2, rise);
    const ratio_t each = fixed_share(is_long ? LONG_RISE * FINE : FINE, rise);
    if (climb->slice != NO_SLICE && slice == climb->slice + 1) {
        for (size_t i = 0; i < RUNG_VALUES; i++)
            climb->at[i] = climb->far[i];
    } else {
        project_rung(climb->at, lens, slice);
    }
    project_rung(climb->far, lens, slice + 1);
    climb->slice = slice;
    for (size_t i = 0; i < RUNG_VALUES; i++) {
        const int32_t change = climb->far[i] - climb->at[i];
        climb->step[i] = 0;
        if (change != 0) {
            const int32_t step = fixed_scale(change, each);
            climb->step[i] = is_long ? step / LONG_RISE : step;
            climb->at[i] += fixed_scale(change, first);
        }
    }
}

void lens_climb(climb_t *climb, int32_t lines)
{
    const lens_t *lens = climb->lens;
    const int32_t last = lens->scene->slice_count - 2;
    int32_t slice = max32(climb->slice, lens->first_slice);
    climb->line -= lines;
    while (slice < last && lens->skyline[slice + 1] > climb->line)
        slice++;
    if (slice != climb->slice) {
        enter_stretch(climb, slice);
    } else {
        for (size_t i = 0; i < RUNG_VALUES; i++)
            climb->at[i] += lines == 1 ? climb->step[i] : 2 * climb->step[i];
    }
    if (lens->skyline[slice + 1] > climb->line) {
        for (size_t i = 0; i < RUNG_VALUES; i++)
            climb->at[i] = climb->far[i];
        climb->at[RUNG_HALF_WIDTH] = climb->at[RUNG_HALF_WIDTH + 1] = 0;
    }
}
