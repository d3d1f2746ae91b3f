#include "lib/staging/staged_world.h"

#include "engine/stunt/route.h"
#include "formats/builtin/builtin.h"
#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "formats/road_track/theme.h"
#include "formats/track/dvec3_box.h"
#include "formats/track/track_memory.h"
#include "formats/track/track_name.h"
#include "lib/staging/road_heights.h"
#include "lib/staging/road_mesh.h"

#include <math.h>

enum {
    PIECE_STATIONS = 20, /* the first piece must hold the grid */
    RUN_OUT_STATIONS = 3 * PIECE_STATIONS,
    MOST_STATIONS = 55000,
    HILL_REACH_METRES = 320,
    MARGIN_METRES = HILL_REACH_METRES + 4 * CELL_METRES,
    FURTHEST_OUTING_METRES = 10000, /* from the route: the world has room for as much */
    MOST_COARSENESS = 16,
    KERB_RED = 0xE02A28,
};

static bool refuse_size(const staged_world_t *world, fault_t *fault)
{
    return FAIL(fault,
                "%s: has more road than can be laid, which is about 100 km; choose a part with "
                "--lap, or --from and --to",
                world->file);
}

static dvec3_box_t find_bounds(const road_line_t *line, const outing_t *outing,
                               const placement_t *turn)
{
    const dvec3_t first = placement_to_world(turn, *line->points);
    dvec3_box_t route = {first, first};
    for (size_t i = 0; i < line->count; i++)
        dvec3_box_include(&route, placement_to_world(turn, line->points[i]));
    const double room_m = (MAX_GRID_CELLS - 2) * CELL_METRES / 2.0 - MARGIN_METRES -
                          fmax(route.high.x - route.low.x, route.high.z - route.low.z) / 2;
    const double reach_m = clamp_double(room_m, 0, FURTHEST_OUTING_METRES);
    dvec3_box_t all = route;
    for (size_t i = 0; i < outing->sample_count; i++) {
        const dvec3_t at = placement_to_world(
            turn, (dvec3_t){outing->traces[TRACE_X][i], 0, outing->traces[TRACE_Z][i]});
        dvec3_box_include(
            &all,
            (dvec3_t){clamp_double(at.x, route.low.x - reach_m, route.high.x + reach_m), first.y,
                      clamp_double(at.z, route.low.z - reach_m, route.high.z + reach_m)});
    }
    return all;
}

/* A gantry faces only along the grid, so the world is turned until the line is crossed northward.
 */
static bool place_world(staged_world_t *world, const road_line_t *line, const outing_t *outing)
{
    const size_t before = (world->line_station + line->count - 1) % line->count;
    const dvec3_t ahead =
        dvec3_between(line->points[before], line->points[world->line_station + 1]);
    const double turn_rad = atan2(-ahead.x, -ahead.z);
    const dvec3_box_t bounds = find_bounds(line, outing, &(placement_t){.turn_rad = turn_rad});
    const dvec3_t origin = placement_to_world(
        &(placement_t){.turn_rad = -turn_rad},
        (dvec3_t){bounds.low.x - MARGIN_METRES, bounds.low.y, bounds.low.z - MARGIN_METRES});
    const dvec3_t size = dvec3_box_size(bounds);
    const double width = ceil((size.x + 2 * MARGIN_METRES) / CELL_METRES);
    const double depth = ceil((size.z + 2 * MARGIN_METRES) / CELL_METRES);
    if (fmax(width, depth) > MAX_GRID_CELLS || size.y > MAX_LEVELS * LEVEL_METRES - CELL_METRES)
        return false;
    world->placement = (placement_t){turn_rad, origin};
    world->width = (int32_t)width;
    world->depth = (int32_t)depth;
    return true;
}

static road_line_t trace_route(const route_source_t *source)
{
    driven_path_t path = driven_path_make(source->outing, source->from_s, source->to_s);
    const road_line_t line =
        road_line_trace(&path, driven_path_index(&path, source->from_s),
                        driven_path_index(&path, source->to_s), source->lap != NULL);
    driven_path_free(&path);
    return line;
}

