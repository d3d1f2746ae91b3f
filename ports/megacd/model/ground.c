/* The ground in perspective. The ASIC draws the land, and then whatever lies on it, in bands of
 * rows that are no wider than they need be. Its columns are sent to VRAM at different heights,
 * which banks it. */
#include "ports/megacd/model/painter.h"

enum {
    TEXEL = TRACE_STEP_ONE,
    TEXTURE_STRIDE = TEXTURE_ROWS * TRACE_START_ONE,
    EIGHTHS = 8, /* of a pixel, which give eighths of a texel */
    SCREEN_EIGHTHS = CONSOLE_WIDTH * EIGHTHS,
    FURTHEST_EIGHTHS = 1800 * EIGHTHS,
};

/* A texture across one row, which has the layer's texel at `x`. */
typedef struct {
    int16_t x, step;
    uint16_t v; /* as in a trace */
} stripe_t;

/* What every layer needs of a row. */
typedef struct {
    uint16_t land_step, texture_row;
} depth_t;

typedef struct {
    mcd_painter_t *painter;
    int32_t first_row, count; /* in the image */
    road_scanline_t *scanlines;
    const depth_t *depths;
} band_t;

/* What lies on the land in one band. */
typedef struct {
    int32_t texel;
    int32_t left, right; /* in eighths */
} layer_t;

/* The job for a band, from one pixel up to another. */
static inline asic_job_t job_of(const band_t *band, int32_t map, int32_t left, int32_t right)
{
    const int32_t cells = band->painter->ground.cells + 1;
    const int32_t first_cell = mul16(left >> 3, cells) + (band->first_row >> 3);
    return (asic_job_t){
        .priority = map == MAP_LAND ? ASIC_WRITE : ASIC_OVERWRITE,
        .size = map == MAP_LAND ? ASIC_REPEATS : 0,
        .map = asic_address(WORD_RAM_MAPS + map * MAP_WORDS),
        .last_cell = (uint16_t)(cells - 1),
        .image = asic_address(GROUND_IMAGE + first_cell * TILE_WORDS),
        .offset = (uint16_t)(left & 7),
        .width = (uint16_t)(right - left),
        .height = (uint16_t)band->count,
    };
}

/* Where a trace starts, from the layer's texel. `first_x` is the middle of the job's first pixel.
 */
static inline uint16_t start_of(stripe_t stripe, int16_t first_x)
{
    return (uint16_t)((uint32_t)mul16(first_x - stripe.x, stripe.step) << 5 >> 16);
}

static inline void set_trace(uint16_t *trace, uint16_t x, uint16_t y, int16_t step)
{
    trace[TRACE_START_X] = x;
    trace[TRACE_START_Y] = y;
    trace[TRACE_STEP_X] = (uint16_t)step;
    trace[TRACE_STEP_Y] = 0;
}

static void draw_layer(const band_t *band, const stripe_t stripes[], layer_t layer)
{
    const int32_t left = max32(layer.left, 0) >> 3;
    const int32_t right = min32(shift_down(layer.right, 3) + 1, CONSOLE_WIDTH);
    if (left >= right)
        return;
    asic_job_t job = job_of(band, MAP_ROADS, left, right);
    uint16_t *trace = band->painter->next_trace;
    for (const stripe_t *stripe = stripes, *end = stripes + band->count; stripe < end;
         stripe++, trace += TRACE_WORDS) {
        const uint16_t x = (uint16_t)(layer.texel * TRACE_START_ONE +
                                      start_of(*stripe, (int16_t)(left * EIGHTHS + EIGHTHS / 2)));
        set_trace(trace, x,
                  trace_is_on_diagonal(x, stripe->v) ? stripe->v ^ TRACE_START_ONE : stripe->v,
                  stripe->step);
    }
    mcd_add_ground_job(band->painter, &job);
}

static int16_t eighths_of(int32_t fine_x)
{
    const int32_t x = shift_down(fine_x, 5);
    return (int16_t)((uint32_t)x + FURTHEST_EIGHTHS <= 2 * FURTHEST_EIGHTHS
                         ? x
                         : toward(x, FURTHEST_EIGHTHS));
}

