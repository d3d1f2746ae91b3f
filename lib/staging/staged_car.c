#include "lib/staging/staged_car.h"

#include "engine/state/drivetrain.h"
#include "engine/stunt/rigid_body.h"
#include "formats/io/doubles.h"
#include "lib/staging/road_mesh.h"

#include <math.h>

static const double walking_mps = 1.5; /* any slower, and a path's direction is mostly noise */
static const double most_turn_rate = 4;

static double time_of(const staged_car_t *car)
{
    return fmax(car->drive->zero_s + (double)car->state.race.tick / TICKS_PER_SECOND,
                car->drive->from_s);
}

static bool has_trace(const staged_car_t *car, trace_kind_t trace)
{
    return car->drive->outing->traces[trace] != NULL;
}

static double trace_or(const staged_car_t *car, trace_kind_t trace, double otherwise)
{
    return has_trace(car, trace) ? outing_value_at(car->drive->outing, trace, time_of(car))
                                 : otherwise;
}

static int32_t scaled(double value, double scale, int32_t low, int32_t high)
{
    return (int32_t)lround(clamp_double(value * scale, low, high));
}

static vector_t vector_from(dvec3_t a, double scale, int32_t most)
{
    return (vector_t){scaled(a.x, scale, -most, most), scaled(a.y, scale, -most, most),
                      scaled(a.z, scale, -most, most)};
}

static bool is_reversing(const staged_car_t *car)
{
    return trace_or(car, TRACE_GEAR, 0) < 0;
}

static void turn_toward(staged_car_t *car, dvec3_t velocity, bool has_jumped)
{
    const dvec3_t up = car->place.up;
    const dvec3_t wanted = dvec3_flatten(dvec3_times(velocity, is_reversing(car) ? -1 : 1), up);
    dvec3_t ahead = dvec3_unit(dvec3_flatten(car->heading, up));
    if (has_jumped || dvec3_dot(ahead, ahead) == 0)
        ahead = car->place.ahead;
    const dvec3_t right = dvec3_cross(ahead, up);
    const double pace_mps = fmin(dvec3_length(wanted), car->speed_mps);
    const double most = fmin(pace_mps - walking_mps, most_turn_rate) / TICKS_PER_SECOND;
    const double turn =
        most > 0
            ? clamp_double(atan2(dvec3_dot(wanted, right), dvec3_dot(wanted, ahead)), -most, most)
            : 0;
    car->heading = dvec3_move(dvec3_times(ahead, cos(turn)), right, sin(turn));
    car->turn_rate += (turn * TICKS_PER_SECOND - car->turn_rate) / 10;
}

static void move(staged_car_t *car)
{
    const driven_path_t *path = &car->drive->path;
    const size_t index = driven_path_index(path, time_of(car));
    const dvec3_t velocity = driven_path_velocity(path, index);
    const double speed_mps = fabs(trace_or(car, TRACE_SPEED, dvec3_length(velocity)));
    car->accel_mps2 += ((speed_mps - car->speed_mps) * TICKS_PER_SECOND - car->accel_mps2) / 15;
    car->speed_mps = speed_mps;
    /* A parked car's fixes wander, so it follows them only as it gets going. */
    const bool has_jumped = dvec3_distance(car->at, path->points[index]) > PATH_JUMP_M;
    const double keenness = has_jumped || !car->drive->outing->is_on_earth
                                ? 1
                                : fmin(pow(speed_mps / (2 * walking_mps), 3), 1);
    car->at = dvec3_mix(car->at, path->points[index], keenness);
    if (car->world->is_own_track) {
        track_snap_move(&car->snap, &car->world->track.world, car->at, velocity);
        car->place = car->snap.place;
    } else {
        car->place = road_plan_locate(&car->world->plan, car->place.station, car->at, velocity);
    }
    turn_toward(car, velocity, has_jumped && !car->drive->outing->is_on_earth);
}

