/* The ground in perspective. The ASIC draws it a band of rows at a time: the land, and then over it
 * whatever crosses that band. Its columns are sent to VRAM at different heights, which banks it. */
#include "ports/megacd/model/painter.h"

enum {
    BAND_ROWS = 8,
    IMAGE_WORD = WORD_RAM_IMAGE + CAR_TILES * TILE_WORDS,
    TEXEL = TRACE_STEP_ONE,
    NOWHERE = 2 * MAP_SIDE * TRACE_START_ONE, /* a trace down here meets nothing */
    FAR_FINE = 2048 * FINE,
};

/* A row of the ground. */
typedef struct {
    int32_t rung[RUNG_VALUES];
    int32_t texture_row;
    int32_t metre_step; /* TEXEL for each metre that a pixel spans */
} row_t;

/* A texture across part of a row. It has texel `u` at `x`, which is in fine pixels. */
typedef struct {
    int32_t left, right;
    int32_t x, u, v, step;
} stripe_t;

typedef struct {
    mcd_painter_t *painter;
    int32_t first_row, count; /* in the image */
    row_t rows[BAND_ROWS];
} band_t;

static void lay(const band_t *band, const stripe_t stripes[], int32_t map)
{
    int32_t left = CONSOLE_WIDTH;
    int32_t right = 0;
    for (const stripe_t *stripe = stripes; stripe < stripes + band->count; stripe++) {
        if (stripe->left < stripe->right) {
            left = min32(left, stripe->left);
            right = max32(right, stripe->right);
        }
    }
    left = max32(left, 0);
    right = min32(right, CONSOLE_WIDTH);
    if (left >= right)
        return;
    const int32_t cells = band->painter->ground.cells + 1;
    asic_job_t job = {
        .priority = map == MAP_LAND ? ASIC_WRITE : ASIC_OVERWRITE,
        .size = map == MAP_LAND ? ASIC_REPEATS : 0,
        .map = (uint16_t)((uint32_t)(WORD_RAM_MAPS + map * MAP_WORDS) / ASIC_ADDRESS_WORDS),
        .last_cell = (uint16_t)(cells - 1),
        .image =
            (uint16_t)((uint32_t)(IMAGE_WORD +
                                  (mul16(left >> 3, cells) + (band->first_row >> 3)) * TILE_WORDS) /
                       ASIC_ADDRESS_WORDS),
        .offset = (uint16_t)((band->first_row & 7) << 3 | (left & 7)),
        .width = (uint16_t)(right - left),
        .height = (uint16_t)band->count,
    };
    uint16_t *trace = mcd_take_traces(band->painter, &job);
    for (const stripe_t *stripe = stripes; stripe < stripes + band->count;
         stripe++, trace += TRACE_WORDS) {
        /* In eighths of a pixel, which give eighths of a texel. */
        const int32_t along = (left * FINE + FINE / 2 - stripe->x + 2 * FAR_FINE) / (FINE / 8) -
                              2 * FAR_FINE / (FINE / 8);
        const bool shows = stripe->left < right && stripe->right > left;
        trace[TRACE_X] = (uint16_t)((uint32_t)stripe->u * TRACE_START_ONE +
                                    ((uint32_t)mul16(along, stripe->step) >> 11));
        trace[TRACE_Y] = shows ? (uint16_t)(stripe->v * TRACE_START_ONE) : NOWHERE;
        trace[TRACE_STEP_X] = (uint16_t)stripe->step;
        trace[TRACE_STEP_Y] = 0;
    }
    band->painter->tally.ground_traces += band->count;
    mcd_run_job(band->painter, &job);
}

static int32_t near_screen(int32_t fine_x)
{
    return clamp32(fine_x, -FAR_FINE, FAR_FINE);
}

static int32_t pixel_of(int32_t fine_x)
{
    return ((fine_x + 4 * FAR_FINE) >> 8) - 4 * FAR_FINE / FINE;
}

/* Picks the level of detail at which a pixel spans less than two texels. */
static void choose_level(stripe_t *stripe, uint32_t step, int32_t levels)
{
    for (; levels > 1 && step >= 2 * TEXEL; levels--, step /= 2)
        stripe->v += TEXTURE_ROWS;
    stripe->step = (int32_t)(step < INT16_MAX ? step : INT16_MAX);
}

