/* Editing a stunt track, a piece at a time at the end of its road. */
#include "cli/editor/craft.h"
#include "cli/editor/offers.h"
#include "engine/stunt/route.h"
#include "engine/stunt/stunt.h"

#include <math.h>
#include <string.h>

/* Each kind of offer has a row, and these come after them. */
enum { ROW_SURFACE = OFFER_KINDS, ROW_CLEAR, ROW_THEME, ROW_NAME, ROW_COUNT };

enum { PAVING_COUNT = SURFACE_ICE + 1, RUN_UP_PIECES = 4, PLAN_STEPS = 8 };

static void survey(editor_t *editor)
{
    editor->yard = yard_open(document_root(&editor->document, "a track"));
    editor->caret.index = min32(editor->caret.index, editor->yard->road_length - 1);
}

static offer_t offer_in(const editor_t *editor, int32_t row)
{
    return row < OFFER_KINDS ? offer_find(editor->yard, editor->caret.index, (offer_kind_t)row,
                                          editor->variants[row])
                             : (offer_t){0};
}

static size_t caret_tile(const editor_t *editor)
{
    return editor->yard->road[editor->caret.index].passage.tile;
}

static int32_t count_loose(const yard_t *yard)
{
    int32_t count = 0;
    for (size_t tile = 0; tile < yard_tile_count(yard); tile++)
        count += yard_is_loose(yard, tile);
    return count;
}

static line_t line_of(const editor_t *editor, int32_t row)
{
    static const char *const labels[ROW_COUNT] = {"straight", "left",  "right",  "up",
                                                  "down",     "stunt", "finish", "scenery",
                                                  "surface",  "clear", "theme",  "name"};
    const yard_t *yard = editor->yard;
    line_t line;
    switch (row) {
    case ROW_SURFACE:
        return craft_line(labels[row], LINE_CHOICE, "%s",
                          surface_names[site_tile(&yard->site, caret_tile(editor))->paving]);
    case ROW_CLEAR:
        line = craft_line(labels[row], LINE_BUTTON, "%d loose", (int)count_loose(yard));
        line.is_dim = count_loose(yard) == 0;
        return line;
    case ROW_THEME:
        return craft_line(labels[row], LINE_CHOICE, "%s", craft_theme(editor->outline));
    case ROW_NAME:
        return craft_line(labels[row], LINE_TEXT, "%s",
                          json_string_value(json_object_get(editor->outline, "name")));
    default: {
        const offer_t offer = offer_in(editor, row);
        line = craft_line(labels[row], offer.choice_count > 1 ? LINE_CHOICE : LINE_BUTTON, "%s",
                          offer.label != NULL ? offer.label : "");
        line.is_dim = offer.label == NULL;
        return line;
    }
    }
}

static void place(editor_t *editor, json_t *outline)
{
    const offer_t offer = offer_in(editor, editor->row);
    if (offer.label == NULL) {
        fault_set(&editor->remark, VERDICT_ERROR,
                  editor->row == OFFER_SCENERY || editor->yard->road[editor->caret.index].is_open
                      ? "nothing of that kind fits here"
                      : "the road goes on from here; remove a piece to make room");
        return;
    }
    yard_write(editor->yard, &offer.work, outline);
    if (editor->row == OFFER_SCENERY)
        return;
    editor->caret.index += (int32_t)offer.work.count;
    /* Other things fit now, so the old choices mean nothing. */
    memset(editor->variants, 0, OFFER_SCENERY * sizeof *editor->variants);
}

static void repave(editor_t *editor, json_t *outline, int32_t way)
{
    tile_t *tile = site_tile(&editor->yard->site, caret_tile(editor));
    const uint16_t old = tile->paving;
    tile->paving = (uint16_t)craft_turn(old, way, PAVING_COUNT);
    yard_write(editor->yard, &(work_t){0}, outline);
    tile->paving = old;
}

static void turn(editor_t *editor, json_t *outline, int32_t way)
{
    const int32_t row = editor->row;
    if (row == ROW_SURFACE)
        repave(editor, outline, way);
    else if (row == ROW_THEME)
        craft_turn_theme(outline, way);
    else
        editor->variants[row] =
            craft_turn(editor->variants[row], way, offer_in(editor, row).choice_count);
}

static void act(editor_t *editor, json_t *outline, actions_t actions)
{
    const yard_t *yard = editor->yard;
    const int32_t way = actions_way(actions, ACTION_LEFT, ACTION_RIGHT);
    int32_t *index = &editor->caret.index;
    if (way != 0)
        turn(editor, outline, way);
    else if (actions_have(actions, ACTION_SELECT) && editor->row < OFFER_KINDS)
        place(editor, outline);
    else if (actions_have(actions, ACTION_SELECT) && editor->row == ROW_CLEAR &&
             count_loose(yard) != 0)
        yard_write(yard, &(work_t){.removes_loose = true}, outline);
    else if (actions_have(actions, ACTION_DELETE) && *index == 0)
        fault_set(&editor->remark, VERDICT_ERROR, "the start stays");
    else if (actions_have(actions, ACTION_DELETE))
        yard_write(yard, &(work_t){(*index)--, .removes_piece = true}, outline);
    else
        *index =
            clamp32(*index + actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD) +
                        yard->road_length * actions_way(actions, ACTION_TO_START, ACTION_TO_END),
                    0, yard->road_length - 1);
}