/* The body leans out of a bend, and dips under braking. */
static quaternion_t rotation_of(const staged_car_t *car, double lean)
{
    const dvec3_t right = dvec3_cross(car->heading, car->place.up);
    const double roll = clamp_double(car->turn_rate * car->speed_mps, -15, 15) * 0.003 * lean;
    const double pitch = clamp_double(car->accel_mps2, -12, 12) * 0.002 * lean;
    const basis_t basis =
        basis_facing(vector_from(dvec3_move(car->heading, car->place.up, pitch), ONE, 2 * ONE),
                     vector_from(dvec3_move(car->place.up, right, -roll), ONE, 2 * ONE));
    return quaternion_near(quaternion_of(&basis), stunt_rotation(&car->state.stunt.cars[0]));
}

static void set_body(staged_car_t *car)
{
    enum { FINER = FINE_ONE / ONE, GAZE_EASING = PERCENT(13) };
    /* A simulator's car bobs on its springs, and only what is more than that is flight. */
    static const double bob_m = 0.25;
    const road_place_t *place = &car->place;
    const double flight_m = fmax(place->height_m - bob_m, 0);
    dvec3_t at = car->at;
    if (car->world->plan.ignores_heights)
        at.y = place->at.y;
    at = car->world->is_own_track
             ? place->at
             : dvec3_move(at, place->up, flight_m - place->height_m + ROAD_LIFT_M);
    const vector_t centre =
        vector_from(dvec3_move(at, place->up, (double)RIDE_HEIGHT / METRE), METRE, MAX_PLACE);
    const vector_t velocity =
        vector_from(car->heading, car->speed_mps * METRE / TICKS_PER_SECOND, MAX_SPEED);
    const quaternion_t rotation = rotation_of(car, 1);
    const quaternion_t level = rotation_of(car, 0);
    car->gaze = car->state.race.tick == 0 ? level : quaternion_mix(car->gaze, level, GAZE_EASING);
    stunt_car_t *own = &car->state.stunt.cars[0];
    own->body = (rigid_state_t){max32(centre.x, 0), clamp32(centre.y, 0, MAX_ALTITUDE),
                                max32(centre.z, 0), rotation.x,
                                rotation.y,         rotation.z,
                                rotation.w,         .vx = velocity.x,
                                .vy = velocity.y,   .vz = velocity.z};
    own->ride = (ride_t){scaled(car->speed_mps, (double)METRE / TICKS_PER_SECOND, 0, MAX_SPEED),
                         .wheels_down = flight_m > bob_m ? 0 : 4,
                         .reversing = is_reversing(car),
                         .gaze_x = car->gaze.x / FINER,
                         .gaze_y = car->gaze.y / FINER,
                         .gaze_z = car->gaze.z / FINER,
                         .gaze_w = car->gaze.w / FINER};
}

/* What the log lacks is guessed from the motion, for the brake lights and the sound. */
static void set_controls(staged_car_t *car)
{
    const double guessing = !car->drive->is_for_file;
    const double steer = trace_or(car, TRACE_STEER, guessing * car->turn_rate);
    const double throttle =
        trace_or(car, TRACE_THROTTLE, guessing * (car->speed_mps / 50 + car->accel_mps2 / 2));
    const double brake =
        trace_or(car, TRACE_BRAKE, guessing * fmin((-car->accel_mps2 - 1.5) / 4, 0.7));
    input_t *controls = &car->state.cars[0].controls;
    *controls = (input_t){scaled(steer, STEER_MAX, -STEER_MAX, STEER_MAX),
                          scaled(throttle, PEDAL_MAX, 0, PEDAL_MAX),
                          scaled(brake, PEDAL_MAX, 0, PEDAL_MAX), 0};
    if (has_trace(car, TRACE_GEAR))
        controls->buttons = logged_gear_buttons(scaled(trace_or(car, TRACE_GEAR, 0), 1, -1, 99));
    car->state.stunt.cars[0].ride.lock = scaled(steer, ONE, -ONE, ONE);
}

