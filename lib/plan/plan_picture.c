#include "lib/plan/plan_picture.h"

#include "lib/editor/relief.h"
#include "lib/editor/stunt_plan.h"

#include <math.h>

enum {
    GOLD = 0xFFD23C,
    CYAN = 0x46DCFF,
    GREEN = 0x28E65A,
    RED = 0xF0283C,
    PINK = 0xFF50C8,
    DARK = 0x141428,
    LANE_STEPS = 8,
    LEAST_ARROW_PENS = 6, /* of a cell's side */
    LEAST_NUMBER_PENS = 14,
};

static double cell_pens(const plan_canvas_t *canvas)
{
    return CELL_METRES * canvas->pixels_per_metre / canvas->pen_pixels;
}

static const theme_t *theme_of(const editor_t *editor)
{
    return &editor->preview.track.stages[editor->caret.stage].theme;
}

static vector_t lane_point(const stunt_layout_t *layout, int32_t piece, int32_t step)
{
    const lane_ref_t ref = layout->road[piece].lane_ref;
    return tile_grid_point(&layout->grid, ref,
                           tile_grid_last_point(&layout->grid, ref) * step / LANE_STEPS);
}

static void draw_lane(const plan_canvas_t *canvas, const stunt_layout_t *layout, int32_t piece,
                      double width, colour_t colour)
{
    for (int32_t step = 0; step < LANE_STEPS; step++)
        plan_canvas_line(canvas, plan_point_of(lane_point(layout, piece, step)),
                         plan_point_of(lane_point(layout, piece, step + 1)), width, colour);
}

/* The arrows are near a piece's end, where the branches of a split have parted. */
static void draw_route(const plan_canvas_t *canvas, const stunt_layout_t *layout)
{
    const double size = fmin(0.28 * cell_pens(canvas), 5);
    for (int32_t piece = layout->road_length - 1; piece >= 0; piece--) {
        const colour_t colour = piece < layout->main_length ? GOLD : CYAN;
        const plan_point_t at = plan_point_of(lane_point(layout, piece, LANE_STEPS - 2));
        const plan_point_t end = plan_point_of(lane_point(layout, piece, LANE_STEPS));
        if (!layout->road[piece].is_reached)
            draw_lane(canvas, layout, piece, 0.8, RED);
        else if (piece == 0)
            plan_canvas_arrow(canvas, plan_point_of(lane_point(layout, 0, LANE_STEPS / 2)), end,
                              fmax(1.8 * size, 6), GREEN);
        else if (cell_pens(canvas) >= LEAST_ARROW_PENS)
            plan_canvas_arrow(canvas, at, end, size, colour);
        else
            draw_lane(canvas, layout, piece, 0.8, colour);
    }
}

static void draw_level(const plan_canvas_t *canvas, grid_cell_t cell, length_t height, double down,
                       colour_t colour)
{
    char text[16];
    snprintf(text, sizeof text, "%.3g", round(4.0 * height / LEVEL_LENGTH) / 4);
    plan_canvas_text(canvas,
                     (plan_point_t){(cell.x + 0.07) * CELL_METRES, (cell.z + down) * CELL_METRES},
                     text, colour);
}

/* In levels: of each hilltop, and of each piece that ends above the ground. */
static void draw_heights(const plan_canvas_t *canvas, const stunt_layout_t *layout)
{
    const tile_grid_t *grid = &layout->grid;
    for (size_t i = 0; i < stunt_layout_tile_count(layout); i++) {
        const tile_t *tile = tile_grid_tile(grid, i);
        if (text_names_match(tile_grid_model(grid, i)->name, "hill"))
            draw_level(canvas, (grid_cell_t){tile->x, tile->z},
                       tile->height * HEIGHT_UNIT + LEVEL_LENGTH, 0.07, 0x284628);
    }
    for (int32_t piece = 0; piece < layout->road_length; piece++) {
        const tile_t *tile = tile_grid_tile(grid, layout->road[piece].lane_ref.tile);
        const lane_end_t exit = stunt_layout_exit(layout, piece);
        if (exit.joint == JOINT_RAISED || tile->height > tile->floor + LEVEL_HEIGHT / 8)
            draw_level(canvas, stunt_layout_last_cell(layout, piece), exit.at.y, 0.62,
                       COLOUR_WHITE);
    }
}

static void shade_tiles(const plan_canvas_t *canvas, const stunt_layout_t *layout,
                        const bytes_t *tiles, colour_t colour)
{
    for (size_t i = 0; i < COUNT_IN(*tiles, tile_t); i++)
        plan_canvas_shade(canvas, stunt_layout_tile_box(layout, &ITEMS_IN(*tiles, tile_t)[i]),
                          colour, PERCENT(30));
}