bool staged_world_plan(staged_world_t *world, const route_source_t *source, fault_t *fault)
{
    const outing_t *outing = source->outing;
    road_line_t line = trace_route(source);
    *world = (staged_world_t){outing->file, .is_lapped = source->lap != NULL};
    if (line.count == 0) {
        /* A car that only stands still gets a road to stand on. */
        line = road_line_at_rest(outing, source->from_s);
        world->is_lapped = false;
    }
    const bool has_hills = road_line_find_heights(&line, outing, source->lap);
    world->plan.ignores_heights = outing->is_on_earth || !has_hills;
    world->lap_steps = line.count - !line.is_loop;
    if (!line.is_loop) {
        const size_t lacking =
            world->lap_steps < RUN_OUT_STATIONS ? RUN_OUT_STATIONS - world->lap_steps : 0;
        road_line_extend(&line, PIECE_STATIONS, lacking + RUN_OUT_STATIONS);
        world->line_station = PIECE_STATIONS;
        world->lap_steps += lacking;
        world->is_lapped &= lacking == 0;
    }
    const bool ok = (line.count <= MOST_STATIONS && place_world(world, &line, outing)) ||
                    refuse_size(world, fault);
    for (size_t i = 0; ok && i < line.count; i++)
        line.points[i] = placement_to_world(&world->placement, line.points[i]);
    if (ok)
        road_plan_add(&world->plan, line.points, line.count, line.is_loop,
                      road_half_width_m((double)line.count * STATION_SPACING_M, line.is_loop));
    road_line_free(&line);
    return ok;
}

/* At so many stations past the line. */
static route_post_t post_at(const staged_world_t *world, double stations)
{
    const road_plan_t *plan = &world->plan;
    const size_t index = road_plan_step(plan, world->line_station, (ptrdiff_t)floor(stations));
    const plan_station_t *from = &plan->stations[index];
    const plan_station_t *to = &plan->stations[road_plan_step(plan, index, 1)];
    const dvec3_t at = dvec3_mix(from->at, to->at, stations - floor(stations));
    return (route_post_t){dvec3_move(at, from->up, ROAD_LIFT_M), from->up, .room_m = 0};
}

static void add_piece(world_builder_t *builder, const staged_world_t *world, double first,
                      double last, size_t steps)
{
    route_post_t posts[PIECE_STATIONS + 1];
    const double spacing_m = world->plan.roads->spacing_m;
    const double from_m = (first < 0 ? first + (double)world->lap_steps : first) * spacing_m;
    for (size_t i = 0; i <= steps; i++)
        posts[i] = post_at(world, first + (last - first) * (double)i / (double)steps);
    world_builder_add_piece(builder, posts, steps + 1, from_m, from_m + (last - first) * spacing_m);
}

/* A car starts in line with the first step, near the end of the piece, and that must be on it. */
static bool grid_is_straight(const staged_world_t *world, size_t steps)
{
    const dvec3_t first = post_at(world, -PIECE_STATIONS).at;
    const dvec3_t second = post_at(world, PIECE_STATIONS / (double)steps - PIECE_STATIONS).at;
    const dvec3_t miss =
        dvec3_between(dvec3_mix(first, second, (double)steps), post_at(world, 0).at);
    return hypot(miss.x, miss.z) < 1 && fabs(miss.y) < 0.1;
}

/* The stations past the line that the pieces after the first share, and how many those are. */
static double body_stations(const staged_world_t *world)
{
    return (double)(world->lap_steps - (world->plan.roads->is_loop ? PIECE_STATIONS : 0));
}

static size_t body_pieces(const staged_world_t *world)
{
    return (size_t)ceil(body_stations(world) / PIECE_STATIONS);
}

