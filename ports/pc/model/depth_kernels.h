/* The kernels that work with the depth buffer. Their loops are of a fixed length and have no
 * branches, so that a compiler vectorises each with the instruction set of the including file. */
#ifndef PORTS_PC_MODEL_DEPTH_KERNELS_H
#define PORTS_PC_MODEL_DEPTH_KERNELS_H

#include "ports/pc/model/kernels.h"

#define RASTER_STEP static inline __attribute__((always_inline, unused))

/* The texture is the sum of squares of random shade, 25 cm, 2 m and 16 m wide. */
enum { FINEST_GRAIN_BITS = 12, OCTAVE_BITS = 3 };

/* Along a segment, the distance changes by at most a 64th; so it has one haze, and even steps. */
enum { SEGMENT_BITS = 6, LONGEST_SEGMENT = 32 * SPAN_CHUNK };

typedef struct {
    uint32_t u, v, step_u, step_v; /* the ground under its first pixel */
    uint16_t strengths[OCTAVES], faded;
    colour_t own, haze;
} shade_segment_t;

RASTER_STEP int32_t inv_depth_at(const pc_shading_t *shading, int32_t x, int32_t y)
{
    enum { LEAST = (1 << (INV_DEPTH_BITS - HAZE_STEP_BITS - 10)) + 16 };
    const int64_t inv_depth = pc_plane_at(&shading->inv_depth, x, y) >> PLANE_BITS;
    return inv_depth < LEAST ? LEAST : (inv_depth < INT32_MAX ? (int32_t)inv_depth : INT32_MAX);
}

/* To 15 bits, which spares a long division. */
RASTER_STEP length_t shade_distance(int32_t inv_depth)
{
    const int32_t dropped = 16 - __builtin_clz((uint32_t)inv_depth);
    return (length_t)((uint64_t)(UINT32_MAX / (uint32_t)(inv_depth >> dropped))
                          << (INV_DEPTH_BITS - 32) >>
                      dropped);
}

RASTER_STEP uint32_t shade_ground_at(const pc_shading_t *shading, size_t axis, int32_t x, int32_t y,
                                     length_t z)
{
    return shading->eye[axis] + (uint32_t)(pc_plane_at(&shading->rays[axis], x, y) * z >> RAY_BITS);
}

/* Each octave fades to its mean as a pixel comes to span one of its squares. */
RASTER_STEP shade_segment_t plan_segment(const pc_shading_t *shading, int32_t y, int32_t first,
                                         int32_t end)
{
    const length_t z = shade_distance(inv_depth_at(shading, first, y));
    const ratio_t haze = shading->hazes[z >> HAZE_STEP_BITS];
    if (shading->grain == NULL)
        return (shade_segment_t){.haze = colour_mix(shading->colour, shading->haze, haze)};
    const length_t last_z = shade_distance(inv_depth_at(shading, end, y));
    shade_segment_t segment = {shade_ground_at(shading, 0, first, y, z),
                               shade_ground_at(shading, 1, first, y, z),
                               .own = colour_mix(shading->colour, COLOUR_BLACK, haze),
                               .haze = colour_mix(COLOUR_BLACK, shading->haze, haze) & 0xFEFEFE};
    segment.step_u = (uint32_t)((int32_t)(shade_ground_at(shading, 0, end, y, last_z) - segment.u) /
                                (end - first));
    segment.step_v = (uint32_t)((int32_t)(shade_ground_at(shading, 1, end, y, last_z) - segment.v) /
                                (end - first));
    const int64_t slope = (int64_t)shading->steepness * z >> (INV_DEPTH_BITS - 16);
    const int64_t footprint = (slope + shading->pixel_angle) * z >> 16;
#pragma GCC unroll 3
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        const int64_t blur = footprint << 9 >> (FINEST_GRAIN_BITS + octave * OCTAVE_BITS);
        segment.strengths[octave] =
            (uint16_t)(blur < 256 ? shading->grain[octave] * (256 - blur) >> 8 : 0);
        segment.faded += (uint16_t)((shading->grain[octave] - segment.strengths[octave]) * 128);
    }
    return segment;
}

