/* The kernels in plain C, which define what the vector ones must do. */
#define RASTER_IMPLEMENTATION
#include "ports/pc/model/raster.h"

RASTER_STEP raster_crossings_t cross_band(const pc_fill_t *fill, int32_t first_row)
{
    raster_crossings_t crossings;
    for (size_t i = 0; i < BAND_SAMPLE_ROWS; i++) {
        crossings.sides[0][i] = UINT16_MAX;
        crossings.sides[1][i] = 0;
    }
    for (int32_t i = 0; i < fill->group_count * GROUP_EDGES; i++) {
        const pc_edge_group_t *group = &fill->groups[i / GROUP_EDGES];
        const int32_t edge = i % GROUP_EDGES;
        const int32_t end = min32(group->ends[edge], first_row + BAND_SAMPLE_ROWS);
        for (int32_t row = max32(group->firsts[edge], first_row); row < end; row++) {
            const uint32_t x = group->origins[edge] + group->steps[edge] * (uint32_t)row +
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

/* Those of a pixel's samples that are in a fill. */
static inline uint32_t samples_in(const band_fill_t *part, int32_t x, size_t y)
{
    uint32_t samples = 0;
    for (size_t row = 0; row < SAMPLE_ROWS; row++) {
        uint32_t before[2];
        for (size_t side = 0; side < 2; side++)
            before[side] = (1U << clamp32(part->crossings.sides[side][y * SAMPLE_ROWS + row] -
                                              x * SAMPLE_COLUMNS,
                                          0, SAMPLE_COLUMNS)) -
                           1;
        samples |= (before[1] & ~before[0]) << row * SAMPLE_COLUMNS;
    }
    return samples;
}

static inline colour_t share_of(colour_t colour, uint32_t share)
{
    return colour_mix(COLOUR_BLACK, colour, (ratio_t)share * (ONE / WHOLE_PIXEL));
}

/* Of a texel's colour, and of how much it covers. */
static inline uint32_t add_share(uint32_t pixel, uint32_t texel, uint32_t share)
{
    const uint32_t covered = ((texel >> SHARE_SHIFT) * share + WHOLE_PIXEL / 2) / WHOLE_PIXEL;
    return ((pixel >> SHARE_SHIFT) + covered) << SHARE_SHIFT |
           colour_add(pixel, share_of(texel, share));
}

static inline bool is_full(const canvas_cell_t *cell)
{
    uint32_t all = UINT32_MAX;
    for (size_t y = 0; y < BAND_ROWS; y++)
        all &= cell->rows[y];
    return all >> SHARE_SHIFT == WHOLE_PIXEL;
}

RASTER_STEP uint32_t paint_run(canvas_t *canvas, const band_fill_t *part, int32_t first,
                               int32_t count, uint32_t samples, bool is_imaged)
{
    uint32_t full = 0;
    for (int32_t x = first; x < first + count; x++) {
        canvas_cell_t *cell = &canvas->colours[x];
        for (size_t y = 0; y < BAND_ROWS; y++) {
            const uint32_t fresh = samples_in(part, x, y) & samples & ~canvas->taken[x].rows[y];
            const uint32_t share = bit_count(fresh) * (WHOLE_PIXEL / SAMPLES);
            const uint32_t left = is_imaged ? WHOLE_PIXEL - (cell->rows[y] >> SHARE_SHIFT) : share;
            cell->rows[y] =
                add_share(cell->rows[y], part->shades.rows[y], share < left ? share : left);
            canvas->taken[x].rows[y] |= fresh;
        }
        full |= (uint32_t)is_full(cell) << (x - first);
    }
    return full;
}

/* The product with a fraction of 15 bits, rounded, as vector instructions have it. */
static inline int32_t rounded_product(int32_t value, int32_t fraction)
{
    return shift_down(value * fraction + (1 << 14), 15);
}

static inline int32_t blend_down(const uint32_t pair[2], size_t channel, int32_t fraction)
{
    return (int32_t)(pair[0] >> 8 * channel & 0xFF) * ((1 << BLEND_BITS) - fraction) +
           (int32_t)(pair[1] >> 8 * channel & 0xFF) * fraction;
}

static inline void add_sample(int16_t sums[4], const pc_tap_t *tap, const int32_t places[2])
{
    enum { DROPPED_BITS = TEXEL_BITS - BLEND_BITS, FRACTION = (1 << BLEND_BITS) - 1 };
    const int32_t x = clamp32(places[0], 0, last_place(&tap->image, 0));
    const int32_t y = clamp32(places[1], 0, last_place(&tap->image, 1));
    const uint32_t *texels =
        &tap->image.texels[(x >> TEXEL_BITS) * tap->image.stride + (y >> TEXEL_BITS) - 1];
    for (size_t channel = 0; channel < 4; channel++) {
        const int32_t left = blend_down(texels, channel, y >> DROPPED_BITS & FRACTION);
        const int32_t right =
            blend_down(texels + tap->image.stride, channel, y >> DROPPED_BITS & FRACTION);
        const int32_t blended = left + rounded_product(right - left, (x >> DROPPED_BITS & FRACTION)
                                                                         << (15 - BLEND_BITS));
        sums[channel] = (int16_t)(sums[channel] + rounded_product(blended, tap->weights[channel]));
    }
}

RASTER_STEP void add_tap(cell_sum_t sums[WORD_COLUMNS], uint64_t columns, const pc_tap_t *tap,
                         const int32_t places[2], bool is_first)
{
    for (uint64_t rest = columns; rest != 0; rest &= rest - 1) {
        const int32_t x = __builtin_ctzll(rest);
        if (is_first)
            sums[x] = (cell_sum_t){{0}};
        for (int32_t y = 0; y < BAND_ROWS; y++)
            add_sample(&sums[x].channels[4 * y], tap,
                       (const int32_t[]){places[0] + x * tap->across[0] + y * tap->down[0],
                                         places[1] + x * tap->across[1] + y * tap->down[1]});
    }
}

RASTER_STEP canvas_cell_t finish_sum(const cell_sum_t *sum, colour_t haze)
{
    canvas_cell_t cell = {{0}};
    for (size_t i = 0; i < COUNT_OF(sum->channels); i++) {
        const size_t shift = i % 4 * 8;
        const int32_t hazed =
            sum->channels[i] +
            rounded_product(2 * sum->channels[i | 3], (int32_t)(haze >> shift & 0xFF) << 7);
        cell.rows[i / 4] |= (uint32_t)min32(rounded_product(hazed, 1 << (15 - BLEND_BITS)), 0xFF)
                            << shift;
    }
    return cell;
}

RASTER_STEP bool underlay_cell(canvas_cell_t *cell, const uint32_t texels[BAND_ROWS],
                               const canvas_cell_t *row_shares)
{
    for (size_t y = 0; y < BAND_ROWS; y++) {
        const uint32_t left = WHOLE_PIXEL - (cell->rows[y] >> SHARE_SHIFT);
        cell->rows[y] = add_share(cell->rows[y], texels[y],
                                  (left * row_shares->rows[y] + WHOLE_PIXEL / 2) / WHOLE_PIXEL);
    }
    return is_full(cell);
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
                                 const canvas_cell_t cells[CHUNK_PIXELS], bool is_opaque)
{
    for (size_t y = 0; y < BAND_ROWS; y++) {
        for (size_t x = 0; x < CHUNK_PIXELS; x++) {
            const uint32_t over = cells[x].rows[y];
            colour_t *pixel = &pixels[y * width + x];
            *pixel = is_opaque
                         ? over & COLOUR_WHITE
                         : colour_add(over, share_of(*pixel, WHOLE_PIXEL - (over >> SHARE_SHIFT)));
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
