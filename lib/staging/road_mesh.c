#include "lib/staging/road_mesh.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "formats/track/polygon_clip.h"

#include <math.h>

enum { LONGEST_RUN = 16 }; /* of stations in one face */

/* How one side of a station ends. */
typedef struct {
    double kerb_m; /* its width; 0 where it would lie on other tarmac */
    bool has_bank;
    dvec3_t foot; /* of the bank */
} verge_t;

typedef struct {
    world_builder_t *builder;
    const road_plan_t *plan;
    verge_t (*verges)[2];
    const size_t *lines;
    size_t coarseness;
} mesher_t;

static verge_t find_verge(const mesher_t *mesher, const terrain_t *terrain, size_t index, int side)
{
    static const double highest_bank_m = 7;
    const plan_station_t *station = &mesher->plan->stations[index];
    const double sharpness = clamp_double(fabs(station->curvature) * 300 - 1, 0, 1);
    verge_t verge = {.kerb_m = station->road == 0 ? 0.4 + 0.4 * sharpness : 0.2};
    const dvec3_t top = plan_station_edge(station, side, verge.kerb_m);
    const double drop_m = road_plan_drop(mesher->plan, index, top);
    const double depth_m = top.y - terrain_height(terrain, top);
    if (drop_m < 2)
        verge.kerb_m = 0;
    /* It is as gentle as it can be without reaching another road. */
    for (int32_t tries = 0; tries < 3 && !verge.has_bank; tries++) {
        const double width_m = fmin(1 + 3 * depth_m, 7) / (1 + 3 * tries * tries);
        verge.foot = plan_station_edge(station, side, verge.kerb_m + width_m);
        verge.has_bank = isinf(road_plan_drop(mesher->plan, index, verge.foot));
    }
    verge.foot.y = fmin(terrain_height(terrain, verge.foot) - 0.2, top.y);
    verge.has_bank &= isinf(drop_m) && depth_m > 0.15 && station->up.y > 0.7 &&
                      (depth_m < highest_bank_m || mesher->plan->ignores_heights);
    if (!verge.has_bank && depth_m > 3)
        world_builder_add_bridge(mesher->builder, (dvec3_t){top.x, top.y - depth_m, top.z});
    return verge;
}

static dvec3_t edge_of(const mesher_t *mesher, size_t index, int side, bool is_outer)
{
    const plan_station_t *station = &mesher->plan->stations[index];
    /* Where a side road joins the route, it goes under. */
    return dvec3_move(
        plan_station_edge(station, side, is_outer ? mesher->verges[index][side].kerb_m : 0),
        station->up, station->road == 0 ? ROAD_LIFT_M : ROAD_LIFT_M - 0.02);
}

/* Whether one face can stand for so many steps, with no edge far from where it should be. */
static bool is_one_face(const mesher_t *mesher, size_t first, size_t steps, double tolerance_m)
{
    const size_t last = road_plan_step(mesher->plan, first, (ptrdiff_t)steps);
    for (int side = ROAD_LEFT; side <= ROAD_RIGHT; side++) {
        const verge_t *verge = &mesher->verges[first][side];
        const dvec3_t from = edge_of(mesher, first, side, false);
        const dvec3_t chord = dvec3_unit(dvec3_between(from, edge_of(mesher, last, side, false)));
        for (size_t i = 1; i <= steps; i++) {
            const size_t index = i < steps ? first + i : last;
            const verge_t *other = &mesher->verges[index][side];
            const dvec3_t miss =
                dvec3_flatten(dvec3_between(from, edge_of(mesher, index, side, false)), chord);
            if (dvec3_length(miss) > tolerance_m || fabs(miss.y) > fmin(tolerance_m / 2, 0.12) ||
                other->has_bank != verge->has_bank || (other->kerb_m == 0) != (verge->kerb_m == 0))
                return false;
        }
    }
    return true;
}

/* Its corners are anticlockwise from above, if the first two are on the left. */
static void add_strip(const mesher_t *mesher, int mesh, const dvec3_t left[2],
                      const dvec3_t right[2], surface_kind_t surface)
{
    world_builder_add_face(mesher->builder, mesh, (dvec3_t[]){left[0], right[0], right[1], left[1]},
                           4, surface);
}

