#include "lib/plan/tile_painter.h"

#include "formats/io/memory.h"
#include "lib/editor/clearance.h"
#include "lib/editor/relief.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_GRID_PIXELS = 7, PALEST_LEVELS = 4 };

typedef struct {
    char model[MAX_TILE_NAME_BYTES + 1];
    cell_set_t omitted;
    uint16_t turns, paving;
    tile_stamp_t stamp;
} known_stamp_t;

typedef struct {
    const tile_t *tile;
    int64_t rank;
} ranked_tile_t;

void tile_painter_clear(tile_painter_t *painter)
{
    for (size_t i = 0; i < COUNT_IN(painter->stamps, known_stamp_t); i++)
        memory_free(ITEMS_IN(painter->stamps, known_stamp_t)[i].stamp.picture.pixels);
    bytes_free(&painter->stamps);
    *painter = (tile_painter_t){0};
}

void tile_painter_paint_plain(tile_painter_t *painter, const plan_canvas_t *canvas,
                              const theme_t *theme, cell_box_t fence)
{
    const picture_t *picture = &canvas->picture;
    const int32_t cell_pixels = (int32_t)ceil(canvas->pixels_per_metre * CELL_METRES);
    const colour_t ground = theme_colour(theme, THEME_GROUND);
    const colour_t beyond = colour_shade(ground, PERCENT(66));
    if (cell_pixels != painter->cell_pixels || memcmp(theme, &painter->theme, sizeof *theme) != 0)
        tile_painter_clear(painter);
    painter->theme = *theme;
    painter->cell_pixels = cell_pixels;
    for (int32_t i = 0; i < picture->width * picture->height; i++)
        picture->pixels[i] = beyond;
    plan_canvas_shade(canvas, fence, colour_shade(ground, PERCENT(80)), ONE);
}

static const tile_stamp_t *find_stamp(tile_painter_t *painter, const parsed_model_t *model,
                                      const tile_t *tile)
{
    const size_t count = COUNT_IN(painter->stamps, known_stamp_t);
    for (size_t i = 0; i < count; i++) {
        const known_stamp_t *known = &ITEMS_IN(painter->stamps, known_stamp_t)[i];
        if (known->turns == tile->turns && known->paving == tile->paving &&
            known->omitted == model->omitted && strcmp(known->model, model->name) == 0)
            return &known->stamp;
    }
    known_stamp_t made = {
        .omitted = model->omitted,
        tile->turns,
        tile->paving,
        model_picture_from_above(model, tile, &painter->theme, painter->cell_pixels)};
    memcpy(made.model, model->name, sizeof made.model);
    bytes_add(&painter->stamps, &made, sizeof made);
    return &ITEMS_IN(painter->stamps, known_stamp_t)[count].stamp;
}

static void copy_stamp(const plan_canvas_t *canvas, const tile_stamp_t *stamp, const tile_t *tile)
{
    const picture_t *picture = &canvas->picture;
    const int32_t left = plan_canvas_column(canvas, tile->x) + stamp->left;
    const int32_t top = plan_canvas_row(canvas, tile->z) + stamp->top;
    const int32_t right = min32(left + stamp->picture.width, picture->width);
    const int32_t bottom = min32(top + stamp->picture.height, picture->height);
    const ratio_t light =
        ONE + min32(tile->height, PALEST_LEVELS * LEVEL_HEIGHT) * PERCENT(15) / LEVEL_HEIGHT;
    for (int32_t y = max32(top, 0); y < bottom; y++) {
        for (int32_t x = max32(left, 0); x < right; x++) {
            const colour_t own = stamp->picture.pixels[(y - top) * stamp->picture.width + x - left];
            const int32_t opacity = (int32_t)(own >> 24);
            colour_t *pixel = &picture->pixels[y * picture->width + x];
            if (opacity == 0xFF)
                *pixel =
                    light != ONE ? colour_shade(own & COLOUR_WHITE, light) : own & COLOUR_WHITE;
            else if (opacity != 0)
                *pixel = colour_add(colour_shade(*pixel, ONE - opacity * ONE / 0xFF),
                                    own & COLOUR_WHITE);
        }
    }
}

/* A shadow, or a prop that leans back, may reach a few cells from its tile. */
static bool may_show(const plan_canvas_t *canvas, const tile_t *tile)
{
    return plan_canvas_column(canvas, tile->x + MAX_MODEL_CELLS + 1) > 0 &&
           plan_canvas_row(canvas, tile->z + MAX_MODEL_CELLS + 1) > 0 &&
           plan_canvas_column(canvas, tile->x - 1) < canvas->picture.width &&
           plan_canvas_row(canvas, tile->z - 1) < canvas->picture.height;
}

static int compare_ranks(const void *a, const void *b)
{
    const ranked_tile_t *first = a;
    const ranked_tile_t *second = b;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

void tile_painter_paint(tile_painter_t *painter, const plan_canvas_t *canvas,
                        const model_library_t *library, const bytes_t *tiles)
{
    if (tiles->size == 0)
        return;
    ranked_tile_t *ranked = memory_zeroed(COUNT_IN(*tiles, tile_t), sizeof *ranked);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_IN(*tiles, tile_t); i++) {
        const tile_t *tile = &ITEMS_IN(*tiles, tile_t)[i];
        const parsed_model_t *model = &library->models[tile->model];
        const int64_t layer = clearance_layer(model);
        const int64_t height = tile->height + clearance_is_elevated(model) * LEVEL_HEIGHT;
        if (may_show(canvas, tile))
            ranked[count++] = (ranked_tile_t){tile, layer << 48 | height << 32 | (int64_t)i};
    }
    qsort(ranked, count, sizeof *ranked, compare_ranks);
    for (size_t i = 0; i < count; i++) {
        const tile_t *tile = ranked[i].tile;
        copy_stamp(canvas, find_stamp(painter, &library->models[tile->model], tile), tile);
    }
    memory_free(ranked);
}

void tile_painter_paint_grid(const plan_canvas_t *canvas)
{
    const picture_t *picture = &canvas->picture;
    if (canvas->pixels_per_metre * CELL_METRES < LEAST_GRID_PIXELS)
        return;
    for (int32_t cell = (int32_t)ceil(canvas->corner.x / CELL_METRES);
         plan_canvas_column(canvas, cell) < picture->width; cell++) {
        colour_t *column = &picture->pixels[max32(plan_canvas_column(canvas, cell), 0)];
        for (int32_t y = 0; y < picture->height; y++, column += picture->width)
            *column = colour_shade(*column, PERCENT(86));
    }
    for (int32_t cell = (int32_t)ceil(canvas->corner.z / CELL_METRES);
         plan_canvas_row(canvas, cell) < picture->height; cell++) {
        const int32_t first = max32(plan_canvas_row(canvas, cell), 0) * picture->width;
        for (int32_t i = first; i < first + picture->width; i++)
            picture->pixels[i] = colour_shade(picture->pixels[i], PERCENT(86));
    }
}
