#include "lib/staging/road_plan.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"

#include <math.h>

/* A cell is wider than any road's half, so the nine around a point have all that can reach it. */
enum { CELL_COUNT = 1 << 16, INDEX_CELL_METRES = 16, NEARBY_CELLS = 9 };

static size_t cell_near(dvec3_t point, int which)
{
    const int64_t x = (int64_t)floor(point.x / INDEX_CELL_METRES) + which % 3 - 1;
    const int64_t z = (int64_t)floor(point.z / INDEX_CELL_METRES) + which / 3 - 1;
    return (size_t)(x + z * 251) % CELL_COUNT;
}

size_t road_plan_step(const road_plan_t *plan, size_t station, ptrdiff_t steps)
{
    const plan_road_t *road = &plan->roads[plan->stations[station].road];
    const ptrdiff_t count = (ptrdiff_t)road->count;
    const ptrdiff_t index = (ptrdiff_t)(station - road->first) + steps;
    if (road->is_loop)
        return road->first + (size_t)((index % count + count) % count);
    return index < 0 ? road->first : road->first + (size_t)(index < count ? index : count - 1);
}

/* A road is level from side to side; but through a loop, its up is carried on from before. */
static void orient(road_plan_t *plan, const plan_road_t *road)
{
    dvec3_t up = {0, 1, 0};
    for (size_t i = road->first; i < road->first + road->count; i++) {
        plan_station_t *station = &plan->stations[i];
        station->ahead = dvec3_unit(dvec3_between(plan->stations[road_plan_step(plan, i, -1)].at,
                                                  plan->stations[road_plan_step(plan, i, 1)].at));
        if (dvec3_dot(station->ahead, station->ahead) == 0)
            station->ahead = (dvec3_t){0, 0, -1};
        up.y += up.y > 0.7 ? 4 : 0.02;
        station->up = up = dvec3_unit(dvec3_flatten(up, station->ahead));
        if (dvec3_dot(up, up) == 0)
            station->up = up = (dvec3_t){0, 0, 1};
        station->right = dvec3_cross(station->ahead, up);
    }
    for (size_t i = road->first; i < road->first + road->count; i++) {
        const dvec3_t turn = dvec3_between(plan->stations[road_plan_step(plan, i, -1)].ahead,
                                           plan->stations[road_plan_step(plan, i, 1)].ahead);
        plan->stations[i].curvature =
            dvec3_dot(turn, plan->stations[i].right) / (2 * road->spacing_m);
    }
}

void road_plan_add(road_plan_t *plan, const dvec3_t points[], size_t count, bool is_loop,
                   double half_width_m)
{
    if (plan->cells == NULL)
        plan->cells = memory_zeroed(CELL_COUNT, sizeof *plan->cells);
    plan->roads =
        memory_grow(plan->roads, &plan->road_capacity, plan->road_count + 1, sizeof *plan->roads);
    plan->stations = memory_grow(plan->stations, &plan->station_capacity,
                                 plan->station_count + count, sizeof *plan->stations);
    plan_road_t *road = &plan->roads[plan->road_count];
    *road = (plan_road_t){plan->station_count, count, .is_loop = is_loop};
    double length_m = 0;
    for (size_t i = 0; i < count; i++) {
        size_t *cell = &plan->cells[cell_near(points[i], NEARBY_CELLS / 2)];
        plan->stations[plan->station_count++] =
            (plan_station_t){points[i], .extents_m = {half_width_m, half_width_m},
                             .road = plan->road_count, .next_in_cell = *cell};
        *cell = plan->station_count;
        if (i + 1 < count || is_loop)
            length_m += dvec3_distance(points[i], points[(i + 1) % count]);
    }
    road->spacing_m = fmax(length_m / (double)plan_road_step_count(road), 0.01);
    plan->road_count++;
    orient(plan, road);
}

void road_plan_free(road_plan_t *plan)
{
    memory_free(plan->stations);
    memory_free(plan->roads);
    memory_free(plan->cells);
    *plan = (road_plan_t){0};
}

static dvec3_t gap_between(const road_plan_t *plan, dvec3_t from, dvec3_t to)
{
    dvec3_t gap = dvec3_between(from, to);
    gap.y = plan->ignores_heights ? 0 : gap.y;
    return gap;
}

static double square_distance(const road_plan_t *plan, size_t station, dvec3_t point)
{
    const dvec3_t gap = gap_between(plan, plan->stations[station].at, point);
    return dvec3_dot(gap, gap);
}

static double distance_ahead_m(const road_plan_t *plan, size_t station, dvec3_t point)
{
    const plan_station_t *own = &plan->stations[station];
    return dvec3_dot(gap_between(plan, own->at, point), own->ahead);
}

