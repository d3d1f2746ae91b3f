/* The part of raster.h that works with the depth buffer. */
#ifndef PORTS_PC_MODEL_DEPTH_KERNELS_H
#define PORTS_PC_MODEL_DEPTH_KERNELS_H

#include "ports/pc/model/row_kernels.h"

#ifdef RASTER_IMPLEMENTATION
/* Along a segment, the distance changes by at most a 32nd; so it has one haze, and even steps.
 * Where even one chunk is too long for that, as beside a tilted horizon, each pixel has its own
 * haze. */
enum { SEGMENT_BITS = 5, SEGMENT_CHUNKS = 64, LONGEST_SEGMENT = SEGMENT_CHUNKS * SPAN_CHUNK };

/* The texture is faint, so two pixels side by side share a shade of it. */
enum { GRAIN_PIXELS = 2, GRAIN_ACROSS = 0x9E37, GRAIN_ALONG = 0x2C1B, GRAIN_MIXER = 0xCA6B };

/* The pixels of one row, from `first` up to `end`. */
typedef struct {
    const pc_shading_t *shading;
    colour_t *pixels; /* of the whole row */
    int32_t *inv_depth;
    uintptr_t band_bytes; /* from these pixels to those that the next band will want */
    int32_t y, first, end;
    bool sets_depth;
} shade_span_t;

typedef struct {
    uint32_t ground[2], steps[2]; /* under its first chunk's first pixel, and for each pixel */
    uint16_t strengths[OCTAVES], faded; /* in 65536ths */
    colour_t own, haze;
} shade_segment_t;

/* Finds where in a chunk the span is nearer than what is there, and if it sets depth, takes those
 * pixels. The chunk's inverse depth begins at `start`, and `is_inner` says that the span covers it.
 * Returns whether there are any. */
RASTER_STEP bool test_chunk(uint32_t wins[SPAN_CHUNK], const shade_span_t *span, int32_t x,
                            uint32_t start, const uint32_t steps[SPAN_CHUNK], bool is_inner);
RASTER_STEP void put_chunk(colour_t pixels[], const uint32_t wins[SPAN_CHUNK], colour_t colour);

/* Of the chunks whose bits are in `shown`, colours the pixels that were won. */
RASTER_STEP void texture_chunks(colour_t pixels[], const uint32_t wins[], uint64_t shown,
                                const shade_segment_t *segment);

#ifndef RASTER_NO_DEFAULT_STEPS
/* These loops are of a fixed length and have no branches, so that a compiler vectorises them. */
RASTER_STEP bool test_chunk(uint32_t wins[SPAN_CHUNK], const shade_span_t *span, int32_t x,
                            uint32_t start, const uint32_t steps[SPAN_CHUNK], bool is_inner)
{
    const shade_span_t own = *span;
    int32_t inv_depth[SPAN_CHUNK];
    __builtin_memcpy(inv_depth, &own.inv_depth[x], sizeof inv_depth);
    uint32_t any = 0;
    for (int32_t i = 0; i < SPAN_CHUNK; i++) {
        const int32_t is_in = -(is_inner | ((x + i >= own.first) & (x + i < own.end)));
        const int32_t here = (int32_t)((start + steps[i]) & ~(uint32_t)ANTIALIASED) & is_in;
        wins[i] = 0 - (uint32_t)(here > inv_depth[i]);
        inv_depth[i] = max32(here, inv_depth[i]);
        any |= wins[i];
    }
    if (own.sets_depth)
        __builtin_memcpy(&own.inv_depth[x], inv_depth, sizeof inv_depth);
    return any != 0;
}

RASTER_STEP void put_chunk(colour_t pixels[restrict], const uint32_t wins[restrict SPAN_CHUNK],
                           colour_t colour)
{
    for (size_t i = 0; i < SPAN_CHUNK; i++)
        pixels[i] ^= (pixels[i] ^ colour) & wins[i];
}

RASTER_STEP uint16_t darkness_of(const shade_segment_t *segment, size_t octave, uint16_t u,
                                 uint16_t v)
{
    const uint16_t mixed = (uint16_t)(((uint32_t)u >> octave * OCTAVE_BITS) * GRAIN_ACROSS +
                                      ((uint32_t)v >> octave * OCTAVE_BITS) * GRAIN_ALONG);
    const uint32_t chance = (uint16_t)((uint32_t)(mixed ^ mixed >> 7) * GRAIN_MIXER);
    return (uint16_t)(chance * segment->strengths[octave] >> 16);
}