static bool is_line(const mesher_t *mesher, size_t index)
{
    return index == mesher->lines[0] || index == mesher->lines[1];
}

/* It takes the tarmac's place, since a console cannot tell which of two flat things is on top. */
static void add_chequers(const mesher_t *mesher, int mesh, const dvec3_t left[2],
                         const dvec3_t right[2])
{
    const int32_t rows = mesh == MESH_FINE ? 2 : 1;
    const int32_t columns = mesh == MESH_FINE ? 10 : 5;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            dvec3_t corners[2][2];
            for (int32_t i = 0; i < 4; i++) {
                const int32_t side = i / 2;
                const double along = (double)(row + i % 2) / rows;
                corners[side][i % 2] = dvec3_mix(dvec3_mix(left[0], left[1], along),
                                                 dvec3_mix(right[0], right[1], along),
                                                 (double)(column + side) / columns);
            }
            add_strip(mesher, mesh, corners[0], corners[1],
                      (row + column) % 2 == 0 ? SURFACE_LINE : SURFACE_TARMAC);
        }
    }
}

static void add_run(const mesher_t *mesher, int mesh, size_t first, size_t last,
                    surface_kind_t stripe)
{
    dvec3_t inner[2][2];
    for (int side = ROAD_LEFT; side <= ROAD_RIGHT; side++) {
        const verge_t *from = &mesher->verges[first][side];
        const verge_t *to = &mesher->verges[last][side];
        const dvec3_t outer[2] = {edge_of(mesher, first, side, true),
                                  edge_of(mesher, last, side, true)};
        const dvec3_t feet[2] = {from->foot, to->foot};
        const bool has_kerb = mesh == MESH_FINE && from->kerb_m > 0 && to->kerb_m > 0;
        const bool is_left = side == ROAD_LEFT;
        inner[side][0] = edge_of(mesher, first, side, !has_kerb);
        inner[side][1] = edge_of(mesher, last, side, !has_kerb);
        if (has_kerb)
            add_strip(mesher, mesh, is_left ? outer : inner[side], is_left ? inner[side] : outer,
                      stripe);
        if (from->has_bank && to->has_bank)
            add_strip(mesher, mesh, is_left ? feet : outer, is_left ? outer : feet, SURFACE_GRASS);
    }
    if (is_line(mesher, first))
        add_chequers(mesher, mesh, inner[ROAD_LEFT], inner[ROAD_RIGHT]);
    else
        add_strip(mesher, mesh, inner[ROAD_LEFT], inner[ROAD_RIGHT], SURFACE_TARMAC);
}

/* In steps. A kerb's stripes are shorter in a tight bend. */
static size_t stripe_length(const mesher_t *mesher, size_t index)
{
    const double curvature = fabs(mesher->plan->stations[index].curvature);
    const size_t steps = curvature > 1.0 / 14 ? 1 : (curvature > 1.0 / 150 ? 2 : 4);
    return steps * mesher->coarseness < LONGEST_RUN ? steps * mesher->coarseness : LONGEST_RUN;
}

static void add_road(const mesher_t *mesher, const plan_road_t *road, int mesh)
{
    const double tolerance_m = (mesh == MESH_FINE ? 0.1 : 0.4) * (double)mesher->coarseness;
    const size_t end = road->first + plan_road_step_count(road);
    size_t stripe_end = road->first;
    bool is_red = false;
    for (size_t first = road->first; first < end;) {
        if (first >= stripe_end) {
            const bool is_striped = mesh == MESH_FINE && road == mesher->plan->roads;
            stripe_end = first + (is_striped ? stripe_length(mesher, first) : LONGEST_RUN);
            is_red = is_striped && !is_red;
        }
        size_t steps = 1;
        while (first + steps < end && first + steps < stripe_end && !is_line(mesher, first) &&
               !is_line(mesher, first + steps) &&
               is_one_face(mesher, first, steps + 1, tolerance_m))
            steps++;
        add_run(mesher, mesh, first, road_plan_step(mesher->plan, first, (ptrdiff_t)steps),
                is_red ? SURFACE_KERB : SURFACE_LINE);
        first += steps;
    }
}