road_place_t road_plan_follow(const road_plan_t *plan, size_t station, dvec3_t point)
{
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        while (square_distance(plan, road_plan_step(plan, station, way), point) <
               square_distance(plan, station, point))
            station = road_plan_step(plan, station, way);
    }
    if (distance_ahead_m(plan, station, point) < 0 || road_plan_step(plan, station, 1) == station)
        station = road_plan_step(plan, station, -1);
    const size_t next = road_plan_step(plan, station, 1);
    const plan_station_t *from = &plan->stations[station];
    const plan_station_t *to = &plan->stations[next];
    const double past = distance_ahead_m(plan, station, point);
    const double short_of = -distance_ahead_m(plan, next, point);
    const double share = clamp_double(past / fmax(past + short_of, 1e-6), 0, 1);
    road_place_t place = {station,
                          share,
                          dvec3_mix(from->at, to->at, share),
                          dvec3_unit(dvec3_mix(from->ahead, to->ahead, share)),
                          dvec3_unit(dvec3_mix(from->up, to->up, share)),
                          .overrun_m = fmax(0, -fmin(past, short_of))};
    const dvec3_t gap = gap_between(plan, place.at, point);
    place.offset_m = dvec3_dot(gap, dvec3_cross(place.ahead, place.up));
    place.height_m = plan->ignores_heights ? 0 : dvec3_dot(gap, place.up);
    const int side = place.offset_m > 0;
    place.room_m = fmin(from->extents_m[side], to->extents_m[side]) - fabs(place.offset_m);
    /* A car may fly over a road, but is not on one that it is under or beyond. */
    if (place.overrun_m > 1 || place.height_m < -2)
        place.room_m = fmin(place.room_m, -fmax(place.overrun_m, -place.height_m));
    return place;
}

road_place_t road_plan_locate(const road_plan_t *plan, size_t station, dvec3_t point,
                              dvec3_t heading)
{
    /* A side road gives way to the route, and a road that goes the other way to any. */
    enum { SIDE_ROAD_COST = 16, ONCOMING_COST = 100 };
    const road_place_t followed = road_plan_follow(plan, station, point);
    if (followed.room_m > 1 && followed.height_m < 2 && plan->stations[station].road == 0)
        return followed;
    size_t nearest = station;
    double least = INFINITY;
    for (int which = 0; which < NEARBY_CELLS; which++) {
        for (size_t link = plan->cells[cell_near(point, which)]; link != 0;
             link = plan->stations[link - 1].next_in_cell) {
            const plan_station_t *each = &plan->stations[link - 1];
            const double cost = square_distance(plan, link - 1, point) +
                                (each->road != 0) * SIDE_ROAD_COST +
                                (dvec3_dot(each->ahead, heading) < 0) * ONCOMING_COST;
            nearest = cost < least ? link - 1 : nearest;
            least = fmin(cost, least);
        }
    }
    const road_place_t found = road_plan_follow(plan, nearest, point);
    const bool is_better =
        found.room_m > 1.2
            ? followed.room_m <= 1 || found.height_m < followed.height_m - 1 ||
                  (plan->stations[nearest].road == 0 && plan->stations[station].road != 0 &&
                   dvec3_dot(found.ahead, heading) > 0.7)
            : found.room_m > followed.room_m;
    return is_better ? found : followed;
}

static bool is_over(const plan_station_t *station, dvec3_t point)
{
    const dvec3_t gap = {point.x - station->at.x, 0, point.z - station->at.z};
    const double offset_m = dvec3_dot(gap, station->right);
    /* The outside of a bend is longer. */
    const double reach_m = 0.6 * STATION_SPACING_M * (1 + fabs(offset_m * station->curvature));
    return station->up.y > 0.5 && fabs(dvec3_dot(gap, station->ahead)) < reach_m &&
           fabs(offset_m) < station->extents_m[offset_m > 0];
}

double road_plan_drop(const road_plan_t *plan, size_t station, dvec3_t point)
{
    double least = INFINITY;
    for (int which = 0; which < NEARBY_CELLS; which++) {
        for (size_t link = plan->cells[cell_near(point, which)]; link != 0;
             link = plan->stations[link - 1].next_in_cell) {
            const size_t each = link - 1;
            const double drop_m = point.y - plan->stations[each].at.y;
            if (drop_m > -2 && is_over(&plan->stations[each], point) && each != station &&
                each != road_plan_step(plan, station, 1) &&
                each != road_plan_step(plan, station, -1))
                least = fmin(least, drop_m);
        }
    }
    return least;
}

dvec3_t plan_station_edge(const plan_station_t *station, int side, double beyond_m)
{
    return dvec3_move(station->at, station->right,
                      (side == ROAD_LEFT ? -1 : 1) * (station->extents_m[side] + beyond_m));
}