static void draw_cursor(const plan_canvas_t *canvas, const stunt_plan_t *plan)
{
    const bool has_box = plan->is_pressed && !plan->drags_selection && plan->tool != PLAN_ROAD;
    const cell_box_t box = cell_box_between(has_box ? plan->anchor : plan->cursor, plan->cursor);
    const bool objects = plan->objection.verdict != VERDICT_OK;
    for (size_t i = 0; i < tile_group_count(&plan->selection); i++)
        plan_canvas_shade(canvas, tile_group_at(&plan->selection, i)->box, COLOUR_WHITE,
                          PERCENT(24));
    if (tile_group_count(&plan->selection) != 0)
        plan_canvas_outline(canvas, tile_group_bounds(&plan->selection), 1.2, PINK);
    for (size_t i = 0; objects && plan->is_pressed && plan->tool == PLAN_ROAD &&
                       i < COUNT_IN(plan->stroke, grid_cell_t);
         i++)
        plan_canvas_shade(canvas, cell_box_of(ITEMS_IN(plan->stroke, grid_cell_t)[i]), RED,
                          PERCENT(40));
    plan_canvas_outline(canvas, box, 2, DARK);
    plan_canvas_outline(canvas, box, 1, objects ? RED : COLOUR_WHITE);
}

static void draw_stunt_track(const plan_canvas_t *canvas, tile_painter_t *painter,
                             const editor_t *editor)
{
    const stunt_layout_t *layout = editor->layout;
    const stunt_plan_t *plan = editor->plan;
    const model_library_t *library = &layout->grid.library;
    tile_painter_paint_plain(painter, canvas, theme_of(editor), stunt_layout_fence(layout));
    tile_painter_paint(painter, canvas, library, &layout->grid.tiles);
    tile_painter_paint_grid(canvas);
    if (cell_pens(canvas) >= LEAST_NUMBER_PENS)
        draw_heights(canvas, layout);
    draw_route(canvas, layout);
    shade_tiles(canvas, layout, &plan->old_tiles, RED);
    tile_painter_paint(painter, canvas, library, &plan->new_tiles);
    shade_tiles(canvas, layout, &plan->new_tiles, CYAN);
    if (!plan->is_active || plan->tool == PLAN_SELECT)
        draw_lane(canvas, layout, editor->caret.index, 1.2, GOLD);
    draw_cursor(canvas, plan);
    for (size_t i = 0; i < COUNT_IN(layout->loose_ends, loose_end_t); i++)
        plan_canvas_marker(canvas,
                           plan_point_of(ITEMS_IN(layout->loose_ends, loose_end_t)[i].lane_end.at),
                           fmin(fmax(0.2 * cell_pens(canvas), 2), 4), RED);
}

static void draw_road(const plan_canvas_t *canvas, const editor_t *editor)
{
    static const colour_t colours[] = {
        [MAP_LINE_ROAD] = COLOUR_WHITE, [MAP_LINE_START] = GREEN, [MAP_LINE_CARET] = GOLD};
    const editor_map_line_t *lines = ITEMS_IN(editor->map_lines, editor_map_line_t);
    const size_t count = COUNT_IN(editor->map_lines, editor_map_line_t);
    const colour_t ground = colour_shade(theme_colour(theme_of(editor), THEME_GROUND), PERCENT(45));
    for (int32_t i = 0; i < canvas->picture.width * canvas->picture.height; i++)
        canvas->picture.pixels[i] = ground;
    for (size_t i = 0; i < 2 * count; i++) {
        const editor_map_line_t *line = &lines[i < count ? i : i - count];
        plan_canvas_line(canvas, (plan_point_t){line->from[0], line->from[1]},
                         (plan_point_t){line->to[0], line->to[1]}, i < count ? 5 : 3.5,
                         i < count ? DARK : colours[line->kind]);
    }
}

/* From blue where it was slow to red where it was fast. A reset leaves a break. */
static void draw_ai_lap(const plan_canvas_t *canvas, const ai_lap_t *lap, int32_t stage)
{
    const ai_place_t *line = ITEMS_IN(lap->line, ai_place_t);
    for (size_t i = 1; i < COUNT_IN(lap->line, ai_place_t); i++) {
        const double step_m =
            hypot(line[i].at.x - line[i - 1].at.x, line[i].at.z - line[i - 1].at.z);
        if (line[i].stage == stage && line[i - 1].stage == stage && step_m < CELL_METRES / 3.0)
            plan_canvas_line(canvas, line[i - 1].at, line[i].at, 1.2,
                             colour_mix(0x3282FF, 0xFF3CA0, line[i].pace));
    }
    for (size_t i = 0; i < COUNT_IN(lap->mishaps, mishap_t); i++) {
        const mishap_t *mishap = &ITEMS_IN(lap->mishaps, mishap_t)[i];
        if (mishap->place.stage == stage)
            plan_canvas_marker(canvas, mishap->place.at, 4,
                               mishap->kind == MISHAP_STUCK ? DARK : 0xFF7814);
    }
}

void plan_picture_draw(const plan_canvas_t *canvas, tile_painter_t *painter, const editor_t *editor)
{
    if (editor->layout != NULL)
        draw_stunt_track(canvas, painter, editor);
    else
        draw_road(canvas, editor);
    if (editor->lap != NULL)
        draw_ai_lap(canvas, editor->lap, editor->caret.stage);
}
