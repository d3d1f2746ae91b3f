#include "ports/common/model/lens.h"

enum { LEAST_SCALE = 65, RECIPROCALS = 512 };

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

void lens_frame(lens_t *lens, const scene_t *scene)
{
    enum { WIDENED_HEIGHT = CONSOLE_HEIGHT * ONE / PIXEL_ASPECT };
    lens->scene = scene;
    lens->focal_pixels = fixed_mul(WIDENED_HEIGHT, scene->focal_length);
    lens->centre_line = fixed_mul(CONSOLE_HEIGHT, scene->horizon);
}

void lens_aim(lens_t *lens, const scene_t *scene, int32_t highest_line, int32_t end_line)
{
    lens_frame(lens, scene);
    lens->horizon_line = max32(
        highest_line, lens->centre_line -
                          fixed_mul(fixed_mul(CONSOLE_HEIGHT, scene->focal_length), scene->pitch));
    cut_nearest(lens);
    lens->has_fork = scene->forked_slices != 0;
    lens->has_water[0] = lens->has_water[1] = false;
    int32_t highest = lens->end_line = end_line;
    const slice_t *next = scene->slices;
    for (int32_t i = 0; i < scene->slice_count; i++, next++) {
        if (i >= lens->first_slice) {
            const slice_t *slice = i == lens->first_slice ? &lens->nearest : next;
            const lane_span_t *roads = slice->roads;
            const int32_t scale = lens_scale(lens, max32(slice->z, LENS_NEAR));
            lens->scales[i] = (int16_t)scale;
            lens->ys[i] = max32(lens_fine_y(lens, slice->y, scale), highest_line * FINE);
            highest = min32(highest, (lens->ys[i] + FINE / 2) >> 8);
            lens->has_water[0] |= roads[0].shores[0] != NO_SHORE || roads[1].shores[0] != NO_SHORE;
            lens->has_water[1] |= roads[0].shores[1] != NO_SHORE || roads[1].shores[1] != NO_SHORE;
        }
        lens->skyline[i] = (int16_t)highest;
    }
    lens->top_line = min32(highest, lens->horizon_line);
}

static void project_rung(rung_t rung, const lens_t *lens, int32_t index)
{
    const lane_span_t *roads = slice_at(lens, index)->roads;
    const int32_t scale = rung[RUNG_SCALE] = lens->scales[index];
    rung[RUNG_X] = rung[RUNG_X + 1] = CONSOLE_WIDTH / 2 * FINE + lens_span(roads[0].x, scale);
    rung[RUNG_HALF_WIDTH] = rung[RUNG_HALF_WIDTH + 1] = lens_span(roads[0].half_width, scale);
    if (roads[1].x != roads[0].x) {
        rung[RUNG_X + 1] = CONSOLE_WIDTH / 2 * FINE + lens_span(roads[1].x, scale);
        rung[RUNG_HALF_WIDTH + 1] = lens_span(roads[1].half_width, scale);
    }
    for (int32_t side = 0; side < 2; side++) {
        if (!lens->has_water[side])
            continue;
        /* On the wedge's side, the other road is hidden and has no water. */
        const int32_t road = roads[side].shores[side] != NO_SHORE ? side : 1 - side;
        const length_t shore = roads[road].shores[side];
        rung[RUNG_SHORE + side] =
            rung[RUNG_X + road] +
            toward(2 * side - 1, shore == NO_SHORE
                                     ? OFF_SCREEN / 2
                                     : rung[RUNG_HALF_WIDTH + road] + lens_span(shore, scale));
    }
}

/* Some lines between two slices. The ground is flat there, so all of it varies evenly up the
 * screen. */
typedef struct {
    rung_t *rungs;
    int32_t count;
    const int32_t *near, *far;
    ratio_t first; /* the share of the way from far to near, at the first line */
    ratio_t each;  /* that a line adds, times 1 << each_bits */
    int32_t each_bits;
} stretch_t;

/* A value down a stretch. */
typedef struct {
    int32_t at, step;
} ramp_t;

static inline ramp_t ramp_of(const stretch_t *stretch, size_t value)
{
    const int32_t change = stretch->near[value] - stretch->far[value];
    return (ramp_t){stretch->far[value] + fixed_scale_roughly(change, stretch->first),
                    stretch->count > 1
                        ? shift_down(fixed_scale_roughly(change, stretch->each), stretch->each_bits)
                        : 0};
}

static void fill_value(const stretch_t *stretch, size_t value)
{
    ramp_t ramp = ramp_of(stretch, value);
    for (rung_t *rung = stretch->rungs, *end = rung + stretch->count; rung < end;
         rung++, ramp.at += ramp.step)
        (*rung)[value] = ramp.at;
}

static void fill_stretch(const lens_t *lens, const stretch_t *stretch)
{
    ramp_t scale = ramp_of(stretch, RUNG_SCALE);
    ramp_t x = ramp_of(stretch, RUNG_X);
    ramp_t half_width = ramp_of(stretch, RUNG_HALF_WIDTH);
    for (rung_t *rung = stretch->rungs, *end = rung + stretch->count; rung < end;
         rung++, scale.at += scale.step, x.at += x.step, half_width.at += half_width.step) {
        (*rung)[RUNG_SCALE] = scale.at;
        (*rung)[RUNG_X] = x.at;
        (*rung)[RUNG_HALF_WIDTH] = half_width.at;
    }
    if (lens->has_fork) {
        fill_value(stretch, RUNG_X + 1);
        fill_value(stretch, RUNG_HALF_WIDTH + 1);
    }
    for (size_t side = 0; side < 2; side++) {
        if (lens->has_water[side])
            fill_value(stretch, RUNG_SHORE + side);
    }
}

void lens_survey(const lens_t *lens, rung_t rungs[], int32_t first_line, int32_t count,
                 int32_t pitch_bits)
{
    enum { LONG_BITS = 3 }; /* more precision, for a step that is added many times */
    const int32_t last = lens->scene->slice_count - 1;
    rung_t ends[2] = {{0}};
    int32_t *near = ends[0];
    int32_t *far = ends[1];
    int32_t projected = -1;
    for (int32_t slice = lens->first_slice; slice < last && count > 0; slice++) {
        const int32_t top =
            max32(0, -shift_down(first_line - lens->skyline[slice + 1], pitch_bits));
        if (top >= count)
            continue;
        int32_t *spare = near;
        near = far;
        far = spare;
        if (projected != slice)
            project_rung(near, lens, slice);
        project_rung(far, lens, projected = slice + 1);
        const int32_t rise = lens->ys[slice] - lens->ys[slice + 1];
        stretch_t stretch = {
            &rungs[top],
            count - top,
            near,
            far,
            fixed_share((first_line + (top << pitch_bits)) * FINE + FINE / 2 - lens->ys[slice + 1],
                        rise),
            0,
            count - top > 2 << LONG_BITS ? LONG_BITS : 0};
        if (stretch.count > 1)
            stretch.each = fixed_share(FINE << (pitch_bits + stretch.each_bits), rise);
        fill_stretch(lens, &stretch);
        count = top;
    }
    if (count > 0 && projected != last)
        project_rung(far, lens, last);
    for (int32_t i = 0; i < count; i++) {
        for (size_t value = 0; value < RUNG_VALUES; value++)
            rungs[i][value] = far[value];
        rungs[i][RUNG_SCALE] = rungs[i][RUNG_HALF_WIDTH] = rungs[i][RUNG_HALF_WIDTH + 1] = 0;
    }
}