void road_mesh_add(world_builder_t *builder, const road_plan_t *plan, const terrain_t *terrain,
                   const size_t lines[2], size_t coarseness)
{
    const mesher_t mesher = {builder, plan, memory_zeroed(plan->station_count, sizeof(verge_t[2])),
                             lines, coarseness};
    for (size_t i = 0; i < plan->station_count; i++) {
        for (int side = ROAD_LEFT; side <= ROAD_RIGHT; side++)
            mesher.verges[i][side] = find_verge(&mesher, terrain, i, side);
    }
    for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
        for (size_t i = 0; i < plan->road_count; i++)
            add_road(&mesher, &plan->roads[i], mesh);
    }
    memory_free(mesher.verges);
}

/* Its legs must stand clear of every road, so it grows until they do. */
static bool add_gantry(world_builder_t *builder, const road_plan_t *plan, size_t index)
{
    enum { LEAST_PERCENT = 60, MOST_PERCENT = 160 };
    const plan_station_t *station = &plan->stations[index];
    const dvec3_t left = plan_station_edge(station, ROAD_LEFT, 2);
    const dvec3_t right = plan_station_edge(station, ROAD_RIGHT, 2);
    const dvec3_t middle = dvec3_mix(left, right, 0.5);
    for (int32_t percent =
             max32((int32_t)(dvec3_distance(left, right) * 50 / ART_SPAN_METRES), LEAST_PERCENT);
         percent <= MOST_PERCENT; percent += 10) {
        bool is_clear = true;
        for (int32_t i = 0; i < 4; i++) {
            const double reach_m = ART_SPAN_METRES * percent / 100.0 + (i < 2 ? -1 : 1);
            const dvec3_t leg = dvec3_move(middle, station->right, i % 2 ? reach_m : -reach_m);
            is_clear &= isinf(road_plan_drop(plan, index, leg));
        }
        if (is_clear) {
            world_builder_add_prop(builder, ART_GANTRY, (uint16_t)percent, middle);
            world_builder_add_prop(builder, ART_START_BANNER, (uint16_t)percent,
                                   dvec3_move(middle, station->ahead, -0.5));
            return true;
        }
    }
    return false;
}

/* A little before a circuit's line, it does not hide the first and last pictures of a lap. */
void road_mesh_add_gantry(world_builder_t *builder, const road_plan_t *plan, size_t line)
{
    for (ptrdiff_t steps = plan->roads->is_loop ? -8 : 0; steps <= 0; steps += 2) {
        const size_t index = road_plan_step(plan, line, steps);
        if ((steps == 0 || fabs(plan->stations[index].ahead.x) < 0.25) &&
            add_gantry(builder, plan, index))
            return;
    }
}

/* Only what is above the plain. */
static void add_land(world_builder_t *builder, const dvec3_t triangle[3])
{
    static const double least_m = 0.02;
    dvec3_t kept[4];
    if (fmax(triangle[0].y, fmax(triangle[1].y, triangle[2].y)) < least_m)
        return;
    const size_t count = polygon_clip(kept, COUNT_OF(kept), triangle, 3, (dvec3_t){0, 1, 0}, 0);
    world_builder_add_face(builder, EVERY_MESH, kept, count, SURFACE_GRASS);
}

void terrain_mesh_add(world_builder_t *builder, const terrain_t *terrain)
{
    for (int32_t z = terrain->north; z < terrain->north + terrain->depth; z++) {
        for (int32_t x = terrain->west; x < terrain->west + terrain->width; x++) {
            const dvec3_t first = terrain_corner(terrain, x, z);
            const dvec3_t last = terrain_corner(terrain, x + 1, z + 1);
            add_land(builder, (dvec3_t[]){first, terrain_corner(terrain, x, z + 1), last});
            add_land(builder, (dvec3_t[]){first, last, terrain_corner(terrain, x + 1, z)});
        }
    }
}