static void lay_land(const band_t *band)
{
    stripe_t stripes[BAND_ROWS];
    for (int32_t i = 0; i < band->count; i++) {
        const row_t *row = &band->rows[i];
        stripes[i] = (stripe_t){
            0, CONSOLE_WIDTH,    near_screen(row->rung[RUNG_X + band->painter->own_road]),
            0, row->texture_row, 0};
        choose_level(&stripes[i], (uint32_t)row->metre_step * LAND_TEXELS_PER_METRE, LAND_LEVELS);
    }
    lay(band, stripes, MAP_LAND);
}

static void lay_road(const band_t *band, int32_t road, int32_t texture)
{
    enum { COARSE = 16, LEAST_HALF = 2 * FINE };
    stripe_t stripes[BAND_ROWS];
    for (int32_t i = 0; i < band->count; i++) {
        const row_t *row = &band->rows[i];
        const int32_t half = min32(row->rung[RUNG_HALF_WIDTH + road], FAR_FINE);
        const int32_t reach = half < LEAST_HALF ? -FINE : half + (half >> 2) + (half >> 3);
        const int32_t x = near_screen(row->rung[RUNG_X + road]);
        stripes[i] = (stripe_t){pixel_of(x - reach),
                                pixel_of(x + reach) + 1,
                                x,
                                MAP_SIDE / 2,
                                texture * TEXTURE_ROWS + row->texture_row,
                                0};
        if (half < LEAST_HALF) {
            stripes[i].left = stripes[i].right = 0;
            continue;
        }
        /* Either way the quotient has 16 bits. */
        const uint32_t dividend = ROAD_HALF_TEXELS * TEXEL * (FINE / COARSE);
        const uint16_t divisor = (uint16_t)((uint32_t)half / COARSE);
        choose_level(&stripes[i],
                     half >= 4 * FINE ? quotient16(dividend, divisor)
                                      : 2U * quotient16(dividend / 2, divisor),
                     ROAD_LEVELS);
    }
    lay(band, stripes, MAP_ROADS);
}

/* A texture from a point of a row out to one side of the screen, stretched if need be to reach it.
 */
static stripe_t stripe_outward(int32_t fine_x, int32_t side, int32_t v, int32_t step)
{
    enum { LAST_TEXEL = (MAP_SIDE - 2) * TEXEL, LEAST_PIXELS = 16 };
    const int32_t x = near_screen(fine_x);
    const int32_t pixel = pixel_of(x);
    const int32_t pixels = max32(side < 0 ? pixel : CONSOLE_WIDTH - pixel, LEAST_PIXELS);
    step = min32(step, INT16_MAX);
    if (mul16(pixels, step) > LAST_TEXEL)
        step = quotient16(LAST_TEXEL, (uint16_t)pixels);
    return (stripe_t){side < 0 ? 0 : pixel, side < 0 ? pixel + 1 : CONSOLE_WIDTH, x, 0, v,
                      toward(side, step)};
}

static void lay_water(const band_t *band, int32_t side)
{
    stripe_t stripes[BAND_ROWS];
    for (int32_t i = 0; i < band->count; i++) {
        const row_t *row = &band->rows[i];
        const int32_t shore = row->rung[RUNG_SHORE + (side > 0)];
        stripes[i].left = stripes[i].right = stripes[i].x = stripes[i].u = stripes[i].step = 0;
        if (side < 0 ? shore > 0 : shore < CONSOLE_WIDTH * FINE)
            stripes[i] =
                stripe_outward(shore, side, ROAD_TEXTURE_WATER * TEXTURE_ROWS + row->texture_row,
                               row->metre_step * WATER_TEXELS_PER_METRE);
    }
    lay(band, stripes, MAP_ROADS);
}

static void lay_other_branch(const band_t *band)
{
    const int32_t other = 1 - band->painter->own_road;
    stripe_t stripes[BAND_ROWS];
    for (int32_t i = 0; i < band->count; i++) {
        const int32_t *rung = band->rows[i].rung;
        stripes[i] = stripe_outward((rung[RUNG_X] + rung[RUNG_X + 1]) / 2, 2 * other - 1,
                                    ROAD_TEXTURE_OTHER_LAND * TEXTURE_ROWS, TEXEL);
        if (rung[RUNG_X] == rung[RUNG_X + 1])
            stripes[i].left = stripes[i].right = 0;
    }
    lay(band, stripes, MAP_ROADS);
    if (band->painter->scene->presence[other] > ONE / 8)
        lay_road(band, other, ROAD_TEXTURE_OTHER);
}