static void set_drivetrain(staged_car_t *car)
{
    car_t *own = &car->state.cars[0];
    drivetrain_t *drivetrain = &own->drivetrain;
    if (!has_trace(car, TRACE_RPM) && !car->drive->is_for_file) {
        const speed_t top = drivetrain_top_speed(car->entrant);
        drivetrain_drive(own, car->entrant,
                         scaled(car->speed_mps / car->top_speed_mps, 0.95 * top, 0, top), 0);
        return;
    }
    drivetrain->gear = scaled(trace_or(car, TRACE_GEAR, 1), 1, 1, MAX_GEARS);
    drivetrain->revs = scaled(trace_or(car, TRACE_RPM, 0) / car->top_rpm, ONE, 0, ONE);
    drivetrain->crank = (drivetrain->crank + drivetrain->revs) % CRANK_PERIOD;
}

/* Within a lap, distances are the analysis's own, so that the gaps are too. */
static void set_route(staged_car_t *car, const lap_t *lap)
{
    const staged_world_t *world = car->world;
    const timing_t *timing = &car->state.cars[0].timing;
    route_state_t *route = &car->state.stunt.cars[0].route;
    const double lap_m = staged_world_lap_m(world);
    const bool is_on_route = world->plan.stations[car->place.station].road == 0;
    double distance_m = (double)route->distance / METRE;
    if (is_on_route)
        distance_m = staged_world_distance_m(world, &car->place);
    if (world->is_lapped && lap != NULL && lap->distances_m != NULL)
        distance_m = lap_distance_at(lap, time_of(car)) / fmax(lap->course->length_m, 1) * lap_m;
    else if (timing->sector == 0 && car->drive->laps_before == 0)
        distance_m = 0;
    else if (timing->status == STATUS_FINISHED && world->is_lapped)
        distance_m = world->plan.roads->is_loop && distance_m < lap_m / 2 ? distance_m : 0;
    distance_m = clamp_double(distance_m, 0, lap_m - 0.01);
    *route = (route_state_t){.distance = scaled(distance_m, METRE, 0, MAX_LAP_DISTANCE),
                             .offset = scaled(car->place.offset_m, METRE, -MAX_STRAY, MAX_STRAY),
                             .astray = !is_on_route || (timing->status == STATUS_FINISHED &&
                                                        !world->plan.roads->is_loop)};
    staged_world_mark(world, distance_m, route);
}

static void make_state(staged_car_t *car)
{
    move(car);
    set_body(car);
    set_controls(car);
    set_drivetrain(car);
    const lap_t *lap =
        staged_drive_keep_time(car->drive, &car->state.cars[0].timing, car->state.race.tick);
    if (car->world->is_own_track)
        car->state.stunt.cars[0].route = car->snap.route;
    else
        set_route(car, lap);
}

static double peak_of(const outing_t *outing, trace_kind_t trace, double least)
{
    for (size_t i = 0; outing->traces[trace] != NULL && i < outing->sample_count; i++)
        least = fmax(least, outing->traces[trace][i]);
    return least;
}

void staged_car_start(staged_car_t *car, const staged_drive_t *drive, const staged_world_t *world,
                      const entrant_t *entrant)
{
    const driven_path_t *path = &drive->path;
    *car = (staged_car_t){.drive = drive,
                          .world = world,
                          .entrant = entrant,
                          .place.station = world->line_station,
                          .top_speed_mps = peak_of(drive->outing, TRACE_SPEED, 15),
                          .top_rpm = peak_of(drive->outing, TRACE_RPM, 1)};
    car->state.cars[0].drivetrain.gear = 1;
    car->state.stunt.cars[0].body.qw = FINE_ONE;
    const size_t first = driven_path_index(path, time_of(car));
    car->at = path->points[first];
    car->speed_mps = fabs(trace_or(car, TRACE_SPEED, 0));
    /* It faces the way that it first goes. */
    size_t later = first;
    while (later + 1 < path->count && dvec3_distance(car->at, path->points[later]) < 2)
        later++;
    car->heading = dvec3_between(car->at, path->points[later]);
    make_state(car);
}

bool staged_car_step(staged_car_t *car)
{
    if (car->state.race.tick >= staged_drive_last_tick(car->drive))
        return false;
    car->state.race.tick++;
    make_state(car);
    return true;
}
