#include "lib/ui/route_aids.h"

#include "engine/state/timing.h"
#include "engine/stunt/lap_progress.h"

#include <string.h>

enum {
    REACH = (ROUTE_MAP_SIDE / 2 - 4) * HUD_PIXEL, /* of the route, from the map's middle */
    EDGE = (ROUTE_MAP_SIDE / 2 - 1) * HUD_PIXEL,  /* which a stray car stays at */
    SHORTEST_LINE = HUD_PIXEL,
    ROAD_WIDTH = 9,
    LOOK_AHEAD = 40 * METRE,
};

static int32_t on_axis(const route_map_t *map, length_t from_middle)
{
    const int64_t far = (int64_t)from_middle * 2 * REACH / map->span;
    return clamp32((int32_t)far, -EDGE, EDGE);
}

static overlay_point_t on_map(const route_map_t *map, vector_t place)
{
    return (overlay_point_t){on_axis(map, place.x - map->middle.x),
                             on_axis(map, place.z - map->middle.z)};
}

static void fit(route_map_t *map, const world_t *world)
{
    vector_t low = route_point(world, (route_mark_t){0}).at;
    vector_t high = low;
    for (route_mark_t mark = {0}; mark.piece < world->header->counts.pieces; mark.piece++) {
        for (mark.step = 0; mark.step <= route_step_count(&world->pieces[mark.piece]);
             mark.step++) {
            const vector_t at = route_point(world, mark).at;
            low = (vector_t){min32(low.x, at.x), 0, min32(low.z, at.z)};
            high = (vector_t){max32(high.x, at.x), 0, max32(high.z, at.z)};
        }
    }
    map->middle = (vector_t){low.x / 2 + high.x / 2, 0, low.z / 2 + high.z / 2};
    map->span = max32(max32(high.x - low.x, high.z - low.z), 4 * CELL_LENGTH);
}

/* One that goes straight on from the last makes that longer. Returns false if there is no room. */
static bool add_line(route_map_t *map, overlay_point_t from, overlay_point_t to)
{
    int32_t *last = map->lines[map->line_count > 0 ? map->line_count - 1 : 0];
    const overlay_point_t way = {to.x - from.x, to.y - from.y};
    const overlay_point_t last_way = {last[2] - last[0], last[3] - last[1]};
    if (way.x == 0 && way.y == 0)
        return true;
    if (map->line_count > 0 && last[2] == from.x && last[3] == from.y &&
        way.x * last_way.y == way.y * last_way.x && way.x * last_way.x + way.y * last_way.y > 0) {
        last[2] = to.x;
        last[3] = to.y;
        return true;
    }
    if (map->line_count == MAX_ROUTE_MAP_LINES)
        return false;
    memcpy(map->lines[map->line_count++], (int32_t[4]){from.x, from.y, to.x, to.y},
           sizeof *map->lines);
    return true;
}

static int32_t distance_between(overlay_point_t a, overlay_point_t b)
{
    return max32(abs32(a.x - b.x), abs32(a.y - b.y));
}

/* Returns false if there are too many lines of this length. */
static bool trace(route_map_t *map, const world_t *world, int32_t shortest)
{
    overlay_point_t pen = on_map(map, route_point(world, (route_mark_t){0}).at);
    overlay_point_t last = pen;
    bool fits = true;
    map->line_count = 0;
    for (route_mark_t mark = {0}; fits && mark.piece < world->header->counts.pieces; mark.piece++) {
        for (mark.step = 0; mark.step <= route_step_count(&world->pieces[mark.piece]);
             mark.step++) {
            const overlay_point_t point = on_map(map, route_point(world, mark).at);
            if (mark.step == 0 && distance_between(last, point) > shortest / 2) {
                fits &= add_line(map, pen, last);
                pen = point;
            } else if (distance_between(pen, point) >= shortest) {
                fits &= add_line(map, pen, point);
                pen = point;
            }
            last = point;
        }
    }
    return fits && add_line(map, pen, last);
}

void route_map_make(route_map_t *map, const world_t *world)
{
    if (map->is_made && map->checksum == world->checksum)
        return;
    map->is_made = true;
    map->checksum = world->checksum;
    fit(map, world);
    for (int32_t shortest = SHORTEST_LINE; !trace(map, world, shortest) && shortest < 4 * EDGE;)
        shortest *= 2;
}