static void paint_band(const band_t *band)
{
    const int32_t *top = band->rows[0].rung;
    const int32_t *foot = band->rows[band->count - 1].rung;
    lay_land(band);
    if (top[RUNG_X] != top[RUNG_X + 1] || foot[RUNG_X] != foot[RUNG_X + 1])
        lay_other_branch(band);
    if (top[RUNG_SHORE] > 0 || foot[RUNG_SHORE] > 0)
        lay_water(band, -1);
    if (min32(top[RUNG_SHORE + 1], foot[RUNG_SHORE + 1]) < CONSOLE_WIDTH * FINE)
        lay_water(band, 1);
    lay_road(band, band->painter->own_road, ROAD_TEXTURE_OWN);
}

static void take_row(row_t *row, const mcd_painter_t *painter, const climb_t *climb)
{
    enum { LEAST_SCALE = 16 };
    const int32_t scale = max32(climb->at[RUNG_SCALE], LEAST_SCALE);
    const uint32_t along =
        (uint32_t)(lens_depth(&painter->lens, scale) + painter->scene->stripe_phase);
    for (size_t i = 0; i < RUNG_VALUES; i++)
        row->rung[i] = climb->at[i];
    row->texture_row = (int32_t)(along / (STRIPE_PERIOD / TEXTURE_ROWS) % TEXTURE_ROWS);
    row->metre_step = quotient16(TEXEL * FINE, (uint16_t)scale);
}

static void paint_image(mcd_painter_t *painter)
{
    const ground_t *ground = &painter->ground;
    band_t band;
    band.painter = painter;
    climb_t climb = lens_begin_climb(&painter->lens);
    for (int32_t end = ground->rows + 2 * BANK_ROWS; end > 0; end = band.first_row) {
        band.first_row = max32(0, end - BAND_ROWS);
        band.count = end - band.first_row;
        for (int32_t i = band.count - 1; i >= 0; i--) {
            lens_climb(&climb, climb.line > ground->doubled_line ? 2 : 1);
            take_row(&band.rows[i], painter, &climb);
        }
        paint_band(&band);
    }
}

int32_t mcd_bank_shift(const ground_t *ground, int32_t x)
{
    enum { PER_PIXEL = BANK_ROWS * FINE * 16 / (CONSOLE_WIDTH / 2) };
    return mul16(fixed_mul(PER_PIXEL, ground->bank), CONSOLE_WIDTH / 2 - x) / 16;
}

static void deliver(mcd_painter_t *painter)
{
    const ground_t *ground = &painter->ground;
    const int32_t first_tile = mcd_page_tile(painter, 0);
    const uint16_t *image = &painter->word_ram[IMAGE_WORD];
    for (int32_t column = 0, tile = first_tile; column < SCREEN_COLUMNS; column++) {
        const int32_t shift = mcd_bank_shift(ground, column * TILE_SIDE + TILE_SIDE / 2);
        const int32_t skipped_rows = (BANK_ROWS * FINE + FINE / 2 - shift) >> 8;
        queue_add(&painter->delivery.hidden, tile * TILE_WORDS,
                  &image[(size_t)2 * (size_t)skipped_rows], 2 * ground->rows);
        image += (size_t)(ground->cells + 1) * TILE_WORDS;
        for (int32_t cell = 0; cell < ground->cells; cell++)
            painter->ground_names[cell][column] =
                (uint16_t)(PALETTE_GROUND << NAME_PALETTE_SHIFT | tile++);
    }
    for (int32_t cell = 0; cell < ground->cells; cell++)
        queue_add(&painter->delivery.hidden,
                  mcd_names_at(NAMES_GROUND + (painter->page != 0 ? GROUND_CELLS : 0) + cell),
                  painter->ground_names[cell], SCREEN_COLUMNS);
}

void mcd_paint_ground(mcd_painter_t *painter)
{
    ground_t *ground = &painter->ground;
    ground->top_line = min32(painter->lens.top_line, ground->end_line);
    /* Pairs of lines keep their places as the horizon moves, or the ground would shimmer. */
    ground->doubled_line = min32((ground->top_line + SHARP_ROWS + 1) & ~1, ground->end_line);
    ground->rows =
        ground->doubled_line - ground->top_line + ((ground->end_line - ground->doubled_line) >> 1);
    ground->cells = (ground->rows + TILE_SIDE - 1) >> 3;
    ground->bank = painter->scene->bend;
    painter->fresh_tiles = mul16(ground->cells, SCREEN_COLUMNS);
    if (ground->rows > 0) {
        paint_image(painter);
        deliver(painter);
    }
}