/* Picks the level of detail at which a pixel spans less than two texels. */
static inline stripe_t stripe_of(int16_t x, uint16_t step, uint16_t v)
{
    for (; step >= 2 * TEXEL; step /= 2)
        v += TEXTURE_STRIDE;
    return (stripe_t){x, (int16_t)step, v};
}

_Static_assert(INT16_MAX >> (LAND_LEVELS - 1) < 2 * TEXEL &&
                   UINT16_MAX >> (ROAD_LEVELS - 1) < 2 * TEXEL,
               "there is a level for every step");

static void draw_land(const band_t *all, depth_t depths[], int32_t road)
{
    enum {
        METRE_STEP = LAND_TEXELS_PER_METRE * TEXEL,
        LEAST_SCALE = METRE_STEP * FINE / INT16_MAX + 1
    };
    _Static_assert(METRE_STEP == (int)METRE && STRIPE_PERIOD == TEXTURE_ROWS * METRE,
                   "a step gives a depth");
    const int32_t focal_pixels = all->painter->projector.focal_pixels;
    const int32_t phase = all->painter->scene->stripe_phase;
    asic_job_t job = job_of(all, MAP_LAND, 0, CONSOLE_WIDTH);
    uint16_t *trace = all->painter->next_trace;
    for (road_scanline_t *scanline = all->scanlines, *end = scanline + all->count; scanline < end;
         scanline++, depths++, trace += TRACE_WORDS) {
        const uint16_t step = quotient16(METRE_STEP * FINE,
                                         (uint16_t)max32((*scanline)[SCANLINE_SCALE], LEAST_SCALE));
        const uint16_t metres =
            (uint16_t)((uint32_t)(mul16(step, focal_pixels) + phase) << 2 >> 16);
        *depths = (depth_t){step, (uint16_t)(metres % TEXTURE_ROWS * TRACE_START_ONE)};
        const stripe_t stripe =
            stripe_of(eighths_of((*scanline)[SCANLINE_X + road]), step, depths->texture_row);
        /* The land repeats across its map, whose right half is clear of the diagonal. */
        set_trace(trace, start_of(stripe, EIGHTHS / 2) | MAP_SIDE / 2 * TRACE_START_ONE, stripe.v,
                  stripe.step);
    }
    mcd_add_ground_job(all->painter, &job);
}

static void draw_road(const band_t *band, int32_t road, int32_t texture)
{
    enum { DIVIDEND = ROAD_HALF_TEXELS * TEXEL * EIGHTHS, LEAST_HALF = DIVIDEND / UINT16_MAX + 1 };
    const uint16_t v = (uint16_t)(texture * TEXTURE_STRIDE);
    const depth_t *depth = band->depths;
    int16_t left = SCREEN_EIGHTHS;
    int16_t right = -1;
    stripe_t stripes[GROUND_BAND_ROWS];
    stripe_t *stripe = stripes;
    for (road_scanline_t *scanline = band->scanlines, *end = scanline + band->count; scanline < end;
         scanline++, stripe++, depth++) {
        const int32_t *values = &(*scanline)[road];
        const int16_t x = eighths_of(values[SCANLINE_X]);
        const int16_t half =
            (int16_t)min32(shift_down(values[SCANLINE_HALF_WIDTH], 5), FURTHEST_EIGHTHS * 3 / 4);
        const int16_t reach = (int16_t)(half + (half >> 2) + (half >> 3));
        if (half < LEAST_HALF) {
            *stripe = (stripe_t){.v = TRACE_NOWHERE};
            continue;
        }
        *stripe =
            stripe_of(x, quotient16(DIVIDEND, (uint16_t)half), (uint16_t)(v + depth->texture_row));
        if ((int16_t)(x - reach) < left)
            left = (int16_t)(x - reach);
        if ((int16_t)(x + reach) > right)
            right = (int16_t)(x + reach);
    }
    draw_layer(band, stripes, (layer_t){MAP_SIDE / 2, left, right});
}

