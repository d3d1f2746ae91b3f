/* The toolkit in plain C, which defines what the others must do. */
#include "ports/pc/model/raster.h"

RASTER_STEP void trace_columns(uint16_t columns[], int32_t count, int32_t x, int32_t step,
                               const int32_t stagger[8])
{
    for (int32_t i = 0; i < count; i++)
        columns[i] = column_of(x + (int64_t)step * i, stagger[i % SAMPLE_ROWS]);
}

RASTER_STEP reach_t measure_row(const uint16_t a[SAMPLE_ROWS], const uint16_t b[SAMPLE_ROWS])
{
    int32_t lefts[2] = {UINT16_MAX, 0};
    int32_t rights[2] = {UINT16_MAX, 0};
    for (size_t row = 0; row < SAMPLE_ROWS; row++) {
        lefts[0] = min32(lefts[0], min32(a[row], b[row]));
        lefts[1] = max32(lefts[1], min32(a[row], b[row]));
        rights[0] = min32(rights[0], max32(a[row], b[row]));
        rights[1] = max32(rights[1], max32(a[row], b[row]));
    }
    return (reach_t){(uint32_t)lefts[0], (uint32_t)lefts[1], (uint32_t)rights[0],
                     (uint32_t)rights[1]};
}

/* A bit for each of a chunk's samples in one row, that is left of a crossing. */
static inline uint64_t bits_before(uint16_t crossing, uint32_t column)
{
    const int32_t count = max32(crossing - (int32_t)column, 0);
    return count < CHUNK_COLUMNS ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

RASTER_STEP bool blend_chunk(colour_t pixels[], uint32_t taken[], const colour_t old_pixels[],
                             const uint32_t old_taken[], const uint16_t a[SAMPLE_ROWS],
                             const uint16_t b[SAMPLE_ROWS], uint32_t column, uint32_t samples,
                             colour_t colour)
{
    uint64_t rows[SAMPLE_ROWS];
    for (size_t row = 0; row < SAMPLE_ROWS; row++)
        rows[row] = bits_before(a[row], column) ^ bits_before(b[row], column);
    uint32_t all = ALL_SAMPLES;
    for (size_t x = 0; x < CHUNK_PIXELS; x++) {
        uint32_t covered = 0;
        for (size_t row = 0; row < SAMPLE_ROWS; row++) {
            covered |= (uint32_t)(rows[row] & 0xFF) << row * SAMPLE_COLUMNS;
            rows[row] >>= SAMPLE_COLUMNS;
        }
        const uint32_t fresh = covered & samples & ~old_taken[x];
        pixels[x] = fresh == 0
                        ? old_pixels[x]
                        : colour_add(old_pixels[x],
                                     colour_mix(COLOUR_BLACK, colour,
                                                (ratio_t)bit_count(fresh) * (ONE / SAMPLES)));
        taken[x] = old_taken[x] | fresh;
        all &= taken[x];
    }
    return all == ALL_SAMPLES;
}

RASTER_STEP void fill_chunk(uint32_t words[], uint32_t value)
{
    for (size_t x = 0; x < CHUNK_PIXELS; x++)
        words[x] = value;
}

length_t plain_project(position_t positions[], box_t *box, const projection_t *projection,
                       const mesh_vertex_t vertices[], size_t count)
{
    length_t nearest = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const length_t z = projection_length(projection, 2, &vertices[i]);
        positions[i] =
            projection_place(projection, projection_length(projection, 0, &vertices[i]),
                             projection_length(projection, 1, &vertices[i]), max32(z, NEAR_PLANE));
        box_grow(box, positions[i]);
        nearest = min32(nearest, z);
    }
    return nearest;
}

const toolkit_t plain_toolkit = {plain_project, raster_has_room, raster_fill_polygon,
                                 raster_fill_row};