static void add_stroke(overlay_t *overlay, overlay_point_t origin, const int32_t ends[4],
                       int32_t width, hud_ink_t ink)
{
    hud_line(overlay->scene, HUD_LEFT,
             (int32_t[4]){origin.x + ends[0], origin.y + ends[1], origin.x + ends[2],
                          origin.y + ends[3]},
             width, ink);
}

static void add_dot(overlay_t *overlay, overlay_point_t origin, overlay_point_t at, int32_t width,
                    hud_ink_t ink)
{
    add_stroke(overlay, origin, (int32_t[4]){at.x, at.y, at.x, at.y}, width, ink);
}

/* What is added first is on top. */
void route_map_show(overlay_t *overlay, route_map_t *map, const frame_spec_t *spec, int32_t people,
                    overlay_point_t corner)
{
    const world_t *world = &spec->setup->track.world;
    const int32_t cars = spec->setup->event.cars;
    const overlay_point_t origin = {(corner.x + ROUTE_MAP_SIDE / 2) * HUD_PIXEL,
                                    (corner.y + ROUTE_MAP_SIDE / 2) * HUD_PIXEL};
    const hud_ink_t inks[MAX_SEATS] = {INK_RED, INK_CYAN};
    route_map_make(map, world);
    overlay_fill(overlay, (hud_rect_t){corner.x, corner.y, ROUTE_MAP_SIDE, ROUTE_MAP_SIDE},
                 (fill_style_t){{0x141A4A, 0x080A22}, PERCENT(45), FILL_FRAMED, .edge = 0x3C78DC});
    for (int32_t i = 0; i < cars; i++)
        add_dot(overlay, origin,
                on_map(map, stunt_place(&spec->before->stunt.cars[(spec->car + i) % cars])),
                i < people ? 30 : 20, i < people ? inks[i] : INK_GOLD);
    const route_mark_t finish = world->header->goal != NO_PIECE
                                    ? (route_mark_t){world->header->goal, 0}
                                    : route_start(world);
    add_dot(overlay, origin, on_map(map, route_point(world, finish).at), 22, INK_GREEN);
    for (size_t i = 0; i < map->line_count; i++)
        add_stroke(overlay, origin, map->lines[i], ROAD_WIDTH, (hud_ink_t){0xE8F0FF, 0xE8F0FF});
}

bool route_find_way_back(const setup_t *setup, const state_t *state, int32_t car, angle_t *turn)
{
    const stunt_car_t *own = &state->stunt.cars[car];
    const bool is_astray = own->route.astray >= ASTRAY_TICKS;
    if (state->cars[car].timing.status != STATUS_RACING || stunt_has_crashed(own) ||
        (!is_astray && own->route.wrong_way < WRONG_WAY_TICKS))
        return false;
    /* To where it left, since to rejoin further on may cost a penalty. */
    const route_step_t step = route_step(&setup->track.world, progress_mark(own));
    const vector_t goal = vector_move(step.to.at, step.direction, is_astray ? 0 : LOOK_AHEAD);
    const basis_t gaze = basis_of(stunt_gaze(own));
    const angle_t angle = vector_bearing(vector_unit(vector_sub(goal, stunt_place(own)))) -
                          vector_bearing(gaze.ahead);
    *turn = (angle + 2 * TURN + TURN / 2) % TURN - TURN / 2;
    return true;
}

static overlay_point_t toward_angle(angle_t angle, int32_t length)
{
    return (overlay_point_t){fixed_scale(length, fixed_sin(angle)),
                             -fixed_scale(length, fixed_cos(angle))};
}

void route_arrow_show(overlay_t *overlay, overlay_point_t middle, angle_t turn)
{
    enum { HALF_LENGTH = 9 * HUD_PIXEL, WIDTH = 26 };
    const hud_ink_t ink = {INK_GOLD.top, INK_GOLD.top};
    const overlay_point_t origin = {middle.x * HUD_PIXEL, middle.y * HUD_PIXEL};
    const overlay_point_t tip = toward_angle(turn, HALF_LENGTH);
    add_stroke(overlay, origin, (int32_t[4]){tip.x, tip.y, -tip.x, -tip.y}, WIDTH, ink);
    for (int32_t side = -1; side <= 1; side += 2) {
        const overlay_point_t barb = toward_angle(turn + side * DEGREES(140), HALF_LENGTH);
        add_stroke(overlay, origin, (int32_t[4]){tip.x, tip.y, tip.x + barb.x, tip.y + barb.y},
                   WIDTH, ink);
    }
}