/* A texture from a point of a row out to one side of the screen, stretched if need be to reach it.
 * The layer grows to hold it. */
static inline void extend_to_edge(stripe_t *stripe, layer_t *layer, int32_t side, int32_t fine_x,
                                  uint16_t step)
{
    enum { LAST_TEXEL = (MAP_SIDE - 2) * TEXEL * EIGHTHS };
    const int16_t x = stripe->x = eighths_of(fine_x);
    const int32_t width = side < 0 ? x : SCREEN_EIGHTHS - x;
    if (width <= 0) {
        stripe->v = TRACE_NOWHERE;
        stripe->step = 0;
        return;
    }
    if (mul16(width, step) > LAST_TEXEL)
        step = quotient16(LAST_TEXEL, (uint16_t)width);
    stripe->step = (int16_t)(side < 0 ? -step : step);
    layer->left = side < 0 ? 0 : min32(layer->left, x);
    layer->right = side < 0 ? max32(layer->right, x) : SCREEN_EIGHTHS;
}

static void draw_water(const band_t *band, int32_t side)
{
    const size_t value = SCANLINE_SHORE + (side > 0);
    const int32_t top = band->scanlines[0][value];
    const int32_t foot = band->scanlines[band->count - 1][value];
    if (side < 0 ? max32(top, foot) <= 0 : min32(top, foot) >= CONSOLE_WIDTH * FINE)
        return;
    layer_t layer = {0, SCREEN_EIGHTHS, -1};
    stripe_t stripes[GROUND_BAND_ROWS];
    stripe_t *stripe = stripes;
    const depth_t *depth = band->depths;
    for (road_scanline_t *scanline = band->scanlines, *end = scanline + band->count; scanline < end;
         scanline++, stripe++, depth++) {
        stripe->v = (uint16_t)(ROAD_TEXTURE_WATER * TEXTURE_STRIDE + depth->texture_row);
        extend_to_edge(stripe, &layer, side, (*scanline)[value],
                       depth->land_step / (LAND_TEXELS_PER_METRE / WATER_TEXELS_PER_METRE));
    }
    draw_layer(band, stripes, layer);
}

static void draw_other_branch(const band_t *band, int32_t other)
{
    const int32_t *top = band->scanlines[0];
    const int32_t *foot = band->scanlines[band->count - 1];
    if (top[SCANLINE_X] == top[SCANLINE_X + 1] && foot[SCANLINE_X] == foot[SCANLINE_X + 1])
        return;
    layer_t layer = {0, SCREEN_EIGHTHS, -1};
    stripe_t stripes[GROUND_BAND_ROWS];
    stripe_t *stripe = stripes;
    for (road_scanline_t *scanline = band->scanlines, *end = scanline + band->count; scanline < end;
         scanline++, stripe++) {
        const int32_t *xs = &(*scanline)[SCANLINE_X];
        stripe->v = ROAD_TEXTURE_OTHER_LAND * TEXTURE_STRIDE;
        extend_to_edge(stripe, &layer, 2 * other - 1,
                       xs[0] != xs[1] ? shift_down(xs[0] + xs[1], 1)
                                      : toward(2 * other - 1, OFF_SCREEN),
                       TEXEL / 8);
    }
    draw_layer(band, stripes, layer);
    if (layer.left <= layer.right && band->painter->scene->presence[other] > ONE / 8)
        draw_road(band, other, ROAD_TEXTURE_OTHER);
}

