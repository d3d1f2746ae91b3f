/* The part of a toolkit that works with the depth buffer. Its loops are of a fixed length and have
 * no branches, so that a compiler does each with the vector instructions of the including file. */
#ifndef PORTS_PC_MODEL_SHADE_H
#define PORTS_PC_MODEL_SHADE_H

#include "ports/pc/model/toolkit.h"

#define SHADE_STEP static inline __attribute__((always_inline, unused))

/* The texture is the sum of squares of random shade, 25 cm, 2 m and 16 m wide. */
enum { FINEST_GRAIN_BITS = 12, OCTAVE_BITS = 3 };

/* The ground under one pixel. */
typedef struct {
    uint32_t u, v;
    length_t z;
} texel_t;

SHADE_STEP texel_t texel_at(const shading_t *shading, int32_t x, int32_t y)
{
    const int64_t least = INT64_C(1) << (NEARNESS_BITS - HAZE_STEP_BITS) >> 10;
    const int64_t nearness = slant_at(&shading->nearness, x, y) / (1 << SLANT_BITS);
    const int64_t z = (INT64_C(1) << NEARNESS_BITS) / (nearness > least ? nearness : least + 1);
    return (texel_t){
        shading->eye[0] + (uint32_t)(slant_at(&shading->rays[0], x, y) * z >> RAY_BITS),
        shading->eye[1] + (uint32_t)(slant_at(&shading->rays[1], x, y) * z >> RAY_BITS),
        (length_t)z};
}

/* Adds an octave's darkness, in 65536ths. */
SHADE_STEP void add_octave(uint32_t *restrict darkness, const uint32_t *restrict u,
                           const uint32_t *restrict v, uint32_t bits, uint32_t strength)
{
    for (size_t i = 0; i < SPAN_CHUNK; i++) {
        const uint32_t mixed = (u[i] >> bits) * 0x9E3779B1U + (v[i] >> bits << 12);
        darkness[i] += ((mixed ^ mixed >> 13) * 0x85EBCA6BU >> 24) * strength;
    }
}

/* Each octave fades to its mean as a pixel comes to span one of its squares. */
SHADE_STEP void texture_chunk(colour_t *restrict colours, const shading_t *shading,
                              const texel_t ends[2], int32_t first, int32_t count)
{
    static const int32_t reciprocals[SPAN_CHUNK + 1] = {
        0, 4096, 2048, 1365, 1024, 819, 683, 585, 512, 455, 410, 372, 341, 315, 293, 273, 256};
    const int64_t z = ends[0].z;
    const int64_t steepness =
        (shading->nearness.across < 0 ? -shading->nearness.across : shading->nearness.across) +
        (shading->nearness.down < 0 ? -shading->nearness.down : shading->nearness.down);
    const uint32_t step_u =
        (uint32_t)((int64_t)(int32_t)(ends[1].u - ends[0].u) * reciprocals[count] >> 12);
    const uint32_t step_v =
        (uint32_t)((int64_t)(int32_t)(ends[1].v - ends[0].v) * reciprocals[count] >> 12);
    const int64_t slope =
        (steepness >> SLANT_BITS < INT32_MAX ? steepness >> SLANT_BITS : INT32_MAX) * z >>
        (NEARNESS_BITS - 16);
    const int64_t footprint = (slope + shading->pixel_angle) * z >> 16;
    uint32_t u[SPAN_CHUNK];
    uint32_t v[SPAN_CHUNK];
    uint32_t darkness[SPAN_CHUNK];
    for (uint32_t i = 0; i < SPAN_CHUNK; i++) {
        u[i] = ends[0].u + (i - (uint32_t)first) * step_u;
        v[i] = ends[0].v + (i - (uint32_t)first) * step_v;
        darkness[i] = 0;
    }
    uint32_t faded = 0;
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        const uint32_t bits = FINEST_GRAIN_BITS + octave * OCTAVE_BITS;
        const int64_t blur = footprint << 9 >> bits;
        const uint32_t strength =
            blur < 256 ? shading->grain[octave] * (256 - (uint32_t)blur) >> 8 : 0;
        faded += (shading->grain[octave] - strength) * 128;
        if (strength != 0)
            add_octave(darkness, u, v, bits, strength);
    }
    const ratio_t haze = shading->hazes[z >> HAZE_STEP_BITS];
    const colour_t own = colour_mix(shading->colour, COLOUR_BLACK, haze);
    const colour_t mist = colour_mix(COLOUR_BLACK, shading->haze, haze) & 0xFEFEFE;
    for (size_t i = 0; i < SPAN_CHUNK; i++) {
        const uint32_t light = 255 - ((darkness[i] + faded) >> 8);
        colours[i] = mist + (((own & 0xFF00FF) * light >> 8 & 0xFF00FF) |
                             ((own & 0x00FF00) * light >> 8 & 0x00FF00));
    }
}