/* In 65536ths. */
RASTER_STEP uint16_t darkness_of(const shade_segment_t *segment, size_t octave, uint16_t u,
                                 uint16_t v)
{
    const uint16_t mixed = (uint16_t)(((uint32_t)u >> octave * OCTAVE_BITS) * 0x9E37U +
                                      ((uint32_t)v >> octave * OCTAVE_BITS) * 0x2C1BU);
    return (uint16_t)(((uint16_t)((mixed ^ mixed >> 7) * 0xCA6BU) >> 8) *
                      segment->strengths[octave]);
}

/* Along one axis. The ground under each pixel is then moved on to the next chunk's. */
RASTER_STEP void find_squares(uint16_t *restrict squares, uint32_t *restrict ground, uint32_t step)
{
    for (size_t i = 0; i < SPAN_CHUNK; i++) {
        squares[i] = (uint16_t)(ground[i] >> FINEST_GRAIN_BITS);
        ground[i] += step * SPAN_CHUNK;
    }
}

RASTER_STEP void texture_chunk(colour_t *restrict pixels, const uint32_t *restrict wins,
                               const shade_segment_t *restrict segment, const uint16_t *restrict u,
                               const uint16_t *restrict v)
{
    for (size_t i = 0; i < SPAN_CHUNK; i++) {
        const uint16_t light = (uint16_t) ~(segment->faded + darkness_of(segment, 0, u[i], v[i]) +
                                            darkness_of(segment, 1, u[i], v[i]) +
                                            darkness_of(segment, 2, u[i], v[i])) >>
                               8;
        const uint16_t red = (uint16_t)((uint8_t)(segment->own >> 16) * light) >> 8;
        const uint16_t rest = ((uint16_t)((uint8_t)(segment->own >> 8) * light) & 0xFF00) |
                              (uint16_t)((uint8_t)segment->own * light) >> 8;
        pixels[i] ^= (pixels[i] ^ (segment->haze + ((colour_t)red << 16 | rest))) & wins[i];
    }
}

/* Takes the pixels from `first` up to `end` where it is nearer. Returns whether there are any. */
RASTER_STEP bool test_chunk(uint32_t *restrict wins, int32_t *restrict inv_depth, uint32_t start,
                            const uint32_t *restrict steps, int32_t first, int32_t end)
{
    uint32_t any = 0;
    for (int32_t i = 0; i < SPAN_CHUNK; i++) {
        const int32_t is_in = -((i >= first) & (i < end));
        const int32_t own = (int32_t)((start + steps[i]) & ~(uint32_t)ANTIALIASED) & is_in;
        wins[i] = 0 - (uint32_t)(own > inv_depth[i]);
        inv_depth[i] = max32(own, inv_depth[i]);
        any |= wins[i];
    }
    return any != 0;
}

RASTER_STEP void put_chunk(colour_t *restrict pixels, const uint32_t *restrict wins,
                           colour_t colour)
{
    for (size_t i = 0; i < SPAN_CHUNK; i++)
        pixels[i] ^= (pixels[i] ^ colour) & wins[i];
}

RASTER_STEP void shade_segment(const depth_image_t *image, const pc_shading_t *shading, int32_t y,
                               int32_t first, int32_t end)
{
    const size_t row = (size_t)y * (size_t)image->width;
    const int32_t origin = first & -SPAN_CHUNK;
    const int64_t across = shading->inv_depth.across;
    int32_t *inv_depth = &image->inv_depth[row];
    uint32_t steps[SPAN_CHUNK];
    for (uint32_t i = 0; i < SPAN_CHUNK; i++)
        steps[i] = i * (uint32_t)(across >> PLANE_BITS);
    uint32_t wins[LONGEST_SEGMENT];
    uint32_t shown = 0; /* a bit for each chunk */
    int64_t start = pc_plane_at(&shading->inv_depth, origin, y);
    for (int32_t x = origin, chunk = 0; x < end;
         x += SPAN_CHUNK, start += across * SPAN_CHUNK, chunk++) {
        __builtin_prefetch(&image->pixels[row + (size_t)x], 1);
        shown |= (uint32_t)test_chunk(&wins[x - origin], &inv_depth[x],
                                      (uint32_t)(start >> PLANE_BITS), steps, first - x, end - x)
                 << chunk;
    }
    if (shown == 0)
        return;
    const shade_segment_t segment = plan_segment(shading, y, first, end);
    colour_t *pixels = &image->pixels[row + (size_t)origin];
    if (shading->grain == NULL) {
        for (size_t x = 0; shown != 0; shown >>= 1, x += SPAN_CHUNK)
            put_chunk(&pixels[x], &wins[x], segment.haze);
        return;
    }
    uint32_t ground[2][SPAN_CHUNK];
    for (int32_t i = 0; i < SPAN_CHUNK; i++) {
        ground[0][i] = segment.u + (uint32_t)(origin - first + i) * segment.step_u;
        ground[1][i] = segment.v + (uint32_t)(origin - first + i) * segment.step_v;
    }
    for (size_t x = 0; shown != 0; shown >>= 1, x += SPAN_CHUNK) {
        uint16_t squares[2][SPAN_CHUNK];
        find_squares(squares[0], ground[0], segment.step_u);
        find_squares(squares[1], ground[1], segment.step_v);
        if (shown & 1)
            texture_chunk(&pixels[x], &wins[x], &segment, squares[0], squares[1]);
    }
}