RASTER_STEP void texture_chunk(colour_t *restrict pixels, const uint32_t *restrict wins,
                               const shade_segment_t *restrict segment, uint32_t x)
{
    colour_t shades[SPAN_CHUNK / GRAIN_PIXELS];
    for (uint32_t i = 0; i < COUNT_OF(shades); i++) {
        const uint32_t at = x + GRAIN_PIXELS * i;
        const uint16_t u =
            (uint16_t)((segment->ground[0] + at * segment->steps[0]) >> FINEST_GRAIN_BITS);
        const uint16_t v =
            (uint16_t)((segment->ground[1] + at * segment->steps[1]) >> FINEST_GRAIN_BITS);
        const uint32_t light =
            (uint16_t) ~(segment->faded + darkness_of(segment, 0, u, v) +
                         darkness_of(segment, 1, u, v) + darkness_of(segment, 2, u, v));
        shades[i] = segment->haze + colour_of(colour_red(segment->own) * light >> 16,
                                              colour_green(segment->own) * light >> 16,
                                              colour_blue(segment->own) * light >> 16);
    }
    for (size_t i = 0; i < SPAN_CHUNK; i += GRAIN_PIXELS) {
        pixels[i] ^= (pixels[i] ^ shades[i / GRAIN_PIXELS]) & wins[i];
        pixels[i + 1] ^= (pixels[i + 1] ^ shades[i / GRAIN_PIXELS]) & wins[i + 1];
    }
}

RASTER_STEP void texture_chunks(colour_t pixels[], const uint32_t wins[], uint64_t shown,
                                const shade_segment_t *segment)
{
    for (; shown != 0; shown &= shown - 1) {
        const uint32_t x = (uint32_t)__builtin_ctzll(shown) * SPAN_CHUNK;
        texture_chunk(&pixels[x], &wins[x], segment, x);
    }
}
#endif

RASTER_STEP int32_t inv_depth_at(const pc_shading_t *shading, int32_t x, int32_t y)
{
    enum { LEAST = (1 << (INV_DEPTH_BITS - HAZE_STEP_BITS - 10)) + 16 };
    const int64_t inv_depth = pc_plane_at(&shading->inv_depth, x, y) >> PLANE_BITS;
    return inv_depth < LEAST ? LEAST : (inv_depth < INT32_MAX ? (int32_t)inv_depth : INT32_MAX);
}

/* To 15 bits, which spares a long division. */
RASTER_STEP length_t distance_at(const pc_shading_t *shading, int32_t x, int32_t y)
{
    const int32_t inv_depth = inv_depth_at(shading, x, y);
    const int32_t dropped = 16 - __builtin_clz((uint32_t)inv_depth);
    return (length_t)((uint64_t)(UINT32_MAX / (uint32_t)(inv_depth >> dropped))
                          << (INV_DEPTH_BITS - 32) >>
                      dropped);
}

/* `distances` are at the span's two ends. */
RASTER_STEP shade_segment_t plan_segment(const shade_span_t *span, const pc_ground_view_t *view,
                                         const length_t distances[2], ratio_t haze)
{
    const pc_shading_t *shading = span->shading;
    shade_segment_t segment = {.own = colour_mix(shading->colour, COLOUR_BLACK, haze),
                               .haze = colour_mix(COLOUR_BLACK, view->haze, haze) & 0xFEFEFE};
#pragma GCC unroll 2
    for (size_t axis = 0; axis < 2; axis++) {
        const pc_plane_t *rays = &view->rays[axis];
        const int64_t from = pc_plane_at(rays, span->first, span->y) * distances[0] >> RAY_BITS;
        const int64_t to = pc_plane_at(rays, span->end, span->y) * distances[1] >> RAY_BITS;
        segment.steps[axis] = (uint32_t)((int32_t)(to - from) / (span->end - span->first));
        segment.ground[axis] = view->eye[axis] + (uint32_t)from -
                               (uint32_t)span->first % SPAN_CHUNK * segment.steps[axis];
    }
    const int64_t footprint = shading_footprint(shading, view, max32(distances[0], distances[1]));
#pragma GCC unroll 3
    for (uint32_t octave = 0; octave < OCTAVES; octave++) {
        const uint16_t strength = grain_strength(shading->grain, octave, footprint);
        segment.strengths[octave] = (uint16_t)(strength << 8);
        segment.faded += (uint16_t)((shading->grain[octave] - strength) * 128);
    }
    return segment;
}