static void take_text(editor_t *editor, json_t *outline)
{
    outline_set_text(outline, "name", editor->typed);
}

/* It is paved unlike the road, to tell it from what has been placed. */
static void add_offer(const editor_t *editor, json_t *outline)
{
    offer_t offer = offer_in(editor, editor->row);
    for (tile_t *tile = offer.work.tiles; tile < offer.work.tiles + offer.work.count; tile++)
        tile->paving = tile->paving != SURFACE_ICE ? SURFACE_ICE : SURFACE_DIRT;
    if (offer.label != NULL)
        yard_write(editor->yard, &offer.work, outline);
}

static void plot(editor_t *editor, const tile_t *tile, mark_kind_t kind)
{
    const design_t *design = &editor->yard->site.library.designs[tile->model];
    const vector_t origin = design_origin(design, tile);
    for (const lane_t *lane = design->lanes; lane < design->lanes + design->lane_count; lane++) {
        const size_t last = COUNT_IN(lane->points, lane_point_t) - 1;
        const size_t steps = last < PLAN_STEPS ? last : PLAN_STEPS;
        plan_line_t line = {.kind = kind};
        for (size_t i = 0; i <= steps; i++) {
            const vector_t at = vector_add(
                origin,
                tile_offset(tile, ITEMS_IN(lane->points, lane_point_t)[last * i / steps].at));
            line = (plan_line_t){
                {line.to[0], line.to[1]}, {(double)at.x / METRE, (double)at.z / METRE}, kind};
            if (i != 0)
                bytes_add(&editor->plan, &line, sizeof line);
        }
    }
}

/* In cells, as a driver at the end of the road would see it. */
static void say_where_start_is(editor_t *editor)
{
    const yard_t *yard = editor->yard;
    const port_t end = yard_exit(yard, yard->road_length - 1);
    const vector_t gap =
        vector_sub(site_port(&yard->site, yard->road[0].passage, false).at, end.at);
    const double ahead = round(2.0 * vector_dot(gap, end.heading) / CELL_LENGTH) / 2;
    const double right =
        round(2.0 * vector_dot(gap, vector_turned(end.heading, 1)) / CELL_LENGTH) / 2;
    snprintf(editor->status, sizeof editor->status, "open; cells to the start: %g %s, %g %s",
             fabs(ahead), ahead < 0 ? "back" : "ahead", fabs(right), right < 0 ? "left" : "right");
}

static void describe(editor_t *editor)
{
    const yard_t *yard = editor->yard;
    const offer_t offer = offer_in(editor, editor->row);
    const world_t *world = &editor->preview.track.world;
    for (size_t tile = 0; tile < yard_tile_count(yard); tile++) {
        const mark_kind_t kind = tile == yard->road[0].passage.tile ? MARK_START : MARK_ROAD;
        plot(editor, site_tile(&yard->site, tile), yard->is_reached[tile] ? kind : MARK_LOOSE);
    }
    plot(editor, site_tile(&yard->site, caret_tile(editor)), MARK_CARET);
    for (size_t i = 0; i < offer.work.count; i++)
        plot(editor, &offer.work.tiles[i], MARK_OFFER);
    if (yard->problem.verdict == VERDICT_OK)
        snprintf(editor->status, sizeof editor->status, "ready to race: a %s of %d m",
                 world->header->goal == NO_PIECE ? "circuit" : "run",
                 (int)(route_lap_length(world) / METRE));
    else if (yard->is_refused)
        snprintf(editor->status, sizeof editor->status, "%.127s",
                 strstr(yard->problem.text, ": ") + 2);
    else
        say_where_start_is(editor);
}

/* A compiled track has its tiles in another order, and perhaps shifted, so it goes by the place. */
static int32_t find_piece_after(const editor_t *editor, const world_t *world, int32_t index)
{
    const yard_t *yard = editor->yard;
    const vector_t from_start = vector_sub(yard_exit(yard, index).at,
                                           site_port(&yard->site, yard->road[0].passage, false).at);
    const vector_t place = vector_add(route_point(world, (route_mark_t){0}).at, from_start);
    int32_t nearest = 0;
    double least = INFINITY;
    for (int32_t piece = 0; piece < world->header->counts.pieces; piece++) {
        const vector_t gap = vector_sub(route_point(world, (route_mark_t){piece, 0}).at, place);
        const double distance = hypot(hypot(gap.x, gap.z), gap.y);
        nearest = distance < least ? piece : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

static void pose(const editor_t *editor, const setup_t *setup, state_t *state, double since_s)
{
    (void)since_s;
    const world_t *world = &setup->track.world;
    stunt_put_car(&state->stunt.cars[0], world,
                  find_piece_after(editor, world, editor->caret.index));
}

/* At the end of a whole track, the run-up is the whole of it. */
static void run_up(const editor_t *editor, const setup_t *setup, state_t *state)
{
    const world_t *world = &setup->track.world;
    const int32_t index = editor->caret.index;
    if (index < RUN_UP_PIECES ||
        (editor->yard->problem.verdict == VERDICT_OK && index == editor->yard->road_length - 1))
        return;
    stunt_put_car(&state->stunt.cars[0], world,
                  world->pieces[find_piece_after(editor, world, index - RUN_UP_PIECES)].restart);
}

const craft_t stunt_craft = {ROW_COUNT, OFFER_STRAIGHT, survey,   line_of, act,
                             take_text, add_offer,      describe, pose,    run_up};