static inline void shade_span(const depth_image_t *image, const pc_shading_t *shading, int32_t y,
                              int32_t first, int32_t end)
{
    const int64_t across = shading->inv_depth.across >> PLANE_BITS;
    while (first < end) {
        const int64_t leeway = inv_depth_at(shading, first, y) >> SEGMENT_BITS;
        int32_t length = LONGEST_SEGMENT;
        while (length > SPAN_CHUNK && (across < 0 ? -across : across) * length > leeway)
            length /= 2;
        const int32_t next = min32((first & -length) + length, end);
        shade_segment(image, shading, y, first, next);
        first = next;
    }
}

/* Fills what nothing has been drawn in, from a table of colours by elevation. */
static inline void shade_sky(const depth_image_t *image, const colour_t table[SKY_COLOURS],
                             const pc_plane_t *elevation, int32_t y, int32_t first, int32_t end)
{
    const size_t row = (size_t)y * (size_t)image->width;
    const int32_t step = (int32_t)elevation->across * SPAN_CHUNK;
    int32_t height = canvas_limit(pc_plane_at(elevation, first & -SPAN_CHUNK, y));
    for (int32_t x = first & -SPAN_CHUNK; x < end; x += SPAN_CHUNK, height += step) {
        uint32_t wins[SPAN_CHUNK];
        const colour_t left = table[clamp32(height >> SKY_BITS, 0, SKY_COLOURS - 1)];
        const colour_t right = table[clamp32((height + step) >> SKY_BITS, 0, SKY_COLOURS - 1)];
        colour_t *pixels = &image->pixels[row + (size_t)x];
        for (size_t i = 0; i < SPAN_CHUNK; i++)
            wins[i] = 0 - (uint32_t)(image->inv_depth[row + (size_t)x + i] == SKY_INV_DEPTH);
        if (left == right) {
            put_chunk(pixels, wins, left);
            continue;
        }
        for (int32_t i = 0; i < SPAN_CHUNK; i++)
            pixels[i] ^= (pixels[i] ^ colour_mix(left, right, i * (ONE / SPAN_CHUNK))) & wins[i];
    }
}

/* A bit for each of eight columns of a band: some, or all, of its pixels are nearer than this. */
static inline canvas_flags_t shade_find_nearer(const int32_t *inv_depth, size_t width,
                                               int32_t limit)
{
    int32_t some[CHUNK_PIXELS] = {0};
    int32_t all[CHUNK_PIXELS] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const int32_t bits[CHUNK_PIXELS] = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t y = 0; y < BAND_ROWS; y++, inv_depth += width) {
        for (size_t x = 0; x < CHUNK_PIXELS; x++) {
            some[x] |= -(inv_depth[x] > limit);
            all[x] &= -(inv_depth[x] > limit);
        }
    }
    int32_t touched = 0;
    int32_t full = 0;
    for (size_t x = 0; x < CHUNK_PIXELS; x++) {
        touched |= some[x] & bits[x];
        full |= all[x];
    }
    return (canvas_flags_t){(uint64_t)touched, (uint64_t)full};
}

#endif
