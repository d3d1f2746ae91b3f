#include "engine/race/race.h"
#include "engine/race/timing.h"
#include "engine/road/course.h"
#include "engine/road/vehicle.h"
#include "formats/telemetry/bot.h"

#include <inttypes.h>

enum { SIGHT = 320 * METRE, SIGHT_BEHIND = 80 * METRE, ROAD_STEP = 16 * METRE };

static double metres(length_t length)
{
    return (double)length / METRE;
}

static double kmh(speed_t speed)
{
    static const unit_t unit = {UNIT_speed};
    return (double)speed * unit.numerator / unit.denominator;
}

static void tell_of_car(FILE *file, const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const statuses[STATUS_COUNT] = {"racing", "finished", "timeout"};
    const car_t *driver = &state->cars[car];
    const motion_t motion = race_motion(state, setup, car);
    fprintf(file,
            "\"status\":\"%s\",\"race_time_ms\":%" PRId32 ",\"stage\":%" PRId32 ",\"lap\":%" PRId32,
            statuses[driver->timing.status],
            timing_elapsed(&driver->timing, (moment_t){.tick = state->race.tick}),
            race_lap_stage(state, setup, car) + 1, driver->timing.laps + 1);
    fprintf(file, ",\"distance_m\":%.3f,\"offset_m\":%.3f,\"speed_kmh\":%.2f",
            metres(race_lap_distance(state, setup, car)), metres(motion.offset), kmh(motion.speed));
    fprintf(file, ",\"gear\":%" PRId32 ",\"revs_percent\":%" PRId32 ",\"slide_percent\":%" PRId32,
            motion.is_reversing ? -1 : driver->drivetrain.gear, driver->drivetrain.revs * 100 / ONE,
            motion.slide * 100 / ONE);
}

/* Through a fork, it is the road on the side that the car is on. */
static void tell_of_road(FILE *file, const setup_t *setup, body_t mark)
{
    for (length_t ahead = 0; ahead <= SIGHT; ahead += ROAD_STEP) {
        const crossing_t road = course_crossing(setup, &mark);
        fprintf(file,
                "%s{\"ahead_m\":%.0f,\"curvature\":%.6f,\"slope\":%.3f,\"half_width_m\":%.2f,"
                "\"split_m\":%.2f}",
                ahead == 0 ? "" : ",", metres(ahead), (double)road.curvature / CURVATURE_ONE,
                (double)road.slope / ONE, metres(road.half_width), metres(road.split));
        course_advance(setup, &mark, ROAD_STEP);
    }
}

/* Returns whether it was in sight. */
static bool tell_of_vehicle(FILE *file, bool is_first, const char *kind, gap_t gap,
                            const body_t *own, const body_t *other, const vehicle_t *size)
{
    if (gap.parted || gap.along > SIGHT || gap.along < -SIGHT_BEHIND)
        return false;
    fprintf(file,
            "%s{\"kind\":\"%s\",\"ahead_m\":%.2f,\"offset_m\":%.2f,\"speed_kmh\":%.2f,\"half_width_"
            "m\":%.2f,\"half_length_m\":%.2f}",
            is_first ? "" : ",", kind, metres(gap.along), metres(own->offset + gap.across),
            kmh(other->speed), metres(size->half_width), metres(size->half_length));
    return true;
}

static void tell_of_traffic(FILE *file, const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const kinds[VEHICLE_COUNT] = {NULL,     "saloon", "hatch",
                                                     "pickup", "van",    "truck"};
    static const vehicle_t racer = {.half_width = CAR_HALF_WIDTH, .half_length = CAR_HALF_LENGTH};
    const body_t *own = &state->road.cars[car].body;
    bool has_told = false;
    for (int32_t rival = 0; rival < setup->event.cars; rival++) {
        const body_t *other = &state->road.cars[rival].body;
        if (rival != car)
            has_told |= tell_of_vehicle(file, !has_told, "rival", course_gap(setup, own, other),
                                        own, other, &racer);
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        const traffic_t *other = &state->road.traffic[slot];
        if (other->plan.vehicle != VEHICLE_NONE)
            has_told |= tell_of_vehicle(file, !has_told, kinds[other->plan.vehicle],
                                        course_gap(setup, own, &other->body), own, &other->body,
                                        vehicle_of(other));
    }
}

static void tell_of_roads(FILE *file, const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const incidents[INCIDENT_COUNT] = {"none", "knock", "spin", "tumble",
                                                          "recovery"};
    const road_car_t *own = &state->road.cars[car];
    fprintf(file,
            ",\"side_speed_kmh\":%.2f,\"sides_off\":%" PRId32 ",\"incident\":\"%s\"},\"road\":[",
            kmh(own->body.side_speed), own->handling.sides_off, incidents[own->handling.incident]);
    tell_of_road(file, setup, own->body);
    fputs("],\"traffic\":[", file);
    tell_of_traffic(file, setup, state, car);
}

bool bot_tell(FILE *file, const setup_t *setup, const state_t *state, int32_t car)
{
    fprintf(file, "{\"tick\":%" PRId32 ",\"car\":{", state->race.tick);
    tell_of_car(file, setup, state, car);
    (setup_is_stunt(setup) ? bot_tell_of_stunts : tell_of_roads)(file, setup, state, car);
    fputs("]}\n", file);
    return fflush(file) == 0;
}
