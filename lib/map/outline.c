#include "lib/map/outline.h"

#include "engine/race/geometry.h"
#include "engine/stunt/route.h"
#include "formats/io/memory.h"

#include <math.h>

enum { USUAL_LINES = 240, ROAD_WIDTH = 11, STAGE_WIDTH = 30, END_WIDTH = 38 };

typedef struct {
    double x, y;
} place_t;

struct outline_line {
    place_t from, to;
    int32_t width; /* in HUD_PIXEL units */
    hud_ink_t ink;
};

static void add_line(outline_t *outline, struct outline_line line)
{
    outline->lines =
        memory_grow(outline->lines, &outline->capacity, outline->count + 1, sizeof line);
    outline->lines[outline->count++] = line;
}

static void add_dot(outline_t *outline, place_t at, int32_t width, hud_ink_t ink)
{
    add_line(outline, (struct outline_line){at, at, width, ink});
}

static hud_ink_t flat(colour_t colour)
{
    return (hud_ink_t){colour, colour};
}

static place_t route_place(const world_t *world, route_mark_t mark)
{
    const vector_t at = route_point(world, mark).at;
    return (place_t){at.x, at.z};
}

/* Higher is warmer. */
static void trace_route(outline_t *outline, const world_t *world)
{
    const int32_t pieces = world->header->counts.pieces;
    add_dot(outline, route_place(world, route_start(world)), END_WIDTH, INK_GREEN);
    if (world->header->goal != NO_PIECE)
        add_dot(outline, route_place(world, (route_mark_t){world->header->goal, 0}), END_WIDTH,
                INK_RED);
    for (int32_t piece = 0; piece < pieces; piece++) {
        const int32_t steps = route_step_count(&world->pieces[piece]);
        const int32_t stride = 1 + steps * pieces / (2 * USUAL_LINES);
        for (int32_t step = 0; step < steps; step += stride) {
            const route_mark_t from = {piece, step};
            const route_mark_t to = {piece, min32(step + stride, steps)};
            const ratio_t height = clamp32(route_point(world, from).at.y / METRE, 0, 32) * ONE / 32;
            add_line(outline, (struct outline_line){route_place(world, from),
                                                    route_place(world, to), ROAD_WIDTH,
                                                    flat(colour_mix(0xE6F0FF, 0xFFAA28, height))});
        }
    }
    outline->length_m = (double)route_lap_length(world) / METRE;
}

static int32_t count_segments(const setup_t *setup)
{
    const track_t *track = &setup->track;
    int32_t count = 0;
    for (int32_t stage = setup->event.stage, legs = 0;
         stage < track->header->stage_count && legs < MAX_STAGES; legs++) {
        count += track->stages[stage].segment_count;
        if (setup->event.mode == MODE_TRIAL)
            break;
        stage = setup->event.mode == MODE_CONTINUOUS ? stage + 1 : track->stages[stage].next[0];
    }
    return count;
}

static void trace_road(outline_t *outline, const setup_t *setup)
{
    const int32_t count = count_segments(setup);
    track_cursor_t cursor = road_cursor_start(setup);
    place_t from = {(double)cursor.position[0], (double)cursor.position[2]};
    add_dot(outline, from, END_WIDTH, INK_GREEN);
    add_dot(outline, from, END_WIDTH, INK_RED);
    for (int32_t i = 1; i <= count; i++) {
        road_cursor_advance(&cursor, setup, 0);
        if (i % (1 + count / USUAL_LINES) != 0 && i != count)
            continue;
        const place_t to = {(double)cursor.position[0], (double)cursor.position[2]};
        add_line(outline, (struct outline_line){from, to, ROAD_WIDTH,
                                                flat(cursor.legs % 2 != 0 && i != count &&
                                                             setup->event.mode != MODE_TRIAL
                                                         ? 0xFFC83C
                                                         : 0xE6F0FF)});
        from = to;
    }
    outline->lines[1].from = outline->lines[1].to = from;
    outline->length_m = count * SEGMENT_METRES;
}

/* From the start at the foot, with a left fork to the left. */
static void chart_forks(outline_t *outline, const track_t *track, int32_t first)
{
    int32_t order[MAX_STAGES] = {first};
    int32_t rows[MAX_STAGES] = {0}; /* from 1, once a stage is reached */
    int32_t row_counts[MAX_STAGES + 1] = {0};
    place_t places[MAX_STAGES] = {0};
    int32_t count = 1;
    rows[first] = 1;
    for (int32_t i = 0; i < count; i++) {
        const int32_t stage = order[i];
        places[stage] = (place_t){row_counts[rows[stage]]++, -0.9 * rows[stage]};
        for (size_t side = 0; side < 2; side++) {
            const int32_t next = track->stages[stage].next[side];
            if (next != NO_STAGE && rows[next] == 0) {
                rows[next] = rows[stage] + 1;
                order[count++] = next;
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t stage = order[i];
        const hud_ink_t ink = track->stages[stage].next[0] == NO_STAGE ? INK_RED : INK_GOLD;
        places[stage].x -= row_counts[rows[stage]] / 2.0;
        add_dot(outline, places[stage], i == 0 ? END_WIDTH : STAGE_WIDTH, i == 0 ? INK_GREEN : ink);
    }
    for (int32_t i = 0; i < 2 * count; i++) {
        const int32_t next = track->stages[order[i / 2]].next[i % 2];
        if (next != NO_STAGE)
            add_line(outline, (struct outline_line){places[order[i / 2]], places[next], ROAD_WIDTH,
                                                    flat(0xE6F0FF)});
    }
}

outline_t outline_of(const setup_t *setup)
{
    outline_t outline = {0};
    if (track_is_stunt(&setup->track))
        trace_route(&outline, &setup->track.world);
    else if (setup->event.mode == MODE_ARCADE && track_has_forks(&setup->track))
        chart_forks(&outline, &setup->track, setup->event.stage);
    else
        trace_road(&outline, setup);
    return outline;
}

void outline_free(outline_t *outline)
{
    memory_free(outline->lines);
    *outline = (outline_t){0};
}

void outline_show(overlay_t *overlay, const outline_t *outline, hud_rect_t rect)
{
    place_t low = {INFINITY, INFINITY};
    place_t high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * outline->count; i++) {
        const place_t at = i % 2 == 0 ? outline->lines[i / 2].from : outline->lines[i / 2].to;
        low = (place_t){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (place_t){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    const double scale = fmin((rect.width * HUD_PIXEL - END_WIDTH) / fmax(high.x - low.x, 1),
                              (rect.height * HUD_PIXEL - END_WIDTH) / fmax(high.y - low.y, 1));
    const place_t origin = {(rect.x + rect.width / 2.0) * HUD_PIXEL - (low.x + high.x) / 2 * scale,
                            (rect.y + rect.height / 2.0) * HUD_PIXEL -
                                (low.y + high.y) / 2 * scale};
    for (size_t i = 0; i < outline->count; i++) {
        const struct outline_line *line = &outline->lines[i];
        hud_line(overlay->scene, HUD_LEFT,
                 (int32_t[4]){(int32_t)lround(origin.x + line->from.x * scale),
                              (int32_t)lround(origin.y + line->from.y * scale),
                              (int32_t)lround(origin.x + line->to.x * scale),
                              (int32_t)lround(origin.y + line->to.y * scale)},
                 line->width, line->ink);
    }
}
