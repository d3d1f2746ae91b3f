#include "ports/common/model/road_projector.h"

enum { LEAST_SCALE = 65, RECIPROCALS = 512 };

int32_t projector_scale(const projector_t *projector, length_t z)
{
    enum { NEAR_UNIT = METRE / 1024, FAR_UNIT = METRE / 64 };
    /* Either way the divisor has 16 bits, for a 68000. */
    if (z < 63 * METRE)
        return quotient16((uint32_t)projector->focal_pixels * FINE * (METRE / NEAR_UNIT),
                          (uint16_t)((uint32_t)z / NEAR_UNIT));
    return quotient16((uint32_t)projector->focal_pixels * FINE * (METRE / FAR_UNIT),
                      (uint16_t)((uint32_t)min32(z, 1000 * METRE) / FAR_UNIT));
}

length_t projector_depth(const projector_t *projector, int32_t scale)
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
    return 2 * mul16(projector->focal_pixels, reciprocals[index - LEAST_SCALE]) >> shift;
}

static const slice_t *slice_at(const projector_t *projector, int32_t index)
{
    return index == projector->first_slice ? &projector->nearest : &projector->scene->slices[index];
}

static void cut_nearest(projector_t *projector)
{
    const scene_t *scene = projector->scene;
    const slice_t *near = scene->slices;
    for (projector->first_slice = 0;
         projector->first_slice + 2 < scene->slice_count && near[1].z <= PROJECTOR_NEAR; near++)
        projector->first_slice++;
    const ratio_t share = fixed_share(PROJECTOR_NEAR - near->z, near[1].z - near->z);
    projector->nearest = *near;
    projector->nearest.z = max32(near->z, PROJECTOR_NEAR);
    projector->nearest.y = fixed_mix(near->y, near[1].y, share);
    for (size_t i = 0; i < 2; i++)
        projector->nearest.roads[i].x = fixed_mix(near->roads[i].x, near[1].roads[i].x, share);
}

void projector_set_camera(projector_t *projector, const scene_t *scene)
{
    enum { WIDENED_HEIGHT = CONSOLE_HEIGHT * ONE / PIXEL_ASPECT };
    projector->scene = scene;
    projector->focal_pixels = fixed_mul(WIDENED_HEIGHT, scene->focal_length);
    projector->centre_line = fixed_mul(CONSOLE_HEIGHT, scene->horizon);
}

void projector_set_road(projector_t *projector, const scene_t *scene, int32_t highest_line,
                        int32_t end_line)
{
    projector_set_camera(projector, scene);
    projector->horizon_line = max32(
        highest_line, projector->centre_line -
                          fixed_mul(fixed_mul(CONSOLE_HEIGHT, scene->focal_length), scene->pitch));
    cut_nearest(projector);
    projector->has_fork = scene->forked_slices != 0;
    projector->has_water[0] = projector->has_water[1] = false;
    int32_t highest = projector->end_line = end_line;
    const slice_t *next = scene->slices;
    for (int32_t i = 0; i < scene->slice_count; i++, next++) {
        if (i >= projector->first_slice) {
            const slice_t *slice = i == projector->first_slice ? &projector->nearest : next;
            const road_span_t *roads = slice->roads;
            const int32_t scale = projector_scale(projector, max32(slice->z, PROJECTOR_NEAR));
            projector->scales[i] = (int16_t)scale;
            projector->ys[i] =
                max32(projector_fine_y(projector, slice->y, scale), highest_line * FINE);
            highest = min32(highest, (projector->ys[i] + FINE / 2) >> 8);
            projector->has_water[0] |=
                roads[0].shores[0] != NO_SHORE || roads[1].shores[0] != NO_SHORE;
            projector->has_water[1] |=
                roads[0].shores[1] != NO_SHORE || roads[1].shores[1] != NO_SHORE;
        }
        projector->skyline[i] = (int16_t)highest;
    }
    projector->top_line = min32(highest, projector->horizon_line);
}

