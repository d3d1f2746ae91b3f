#include "lib/staging/track_snapping.h"

#include "engine/stunt/collision_query.h"
#include "engine/stunt/route.h"
#include "formats/io/doubles.h"

#include <math.h>

static const dvec3_t upward = {0, 1, 0};
static const double headroom_m = 6.5; /* over a banking's high side, and under a tunnel's roof */

/* The nearest point of one step of the route. */
typedef struct {
    route_mark_t mark;
    route_step_t step;
    double share, distance_m, cost;
    dvec3_t at, ahead, up;
} lane_spot_t;

static dvec3_t scaled_down(vector_t vector, double unit)
{
    return (dvec3_t){vector.x / unit, vector.y / unit, vector.z / unit};
}

static vector_t scaled_up(dvec3_t vector, double unit)
{
    const double most = MAX_GRID_CELLS * (double)CELL_LENGTH;
    return (vector_t){(int32_t)lround(clamp_double(vector.x * unit, -most, most)),
                      (int32_t)lround(clamp_double(vector.y * unit, -most, most)),
                      (int32_t)lround(clamp_double(vector.z * unit, -most, most))};
}

/* The heading tells the sides of a loop apart, and the roads of a crossing. */
static lane_spot_t spot_on(const world_t *world, route_mark_t mark, dvec3_t at, dvec3_t heading)
{
    static const double turn_cost_m2 = 200;
    lane_spot_t spot = {mark, .step = route_step(world, mark)};
    const dvec3_t from = scaled_down(spot.step.from.at, METRE);
    const dvec3_t to = scaled_down(spot.step.to.at, METRE);
    spot.ahead = dvec3_unit(dvec3_between(from, to));
    spot.share = clamp_double(
        dvec3_dot(dvec3_between(from, at), spot.ahead) * METRE / spot.step.length, 0, 1);
    spot.at = dvec3_mix(from, to, spot.share);
    spot.up = dvec3_unit(dvec3_mix(scaled_down(spot.step.from.up, ONE),
                                   scaled_down(spot.step.to.up, ONE), spot.share));
    spot.distance_m = dvec3_distance(at, spot.at);
    spot.cost = spot.distance_m * spot.distance_m - turn_cost_m2 * dvec3_dot(heading, spot.ahead);
    return spot;
}

static lane_spot_t nearest_spot(const world_t *world, dvec3_t at, dvec3_t heading)
{
    lane_spot_t best = {.distance_m = INFINITY, .cost = INFINITY};
    tile_search_t search = world_search(world, scaled_up(at, METRE), CELL_LENGTH);
    for (const tile_t *tile = NULL; (tile = world_next_tile(&search)) != NULL;) {
        for (uint16_t piece = tile->first_piece; piece != NO_PIECE;
             piece = world->pieces[piece].next_in_tile) {
            for (int32_t step = 0; step < route_step_count(&world->pieces[piece]); step++) {
                const lane_spot_t spot = spot_on(world, (route_mark_t){piece, step}, at, heading);
                best = spot.cost < best.cost ? spot : best;
            }
        }
    }
    return best;
}

double route_distance_from_m(const world_t *world, dvec3_t at)
{
    return nearest_spot(world, at, (dvec3_t){0}).distance_m;
}

static bool turns_over(const world_t *world, const lane_spot_t *spot)
{
    const index_range_t points = world->pieces[spot->mark.piece].points;
    bool does = false;
    for (size_t i = points.first; i < (size_t)points.first + points.count; i++)
        does |= world->points[i].up.y < 0;
    return does;
}

/* A car keeps its own line on an open road. A deck or a banking holds it within its sides, and a
 * loop or a corkscrew takes it along the middle. Returns where it then is, and its way up. */