static void paint_image(mcd_painter_t *painter)
{
    const mcd_ground_t *ground = &painter->ground;
    const projector_t *projector = &painter->projector;
    const int32_t road = projector->has_fork ? painter->own_road : 0;
    const int32_t rows = ground->rows + 2 * BANK_ROWS;
    const int32_t sharp_rows = BANK_ROWS + ground->doubled_line - ground->top_line;
    road_scanline_t scanlines[MOST_GROUND_ROWS];
    depth_t depths[MOST_GROUND_ROWS];
    projector_scan_ground(projector, scanlines, ground->top_line - BANK_ROWS, sharp_rows, 0);
    projector_scan_ground(projector, &scanlines[sharp_rows], ground->doubled_line,
                          rows - sharp_rows, 1);
    draw_land(&(band_t){painter, 0, rows, scanlines, depths}, depths, road);
    for (int32_t row = 0; row < rows; row += GROUND_BAND_ROWS) {
        const band_t band = {painter, row, min32(rows - row, GROUND_BAND_ROWS), &scanlines[row],
                             &depths[row]};
        if (projector->has_fork)
            draw_other_branch(&band, 1 - road);
        if (projector->has_water[0])
            draw_water(&band, -1);
        if (projector->has_water[1])
            draw_water(&band, 1);
        draw_road(&band, road, ROAD_TEXTURE_OWN);
    }
}

/* The names of a page's ground change only with its height. */
static void name_cells(mcd_painter_t *painter)
{
    const int32_t cells = painter->ground.cells;
    if (painter->named_cells[painter->page] == cells)
        return;
    painter->named_cells[painter->page] = cells;
    for (int32_t cell = 0; cell < cells; cell++) {
        uint16_t *names = painter->ground_names[cell];
        uint16_t name =
            (uint16_t)(PALETTE_GROUND << NAME_PALETTE_SHIFT | mcd_page_tile(painter, cell));
        dma_queue_add(&painter->upload.hidden, mcd_names_at(painter->ground.first_names + cell),
                      names, SCREEN_COLUMNS);
        for (const uint16_t *end = names + SCREEN_COLUMNS; names < end;
             name = (uint16_t)(name + cells))
            *names++ = name;
    }
}

void mcd_queue_ground(mcd_painter_t *painter)
{
    const mcd_ground_t *ground = &painter->ground;
    const int32_t column_words = ground->cells * TILE_WORDS;
    const int32_t words = 2 * ground->rows;
    const int32_t step = TILE_SIDE * ground->bank_slope;
    const uint16_t *image = &painter->word_ram[GROUND_IMAGE];
    int32_t to_word = mcd_page_tile(painter, 0) * TILE_WORDS;
    int32_t skipped = BANK_ROWS * BANK_ONE + BANK_ONE / 2 -
                      mul16(ground->bank_slope, CONSOLE_WIDTH / 2 - TILE_SIDE / 2);
    dma_transfer_t *transfer =
        dma_queue_reserve(&painter->upload.hidden, SCREEN_COLUMNS, words * SCREEN_COLUMNS);
    for (const dma_transfer_t *end = transfer + SCREEN_COLUMNS; transfer < end; transfer++) {
        *transfer = (dma_transfer_t){image + 2 * ((uint32_t)skipped / BANK_ONE), (uint16_t)to_word,
                                     (uint16_t)words};
        image += column_words + TILE_WORDS;
        to_word += column_words;
        skipped += step;
    }
    name_cells(painter);
}

void mcd_size_ground(mcd_painter_t *painter)
{
    mcd_ground_t *ground = &painter->ground;
    ground->rows =
        ground->doubled_line - ground->top_line + ((ground->end_line - ground->doubled_line) >> 1);
    ground->cells = (ground->rows + TILE_SIDE - 1) >> 3;
    ground->bank_slope =
        fixed_mul(BANK_ROWS * BANK_ONE / (CONSOLE_WIDTH / 2), painter->scene->bend);
    painter->dynamic_tiles = mul16(ground->cells, SCREEN_COLUMNS);
}

void mcd_paint_ground(mcd_painter_t *painter)
{
    mcd_ground_t *ground = &painter->ground;
    ground->top_line = min32(painter->projector.top_line, ground->end_line);
    /* Pairs of lines keep their places as the horizon moves, or the ground would shimmer. */
    ground->doubled_line = min32((ground->top_line + SHARP_ROWS + 1) & ~1, ground->end_line);
    ground->first_names = NAMES_GROUND + (painter->page != 0 ? GROUND_CELLS : 0);
    mcd_size_ground(painter);
    if (ground->rows > 0) {
        paint_image(painter);
        mcd_queue_ground(painter);
    }
}