/* The picture is too large for the cache, so the next band's pixels are sent for early. */
RASTER_STEP void prefetch_below(const shade_span_t *span, int32_t x)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): below the last row, a pointer may not go. */
    __builtin_prefetch((void *)((uintptr_t)&span->pixels[x] + span->band_bytes), 1, 2);
}

RASTER_STEP bool test_and_put(uint32_t wins[], const shade_span_t *span, int32_t x, int64_t start,
                              const uint32_t steps[SPAN_CHUNK], const colour_t *colour,
                              bool is_inner)
{
    prefetch_below(span, x);
    const bool has_won =
        test_chunk(wins, span, x, (uint32_t)(start >> PLANE_BITS), steps, is_inner);
    if (colour != NULL)
        put_chunk(&span->pixels[x], wins, *colour);
    return has_won;
}

/* Returns a bit for each chunk that has won pixels. With a colour, it gives them that at once. */
RASTER_STEP uint64_t test_span(uint32_t wins[], const shade_span_t *span,
                               const uint32_t steps[SPAN_CHUNK], const colour_t *colour)
{
    const int64_t stride = span->shading->inv_depth.across * SPAN_CHUNK;
    const size_t kept = colour == NULL ? SPAN_CHUNK : 0;
    int32_t x = span->first & -SPAN_CHUNK;
    int64_t start = pc_plane_at(&span->shading->inv_depth, x, span->y);
    uint64_t shown = test_and_put(wins, span, x, start, steps, colour, false);
    uint64_t bit = 2;
    for (x += SPAN_CHUNK; x + SPAN_CHUNK <= span->end; x += SPAN_CHUNK, bit <<= 1)
        shown |=
            test_and_put(wins += kept, span, x, start += stride, steps, colour, true) ? bit : 0;
    if (x < span->end)
        shown |= test_and_put(wins + kept, span, x, start + stride, steps, colour, false) ? bit : 0;
    return shown;
}

RASTER_STEP void shade_segment(const shade_span_t *span, const pc_ground_view_t *view,
                               const uint32_t steps[SPAN_CHUNK])
{
    const pc_shading_t *shading = span->shading;
    const int32_t origin = span->first & -SPAN_CHUNK;
    uint32_t wins[LONGEST_SEGMENT];
    uint64_t shown = test_span(wins, span, steps, NULL);
    if (shown == 0)
        return;
    const length_t distances[2] = {distance_at(shading, span->first, span->y),
                                   distance_at(shading, span->end, span->y)};
    const ratio_t hazes[2] = {ground_haze(view, distances[0]), ground_haze(view, distances[1])};
    const bool is_steep = abs32(hazes[0] - hazes[1]) > UNSEEN_HAZE;
    const ratio_t haze = is_steep ? 0 : (hazes[0] + hazes[1]) / 2;
    colour_t *pixels = &span->pixels[origin];
    if (shading->grain != NULL) {
        const shade_segment_t segment = plan_segment(span, view, distances, haze);
        texture_chunks(pixels, wins, shown, &segment);
    } else {
        const colour_t colour = colour_mix(shading->colour, view->haze, haze);
        for (size_t x = 0; shown != 0; shown >>= 1, x += SPAN_CHUNK)
            put_chunk(&pixels[x], &wins[x], colour);
    }
    for (int32_t x = span->first; is_steep && x < span->end; x++) {
        if (wins[x - origin] != 0)
            span->pixels[x] = colour_mix(span->pixels[x], view->haze,
                                         ground_haze(view, distance_at(shading, x, span->y)));
    }
}

RASTER_STEP void shade_span(shade_span_t span, const pc_ground_view_t *view,
                            const uint32_t steps[SPAN_CHUNK])
{
    const int64_t across = span.shading->inv_depth.across >> PLANE_BITS;
    for (const int32_t end = span.end; span.first < end; span.first = span.end) {
        const int64_t leeway = inv_depth_at(span.shading, span.first, span.y) >> SEGMENT_BITS;
        int32_t length = LONGEST_SEGMENT;
        while (length > SPAN_CHUNK && (across < 0 ? -across : across) * length > leeway)
            length /= 2;
        span.end = min32((span.first & -SPAN_CHUNK) + length, end);
        shade_segment(&span, view, steps);
    }
}