static dvec3_t hold_to_lane(track_snap_t *snap, const world_t *world, const lane_spot_t *spot,
                            dvec3_t at, dvec3_t *up)
{
    enum { OPEN_ROAD_ROOM = 4 * METRE };
    const bool is_found = isfinite(spot->distance_m);
    const bool is_stunt = is_found && turns_over(world, spot);
    const double reach_m = is_stunt && spot->up.y < 0.98 ? 45 : 14;
    const bool is_held =
        spot->distance_m < reach_m && !spot->step.is_gap && spot->step.from.room < OPEN_ROAD_ROOM;
    snap->pull = clamp_double(snap->pull + (is_held ? 0.06 : -0.06), 0, 1);
    if (spot->distance_m >= 45)
        return at;
    if (is_stunt) {
        *up = dvec3_unit(dvec3_mix(upward, spot->up, snap->pull));
        return dvec3_mix(at, spot->at, snap->pull);
    }
    const dvec3_t right = dvec3_unit(dvec3_cross(spot->ahead, upward));
    const double offset_m = dvec3_dot(dvec3_between(spot->at, at), right);
    const double most_m = 2.0 * spot->step.from.room / METRE;
    return dvec3_move(at, right, (clamp_double(offset_m, -most_m, most_m) - offset_m) * snap->pull);
}

/* How far below a point the road or the land is. A car goes through what only our track has. */
static double drop_m(const world_t *world, dvec3_t at, dvec3_t up, dvec3_t *normal)
{
    enum { REACH_METRES = 16, MOST_OBSTACLES = 3 };
    double depth_m = -headroom_m;
    surface_hit_t hit;
    for (int i = 0; i <= MOST_OBSTACLES &&
                    world_cast(&hit, world, scaled_up(dvec3_move(at, up, -depth_m), METRE),
                               scaled_up(up, -ONE), REACH_METRES * METRE);
         i++) {
        depth_m += (double)hit.distance / METRE;
        *normal = scaled_down(hit.normal, ONE);
        if (depth_m > -1 || hit.surface < SURFACE_STONE)
            return depth_m;
        depth_m += 0.05;
    }
    return INFINITY;
}

static void mark_route(track_snap_t *snap, const world_t *world, const lane_spot_t *spot)
{
    if (!isfinite(spot->distance_m))
        return;
    snap->has_left_start |= spot->mark.piece == route_start(world).piece;
    const length_t distance = route_distance(world, spot->mark, (ratio_t)(spot->share * ONE));
    snap->route = (route_state_t){spot->mark.piece, spot->mark.step, !snap->has_left_start,
                                  .distance = distance};
    if (!snap->has_left_start && distance > route_lap_length(world) / 2)
        snap->route.distance -= route_lap_length(world);
    else
        snap->route.before_line = false;
}

void track_snap_move(track_snap_t *snap, const world_t *world, dvec3_t at, dvec3_t velocity)
{
    const bool is_first = dvec3_dot(snap->place.up, snap->place.up) == 0;
    const dvec3_t heading = dvec3_dot(velocity, velocity) > 4 ? dvec3_unit(velocity) : (dvec3_t){0};
    const lane_spot_t spot = nearest_spot(world, at, heading);
    dvec3_t up = upward;
    dvec3_t normal = upward;
    at = hold_to_lane(snap, world, &spot, at, &up);
    const double gap_m = drop_m(world, at, up, &normal);
    /* Our ramps curve up from the road, and so lie up to 3 m under a straight one. */
    const double slack_m = 0.9 + 2.6 * fmin(3 * snap->pull, 1);
    const double flight_m = clamp_double(2 * (gap_m - slack_m), 0, fmax(gap_m, 0));
    if (flight_m > 0)
        normal = dvec3_unit(dvec3_move(upward, heading, -0.9 * heading.y));
    snap->place = (road_place_t){
        .at = flight_m < gap_m || gap_m < 0 ? dvec3_move(at, up, flight_m - gap_m) : at,
        .ahead = isfinite(spot.distance_m) ? spot.ahead : (dvec3_t){0, 0, -1},
        .up = dvec3_unit(dvec3_mix(snap->place.up, normal,
                                   is_first       ? 1
                                   : flight_m > 0 ? 0.1
                                                  : 0.45)),
        .height_m = fmin(flight_m, headroom_m)};
    mark_route(snap, world, &spot);
}