/* Takes the pixels from `first` up to `end` where it is nearer. Returns whether there are any. */
SHADE_STEP bool test_chunk(uint32_t *restrict wins, int32_t *restrict nearness, uint32_t start,
                           uint32_t step, int32_t first, int32_t end)
{
    uint32_t any = 0;
    for (int32_t i = 0; i < SPAN_CHUNK; i++) {
        const int32_t own = (int32_t)((start + (uint32_t)i * step) & ~(uint32_t)SMOOTHED);
        wins[i] = 0 - (uint32_t)((i >= first) & (i < end) & (own > nearness[i]));
        nearness[i] =
            (int32_t)((uint32_t)nearness[i] ^ (((uint32_t)own ^ (uint32_t)nearness[i]) & wins[i]));
        any |= wins[i];
    }
    return any != 0;
}

SHADE_STEP void put_chunk(colour_t *restrict pixels, const colour_t *restrict colours,
                          const uint32_t *restrict wins)
{
    for (size_t i = 0; i < SPAN_CHUNK; i++)
        pixels[i] ^= (pixels[i] ^ colours[i]) & wins[i];
}

static inline void shade_span(const depth_image_t *image, const shading_t *shading, int32_t y,
                              int32_t first, int32_t end)
{
    const size_t row = (size_t)y * (size_t)image->width;
    texel_t ends[2] = {{0}};
    int32_t known_x = -1; /* of the second end */
    for (int32_t x = first & -SPAN_CHUNK; x < end; x += SPAN_CHUNK) {
        uint32_t wins[SPAN_CHUNK];
        colour_t colours[SPAN_CHUNK];
        if (!test_chunk(wins, &image->nearness[row + (size_t)x],
                        (uint32_t)(slant_at(&shading->nearness, x, y) >> SLANT_BITS),
                        (uint32_t)(shading->nearness.across >> SLANT_BITS), first - x, end - x))
            continue;
        const int32_t from = max32(x, first);
        ends[0] = from == known_x ? ends[1] : texel_at(shading, from, y);
        if (shading->grain != NULL) {
            known_x = min32(x + SPAN_CHUNK, end);
            ends[1] = texel_at(shading, known_x, y);
            texture_chunk(colours, shading, ends, from - x, known_x - from);
        } else {
            const colour_t colour = colour_mix(shading->colour, shading->haze,
                                               shading->hazes[ends[0].z >> HAZE_STEP_BITS]);
            for (size_t i = 0; i < SPAN_CHUNK; i++)
                colours[i] = colour;
        }
        put_chunk(&image->pixels[row + (size_t)x], colours, wins);
    }
}

/* Fills what nothing has been drawn in, from a table of colours by elevation. */
static inline void shade_sky(const depth_image_t *image, const colour_t table[SKY_COLOURS],
                             const slant_t *elevation, int32_t y, int32_t first, int32_t end)
{
    const size_t row = (size_t)y * (size_t)image->width;
    const int32_t step = (int32_t)elevation->across;
    for (int32_t x = first & -SPAN_CHUNK; x < end; x += SPAN_CHUNK) {
        const int32_t start = canvas_limit(slant_at(elevation, x, y));
        const int32_t shade = clamp32(start >> SKY_BITS, 0, SKY_COLOURS - 1);
        const colour_t left = table[shade];
        const colour_t right =
            table[clamp32((start + SPAN_CHUNK * step) >> SKY_BITS, 0, SKY_COLOURS - 1)];
        uint32_t wins[SPAN_CHUNK];
        colour_t colours[SPAN_CHUNK];
        for (uint32_t i = 0; i < SPAN_CHUNK; i++) {
            wins[i] = 0 - (uint32_t)(image->nearness[row + (size_t)x + i] == SKY_NEARNESS);
            colours[i] = left;
        }
        for (uint32_t i = 0; i < SPAN_CHUNK && left != right; i++)
            colours[i] = colour_mix(left, right, (ratio_t)i * (ONE / SPAN_CHUNK));
        put_chunk(&image->pixels[row + (size_t)x], colours, wins);
    }
}

/* A bit for each of eight columns of a band: some, or all, of its pixels are nearer than this. */
static inline marks_t shade_find_nearer(const int32_t *nearness, size_t width, int32_t limit)
{
    int32_t some[CHUNK_PIXELS] = {0};
    int32_t all[CHUNK_PIXELS] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const int32_t bits[CHUNK_PIXELS] = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t y = 0; y < BAND_ROWS; y++, nearness += width) {
        for (size_t x = 0; x < CHUNK_PIXELS; x++) {
            some[x] |= -(nearness[x] > limit);
            all[x] &= -(nearness[x] > limit);
        }
    }
    int32_t touched = 0;
    int32_t full = 0;
    for (size_t x = 0; x < CHUNK_PIXELS; x++) {
        touched |= some[x] & bits[x];
        full |= all[x];
    }
    return (marks_t){(uint64_t)touched, (uint64_t)full};
}

#endif