RASTER_STEP void find_steps(uint32_t steps[SPAN_CHUNK], const pc_shading_t *shading)
{
    const uint32_t step = (uint32_t)(shading->inv_depth.across >> PLANE_BITS);
    for (uint32_t i = 0; i < SPAN_CHUNK; i++)
        steps[i] = i * step;
}

RASTER_STEP shade_span_t span_of(const depth_image_t *image, const pc_shading_t *shading, int32_t y,
                                 column_range_t columns, bool sets_depth)
{
    return (shade_span_t){shading,
                          pixel_row(image, y),
                          depth_row(image, y),
                          (size_t)image->width * BAND_ROWS * sizeof(colour_t),
                          y,
                          columns.first,
                          columns.end,
                          sets_depth};
}

/* Draws a facet's rows of one band, where it is the nearest so far. */
static inline void shade_facet(const depth_image_t *shared, const pc_ground_view_t *view,
                               const pc_shading_t *shading, const facet_edge_t edges[],
                               int32_t edge_count, int32_t band)
{
    /* Copies, which a compiler knows that drawing cannot change. */
    const depth_image_t image = *shared;
    const pc_shading_t own = *shading;
    const int32_t top = band * BAND_ROWS;
    int32_t lefts[BAND_ROWS];
    int32_t rights[BAND_ROWS] = {0};
    for (size_t i = 0; i < BAND_ROWS; i++)
        lefts[i] = image.width;
    for (int32_t k = 0; k < edge_count; k++) {
        const facet_edge_t edge = edges[k];
        for (int32_t i = 0; i < BAND_ROWS; i++) {
            const int32_t column = edge_column(&edge, top + i, image.width);
            const int32_t crosses = -((top + i >= edge.first) & (top + i < edge.end));
            lefts[i] = min32(lefts[i], column | (~crosses & INT16_MAX));
            rights[i] = max32(rights[i], column & crosses);
        }
    }
    uint32_t steps[SPAN_CHUNK];
    find_steps(steps, &own);
    for (int32_t i = 0; i < BAND_ROWS; i++) {
        if (lefts[i] >= rights[i])
            continue;
        const shade_span_t span =
            span_of(&image, &own, top + i, (column_range_t){lefts[i], rights[i]}, true);
        if (own.is_even)
            test_span((uint32_t[SPAN_CHUNK]){0}, &span, steps, &own.colour);
        else
            shade_span(span, view, steps);
    }
}

/* Draws where no facet is nearer, and leaves the depth buffer as it is. */
static inline void shade_plain(const depth_image_t *image, const pc_ground_view_t *view,
                               const pc_shading_t *shading, int32_t y, int32_t first, int32_t end)
{
    const pc_shading_t own = *shading;
    uint32_t steps[SPAN_CHUNK];
    find_steps(steps, &own);
    shade_span(span_of(image, &own, y, (column_range_t){first, end}, false), view, steps);
}

RASTER_STEP colour_t sky_at_height(const colour_t table[SKY_COLOURS], int32_t height)
{
    return table[min32(max32(height, 0) >> SKY_BITS, SKY_COLOURS - 1)];
}

/* Fills whole chunks from a table of colours by elevation, which changes little in four pixels. */
static inline void shade_sky(colour_t pixels[], const colour_t table[SKY_COLOURS],
                             const pc_plane_t *elevation, int32_t y, int32_t first, int32_t end)
{
    enum { RUN = 4 };
    const int32_t step = (int32_t)elevation->across * RUN;
    int32_t height = canvas_limit(pc_plane_at(elevation, (first & -SPAN_CHUNK) + RUN / 2, y));
    for (int32_t x = first & -SPAN_CHUNK; x < end;) {
        const colour_t left = sky_at_height(table, height);
        /* With a level camera, much of a row is one colour. */
        const int32_t stretch = min32(end - x + SPAN_CHUNK - 1, 8 * SPAN_CHUNK) & -SPAN_CHUNK;
        if (left == sky_at_height(table, height + stretch / RUN * step)) {
            fill_run(pixels, (column_range_t){x, x + stretch}, left);
            height += stretch / RUN * step;
            x += stretch;
            continue;
        }
        for (const int32_t stop = x + stretch; x < stop; x += RUN, height += step) {
            const colour_t colour = sky_at_height(table, height);
            for (size_t i = 0; i < RUN; i++)
                pixels[(size_t)x + i] = colour;
        }
    }
}

#endif
#endif