static void project_scanline(road_scanline_t scanline, const projector_t *projector, int32_t index)
{
    const road_span_t *roads = slice_at(projector, index)->roads;
    const int32_t scale = scanline[SCANLINE_SCALE] = projector->scales[index];
    scanline[SCANLINE_X] = scanline[SCANLINE_X + 1] =
        CONSOLE_WIDTH / 2 * FINE + projector_span(roads[0].x, scale);
    scanline[SCANLINE_HALF_WIDTH] = scanline[SCANLINE_HALF_WIDTH + 1] =
        projector_span(roads[0].half_width, scale);
    if (roads[1].x != roads[0].x) {
        scanline[SCANLINE_X + 1] = CONSOLE_WIDTH / 2 * FINE + projector_span(roads[1].x, scale);
        scanline[SCANLINE_HALF_WIDTH + 1] = projector_span(roads[1].half_width, scale);
    }
    for (int32_t side = 0; side < 2; side++) {
        if (!projector->has_water[side])
            continue;
        /* On the wedge's side, the other road is hidden and has no water. */
        const int32_t road = roads[side].shores[side] != NO_SHORE ? side : 1 - side;
        const length_t shore = roads[road].shores[side];
        scanline[SCANLINE_SHORE + side] =
            scanline[SCANLINE_X + road] +
            toward(2 * side - 1, shore == NO_SHORE ? OFF_SCREEN / 2
                                                   : scanline[SCANLINE_HALF_WIDTH + road] +
                                                         projector_span(shore, scale));
    }
}

/* Some lines between two slices, where the ground is flat and so varies evenly up the screen. */
typedef struct {
    road_scanline_t *scanlines;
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
    for (road_scanline_t *scanline = stretch->scanlines, *end = scanline + stretch->count;
         scanline < end; scanline++, ramp.at += ramp.step)
        (*scanline)[value] = ramp.at;
}

static void fill_stretch(const projector_t *projector, const stretch_t *stretch)
{
    ramp_t scale = ramp_of(stretch, SCANLINE_SCALE);
    ramp_t x = ramp_of(stretch, SCANLINE_X);
    ramp_t half_width = ramp_of(stretch, SCANLINE_HALF_WIDTH);
    for (road_scanline_t *scanline = stretch->scanlines, *end = scanline + stretch->count;
         scanline < end;
         scanline++, scale.at += scale.step, x.at += x.step, half_width.at += half_width.step) {
        (*scanline)[SCANLINE_SCALE] = scale.at;
        (*scanline)[SCANLINE_X] = x.at;
        (*scanline)[SCANLINE_HALF_WIDTH] = half_width.at;
    }
    if (projector->has_fork) {
        fill_value(stretch, SCANLINE_X + 1);
        fill_value(stretch, SCANLINE_HALF_WIDTH + 1);
    }
    for (size_t side = 0; side < 2; side++) {
        if (projector->has_water[side])
            fill_value(stretch, SCANLINE_SHORE + side);
    }
}

void projector_scan_ground(const projector_t *projector, road_scanline_t scanlines[],
                           int32_t first_line, int32_t count, int32_t pitch_bits)
{
    enum { LONG_BITS = 3 }; /* more precision, for a step that is added many times */
    const int32_t last = projector->scene->slice_count - 1;
    road_scanline_t ends[2] = {{0}};
    int32_t *near = ends[0];
    int32_t *far = ends[1];
    int32_t projected = -1;
    for (int32_t slice = projector->first_slice; slice < last && count > 0; slice++) {
        const int32_t top =
            max32(0, -shift_down(first_line - projector->skyline[slice + 1], pitch_bits));
        if (top >= count)
            continue;
        int32_t *spare = near;
        near = far;
        far = spare;
        if (projected != slice)
            project_scanline(near, projector, slice);
        project_scanline(far, projector, projected = slice + 1);
        const int32_t rise = projector->ys[slice] - projector->ys[slice + 1];
        stretch_t stretch = {&scanlines[top],
                             count - top,
                             near,
                             far,
                             fixed_share((first_line + (top << pitch_bits)) * FINE + FINE / 2 -
                                             projector->ys[slice + 1],
                                         rise),
                             0,
                             count - top > 2 << LONG_BITS ? LONG_BITS : 0};
        if (stretch.count > 1)
            stretch.each = fixed_share(FINE << (pitch_bits + stretch.each_bits), rise);
        fill_stretch(projector, &stretch);
        count = top;
    }
    if (count > 0 && projected != last)
        project_scanline(far, projector, last);
    for (int32_t i = 0; i < count; i++) {
        for (size_t value = 0; value < SCANLINE_VALUES; value++)
            scanlines[i][value] = far[value];
        scanlines[i][SCANLINE_SCALE] = scanlines[i][SCANLINE_HALF_WIDTH] =
            scanlines[i][SCANLINE_HALF_WIDTH + 1] = 0;
    }
}