static void add_route(world_builder_t *builder, const staged_world_t *world)
{
    const size_t steps = PIECE_STATIONS / 2;
    const double stations = body_stations(world) / (double)body_pieces(world);
    add_piece(builder, world, -PIECE_STATIONS, 0, grid_is_straight(world, steps) ? steps : 1);
    for (size_t i = 0; i < body_pieces(world); i++)
        add_piece(builder, world, (double)i * stations, (double)(i + 1) * stations, steps);
    if (!world->plan.roads->is_loop)
        add_piece(builder, world, body_stations(world), body_stations(world) + PIECE_STATIONS,
                  steps);
}

void staged_world_mark(const staged_world_t *world, double distance_m, route_state_t *route)
{
    const double stations = distance_m / world->plan.roads->spacing_m;
    double place = 1 + stations / body_stations(world) * (double)body_pieces(world);
    if (stations < 0)
        place = 1 + stations / PIECE_STATIONS;
    else if (stations >= body_stations(world) && world->plan.roads->is_loop)
        place = fmin((stations - body_stations(world)) / PIECE_STATIONS, 0.999);
    place = clamp_double(place, 0, (double)body_pieces(world) + 0.999);
    route->piece = (number_t)place;
    route->step = (number_t)((place - floor(place)) *
                             route_step_count(&world->track.world.pieces[route->piece]));
}

static bool make_stage(stage_t *stage, const char *name, fault_t *fault)
{
    document_t document;
    stage_theme_t style;
    if (!content_open(&document, "theme", DEFAULT_THEME, fault))
        return false;
    const bool ok = stage_theme_read(&style, (value_t){.document = &document});
    document_close(&document);
    if (ok) {
        *stage = (stage_t){.next = {NO_STAGE, NO_STAGE}, .theme = style.theme};
        theme_set_colour(&stage->theme, THEME_KERB, KERB_RED);
        track_name_store(stage->name, name);
    }
    return ok;
}

static bool roads_fit(const staged_world_t *world)
{
    enum { LEAST_MARGIN = 2 * CELL_METRES };
    bool fit = world->plan.station_count <= MOST_STATIONS;
    for (size_t i = 0; i < world->plan.station_count; i++) {
        const dvec3_t at = world->plan.stations[i].at;
        fit &= fmin(at.x, at.z) > LEAST_MARGIN && at.y < MAX_LEVELS * LEVEL_METRES - CELL_METRES &&
               fmin(world->width * CELL_METRES - at.x, world->depth * CELL_METRES - at.z) >
                   LEAST_MARGIN;
    }
    return fit;
}

static bool make_track(staged_world_t *world, const stage_t *stage, size_t coarseness)
{
    const road_plan_t *plan = &world->plan;
    const bool has_finish = !plan->roads->is_loop && world->is_lapped;
    const size_t lines[2] = {world->line_station,
                             world->line_station + (has_finish ? world->lap_steps : 0)};
    world_builder_t builder = {.width = world->width, .depth = world->depth};
    terrain_t terrain = terrain_make(plan, coarseness == 1 ? CELL_METRES / 2 : CELL_METRES,
                                     HILL_REACH_METRES / (1 + floor((double)coarseness / 4)));
    add_route(&builder, world);
    road_mesh_add(&builder, plan, &terrain, lines, coarseness);
    road_mesh_add_gantry(&builder, plan, world->line_station);
    terrain_mesh_add(&builder, &terrain);
    terrain_free(&terrain);
    return world_builder_finish(&builder, &world->track, stage, plan->roads->is_loop);
}

bool staged_world_build(staged_world_t *world, const path_span_t spans[], size_t count,
                        const char *name, fault_t *fault)
{
    stage_t stage;
    if (!make_stage(&stage, name, fault))
        return false;
    road_plan_fit(&world->plan, spans, count, MOST_STATIONS);
    /* A track has room for only so many faces. */
    for (size_t coarseness = 1; roads_fit(world) && coarseness <= MOST_COARSENESS;
         coarseness *= 2) {
        if (make_track(world, &stage, coarseness))
            return true;
    }
    return refuse_size(world, fault);
}

void staged_world_free(staged_world_t *world)
{
    road_plan_free(&world->plan);
    track_free(&world->track);
    *world = (staged_world_t){0};
}
