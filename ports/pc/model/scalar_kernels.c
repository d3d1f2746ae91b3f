/* The kernels in plain C, which define what the vector ones must do. */
#define RASTER_IMPLEMENTATION
#include "ports/pc/model/raster.h"

RASTER_STEP raster_crossings_t cross_band(const pc_edges_t *edges, int32_t first_row)
{
    raster_crossings_t crossings;
    for (size_t i = 0; i < BAND_SAMPLE_ROWS; i++) {
        crossings.sides[0][i] = UINT16_MAX;
        crossings.sides[1][i] = 0;
    }
    for (int32_t edge = 0; edge < edges->count; edge++) {
        const int32_t end = min32(edges->ends[edge], first_row + BAND_SAMPLE_ROWS);
        for (int32_t row = max32(edges->firsts[edge], first_row); row < end; row++) {
            const uint32_t x = edges->origins[edge] + edges->steps[edge] * (uint32_t)row +
                               staggers[row % SAMPLE_ROWS];
            const int32_t column =
                x > INT32_MAX ? 0 : min32((int32_t)(x >> TRACE_COLUMN_BITS), UINT16_MAX);
            uint16_t *left = &crossings.sides[0][row - first_row];
            uint16_t *right = &crossings.sides[1][row - first_row];
            *left = (uint16_t)min32(*left, column);
            *right = (uint16_t)max32(*right, column);
        }
    }
    return crossings;
}

RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    int32_t least = UINT16_MAX;
    for (size_t i = 0; i < BAND_SAMPLE_ROWS; i++)
        least = min32(least, side[i]);
    return least;
}

RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS])
{
    int32_t greatest = 0;
    for (size_t i = 0; i < BAND_SAMPLE_ROWS; i++)
        greatest = max32(greatest, side[i]);
    return greatest;
}

RASTER_STEP raster_stencil_t cut_stencil(const raster_crossings_t *crossings, int32_t first_column)
{
    raster_stencil_t stencil;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < BAND_SAMPLE_ROWS; i++) {
            const int32_t crossing = crossings->sides[side][i];
            stencil.columns[side][i] =
                (int8_t)clamp32(crossing / SAMPLE_COLUMNS - first_column, INT8_MIN, INT8_MAX);
            stencil.parts[side][i] = (uint8_t)((1U << crossing % SAMPLE_COLUMNS) - 1);
        }
    }
    return stencil;
}

static inline uint32_t samples_before(const raster_stencil_t *stencil, size_t side, size_t y,
                                      int32_t column)
{
    uint32_t samples = 0;
    for (size_t row = 0; row < SAMPLE_ROWS; row++) {
        const size_t i = y * SAMPLE_ROWS + row;
        if (stencil->columns[side][i] >= column)
            samples |= (stencil->columns[side][i] > column ? 0xFFU : stencil->parts[side][i])
                       << row * SAMPLE_COLUMNS;
    }
    return samples;
}

static inline colour_t share_of(colour_t colour, uint32_t share)
{
    return colour_mix(COLOUR_BLACK, colour, (ratio_t)share * (ONE / WHOLE_PIXEL));
}

RASTER_STEP bool blend_cell(const cell_access_t *cell, const raster_stencil_t *stencil,
                            int32_t column, const canvas_cell_t *shades, uint32_t samples)
{
    uint32_t all = ALL_SAMPLES;
    for (size_t y = 0; y < BAND_ROWS; y++) {
        const uint32_t old = cell->old_colours->rows[y];
        const uint32_t fresh = samples_before(stencil, 1, y, column) &
                               ~samples_before(stencil, 0, y, column) & samples &
                               ~cell->old_taken->rows[y];
        const uint32_t share = bit_count(fresh) * (WHOLE_PIXEL / SAMPLES);
        cell->colours->rows[y] = ((old >> SHARE_SHIFT) + share) << SHARE_SHIFT |
                                 colour_add(old, share_of(shades->rows[y], share));
        cell->taken->rows[y] = cell->old_taken->rows[y] | fresh;
        all &= cell->taken->rows[y];
    }
    return all == ALL_SAMPLES;
}

RASTER_STEP void fill_chunk(colour_t pixels[], colour_t colour)
{
    for (size_t x = 0; x < CHUNK_PIXELS; x++)
        pixels[x] = colour;
}

RASTER_STEP void ramp_chunk(colour_t pixels[], colour_t from, colour_t to, int32_t share,
                            int32_t slope)
{
    for (size_t x = 0; x < CHUNK_PIXELS; x++, share += slope) {
        const uint32_t part = (uint32_t)clamp32(share, 0, WHOLE_PIXEL << RAMP_BITS) >> RAMP_BITS;
        /* To subtract and stop at black is to add to the negative. */
        pixels[x] = colour_add(colour_add(~pixels[x], share_of(from, part)) ^ COLOUR_WHITE,
                               share_of(to, part));
    }
}

RASTER_STEP void composite_cells(colour_t pixels[], size_t width,
                                 const canvas_cell_t *const cells[CHUNK_PIXELS])
{
    for (size_t y = 0; y < BAND_ROWS; y++) {
        for (size_t x = 0; x < CHUNK_PIXELS; x++) {
            const uint32_t over = cells[x]->rows[y];
            colour_t *pixel = &pixels[y * width + x];
            *pixel = colour_add(over, share_of(*pixel, WHOLE_PIXEL - (over >> SHARE_SHIFT)));
        }
    }
}

length_t scalar_project(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count)
{
    length_t nearest = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const vector_t at = transform_vertex(projection->matrix, &vertices[i]);
        positions[i] = projection_place(projection, at.x, at.y, max32(at.z, NEAR_PLANE));
        pc_box_grow(box, positions[i]);
        nearest = min32(nearest, at.z);
    }
    return nearest;
}

const pc_kernels_t scalar_kernels = RASTER_KERNELS(scalar_project);
