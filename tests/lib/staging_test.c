/* Logs of made-up circuits, staged as races. */
#include "engine/stunt/collision_query.h"
#include "engine/stunt/rigid_body.h"
#include "engine/stunt_scene/decor_layout.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "lib/staging/driven_path.h"
#include "lib/staging/staging.h"
#include "tests/support/fixture.h"

#include <math.h>
#include <stdlib.h>

/* Two straights and two half circles, driven clockwise at a steady speed. */
typedef struct {
    double radius_m, straight_m, hill_m;
    double speed_mps, laps;
    double rate_hz, noise_m;
    bool is_on_earth;
    double tolerance_m; /* of the staged car from the true one */
    double drift_mps;   /* of the altitude */
    double detour_m;    /* that the second lap takes, outside the straights */
} circuit_t;

static const circuit_t circuits[] = {
    {5, 184, 0, 8, 3.3, 25, 0.05, true, .tolerance_m = 0.3},
    {12, 160, 0, 14, 3.3, 10, 1, true, .tolerance_m = 1.2},
    {60, 900, 12, 35, 3.3, 1, 0.5, true, .tolerance_m = 2},
    {25, 300, 8, 30, 3.3, 60, 0, false, .tolerance_m = 0.05},
    {900, 7200, 150, 100, 2.2, 5, 0.1, true, .tolerance_m = 0.5},
};

static double length_of(const circuit_t *circuit)
{
    return 2 * circuit->straight_m + 2 * M_PI * circuit->radius_m;
}

static dvec3_t true_place(const circuit_t *circuit, double time_s)
{
    const double radius = circuit->radius_m;
    const double straight = circuit->straight_m;
    const double length = length_of(circuit);
    const double driven = time_s * circuit->speed_mps + straight / 4;
    const double along = fmod(driven, length / 2);
    const double angle = fmax(along - straight, 0) / radius;
    const double side = fmod(driven, length) < length / 2 ? 1 : -1;
    const double detour = driven > length && driven < 2 * length
                              ? circuit->detour_m * pow(sin(M_PI * fmin(along / straight, 1)), 2)
                              : 0;
    const double x = side * (-radius * cos(angle) - detour);
    const double z = side * (straight / 2 - fmin(along, straight) - radius * sin(angle));
    /* It lies aslant, so that the world has to be turned. */
    return (dvec3_t){0.8 * x + 0.6 * z, 100 + circuit->hill_m * sin(2 * M_PI * driven / length),
                     0.8 * z - 0.6 * x};
}

static double noise(uint32_t *random)
{
    *random = *random * 1664525 + 1013904223;
    return (*random >> 8) / 8388608.0 - 1;
}

/* At the equator, where a degree's length is known. */
static const char *log_of(const circuit_t *circuit)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    uint32_t random = 1;
    fputs(circuit->is_on_earth ? "time_s,longitude,altitude,latitude,speed_kmh,gear\n"
                               : "time_s,x_m,y_m,z_m,speed_kmh,gear\n",
          file);
    const double end_s = circuit->laps * length_of(circuit) / circuit->speed_mps;
    for (int row = 0; row <= end_s * circuit->rate_hz; row++) {
        const double time_s = row / circuit->rate_hz;
        dvec3_t at = true_place(circuit, time_s);
        at.x += circuit->noise_m * noise(&random);
        at.y += circuit->noise_m * noise(&random) + circuit->drift_mps * time_s;
        at.z += circuit->noise_m * noise(&random);
        if (circuit->is_on_earth)
            at = (dvec3_t){20 + at.x / 111319.49, at.y, 0.1 - at.z / 110574.28};
        fprintf(file, "%.6f,%.9f,%.3f,%.9f,%.3f,8\n", time_s, at.x, at.y, at.z,
                circuit->speed_mps * 3.6);
    }
    fclose(file);
    const char *path = scratch_file(text, size);
    free(text);
    return path;
}

static replay_t *stage(staging_t *staging, const circuit_t *circuit, staging_request_t request,
                       clip_range_t *range)
{
    fault_t fault = {0};
    request.laps = &(lap_settings_t){0};
    ck_assert_msg(staging_open(staging, log_of(circuit), &request, range, &fault), "%s",
                  fault.text);
    return staging->series->replay;
}

static clip_range_t range_of(int32_t lap)
{
    return (clip_range_t){.to = CLIP_NO_END, .lap = lap, .car = OWN_CAR, .step = 1};
}

static dvec3_t metres_of(vector_t place)
{
    return (dvec3_t){(double)place.x / METRE, (double)place.y / METRE, (double)place.z / METRE};
}

static void assert_on_road(const world_t *world, const stunt_car_t *car)
{
    const basis_t basis = basis_of(stunt_rotation(car));
    for (int32_t side = -1; side <= 1; side += 2) {
        surface_hit_t hit;
        world_cast(&hit, world, vector_move(stunt_place(car), basis.right, side * METRE * 3 / 4),
                   vector_negate(VECTOR_UP), 2 * METRE);
        ck_assert_msg((hit.surface == SURFACE_TARMAC || hit.surface == SURFACE_LINE) &&
                          abs32(hit.distance - RIDE_HEIGHT) < METRE / 5,
                      "it is %.2f m over surface %d", (double)hit.distance / METRE, hit.surface);
    }
}

START_TEST(the_car_keeps_to_the_log_and_to_the_road)
{
    const circuit_t *circuit = &circuits[_i];
    staging_t staging;
    clip_range_t range = range_of(0);
    replay_t *replay = stage(&staging, circuit, (staging_request_t){0}, &range);
    /* On the Earth, places count from a fix; so the two are compared about their means. */
    dvec3_t *misses = memory_zeroed(SECONDS(600), sizeof *misses);
    dvec3_t mean = {0};
    size_t count = 0;
    fault_t fault = {0};
    do {
        const stunt_car_t *car = &replay->state.stunt.cars[0];
        const dvec3_t truth = placement_to_world(
            &staging.placement, true_place(circuit, (double)replay->tick / TICKS_PER_SECOND));
        misses[count] = dvec3_between(truth, metres_of(stunt_place(car)));
        mean = dvec3_mix(mean, misses[count], 1 / (double)(count + 1));
        count++;
        if (count % 16 == 0)
            assert_on_road(&replay->setup.track.world, car);
    } while (replay_next(replay, &fault));
    ck_assert_int_eq(fault.verdict, VERDICT_OK);
    double furthest_m = 0;
    double highest_m = 0;
    mean = circuit->is_on_earth ? mean : (dvec3_t){0, mean.y, 0};
    for (size_t i = SECONDS(2); i < count - SECONDS(2); i++) {
        furthest_m = fmax(furthest_m, hypot(misses[i].x - mean.x, misses[i].z - mean.z));
        highest_m = fmax(highest_m, fabs(misses[i].y - mean.y));
    }
    assert_between(furthest_m, 0, circuit->tolerance_m);
    assert_between(highest_m, 0, 0.5);
    memory_free(misses);
    staging_close(&staging);
}
END_TEST

START_TEST(a_lap_ends_at_exactly_its_time)
{
    const circuit_t *circuit = &circuits[_i];
    outing_set_t set = {0};
    fault_t fault = {0};
    ck_assert(outing_set_add(&set, log_of(circuit), &(lap_settings_t){0}, &fault));
    outing_set_measure(&set);
    const millis_t time_ms = outing_find_lap(set.outings[0], BEST_LAP, &fault)->time_ms;
    outing_set_free(&set);
    staging_t staging;
    clip_range_t range = range_of(BEST_LAP);
    replay_t *replay = stage(&staging, circuit, (staging_request_t){0}, &range);
    const timing_t *timing = &replay->state.cars[0].timing;
    const double lap_m = (double)race_lap_length(&replay->setup, 0) / METRE;
    assert_between(lap_m / length_of(circuit), 0.99, 1.01);
    ck_assert(replay_seek(replay, range.from, &fault));
    ck_assert_int_eq(timing_elapsed(timing, (moment_t){.tick = (ticks_t)replay->tick}), 0);
    ck_assert_int_eq(input_logged_gear(&replay->state.cars[0].controls), 8);
    assert_between(replay->state.stunt.cars[0].ride.speed * 60.0 / METRE - circuit->speed_mps,
                   -0.01, 0.01);
    ck_assert(replay_seek(replay, range.to - 1, &fault));
    ck_assert_int_eq(timing->status, STATUS_FINISHED);
    ck_assert_int_eq(timing->last_lap, time_ms);
    assert_between(timing_clock((moment_t){.tick = timing->done_tick}) - time_ms, 0, 17);
    staging_close(&staging);
}
END_TEST

START_TEST(noisy_fixes_do_not_shake_the_car)
{
    staging_t staging;
    clip_range_t range = range_of(1);
    replay_t *replay = stage(&staging, &circuits[1], (staging_request_t){0}, &range);
    dvec3_t last[3] = {0};
    double most_mps2 = 0;
    for (fault_t fault = {0}; replay_next(replay, &fault);) {
        last[0] = last[1];
        last[1] = last[2];
        last[2] = metres_of(stunt_place(&replay->state.stunt.cars[0]));
        if (replay->tick > range.from + 2)
            most_mps2 =
                fmax(most_mps2, 7200 * dvec3_distance(dvec3_mix(last[0], last[2], 0.5), last[1]));
    }
    /* The bends take 16 m/s^2, and the fixes themselves would take 400. */
    assert_between(most_mps2, 12, 22);
    staging_close(&staging);
}
END_TEST

START_TEST(an_altitude_that_only_drifts_makes_no_hill)
{
    circuit_t circuit = circuits[1];
    circuit.drift_mps = 0.7;
    staging_t staging;
    clip_range_t range = range_of(0);
    const world_t *world =
        &stage(&staging, &circuit, (staging_request_t){0}, &range)->setup.track.world;
    for (size_t i = 0; i < world->header->counts.tiles; i++)
        ck_assert_int_eq(world->tiles[i].height, 0);
    staging_close(&staging);
}
END_TEST

static void assert_scenery_is_off_road(const track_t *track, vector_t place)
{
    static decor_cell_t cell;
    decor_lay_out(&cell, &track->world, &track->stages->theme, place.x / CELL_LENGTH,
                  place.z / CELL_LENGTH);
    for (const decor_prop_t *prop = cell.props; prop < cell.props + cell.prop_count; prop++) {
        surface_hit_t hit;
        world_cast(&hit, &track->world, vector_move(prop->place, VECTOR_UP, 9 * METRE),
                   vector_negate(VECTOR_UP), 20 * METRE);
        ck_assert_int_eq(hit.surface, SURFACE_GRASS);
        ck_assert(!vector_is_within(vector_sub(prop->place, place), 3 * METRE));
    }
}

/* A little way out widens the road, and a long way gets a road of its own. */
START_TEST(the_road_holds_a_lap_that_strays)
{
    circuit_t circuit = circuits[2];
    circuit.rate_hz = 10;
    circuit.noise_m = 0.05;
    circuit.detour_m = _i == 0 ? 7 : 24;
    staging_t staging;
    clip_range_t range = range_of(0);
    replay_t *replay = stage(&staging, &circuit, (staging_request_t){0}, &range);
    for (fault_t fault = {0}; replay_seek(replay, replay->tick + 20, &fault);) {
        assert_on_road(&replay->setup.track.world, &replay->state.stunt.cars[0]);
        if (replay->tick % 60 == 0)
            assert_scenery_is_off_road(&replay->setup.track,
                                       stunt_place(&replay->state.stunt.cars[0]));
    }
    staging_close(&staging);
}
END_TEST

START_TEST(a_phones_wild_lap_is_kept_on_the_circuit)
{
    circuit_t circuit = circuits[2];
    circuit.detour_m = 35;
    circuit.laps = 2.8;
    staging_t staging;
    clip_range_t range = range_of(0);
    replay_t *replay = stage(&staging, &circuit, (staging_request_t){0}, &range);
    const double widest_s = (length_of(&circuit) + circuit.straight_m / 4) / circuit.speed_mps;
    dvec3_t places[2];
    fault_t fault = {0};
    for (size_t lap = 0; lap < 2; lap++) {
        const double time_s = widest_s + (double)lap * length_of(&circuit) / circuit.speed_mps;
        ck_assert(replay_seek(replay, lround(time_s * TICKS_PER_SECOND), &fault));
        places[lap] = metres_of(stunt_place(&replay->state.stunt.cars[0]));
    }
    assert_between(dvec3_distance(places[0], places[1]), 0, 8);
    staging_close(&staging);
}
END_TEST

START_TEST(a_drive_with_no_lap_gets_an_open_road)
{
    circuit_t circuit = circuits[2];
    circuit.laps = 0.7;
    staging_t staging;
    clip_range_t range = range_of(0);
    replay_t *replay = stage(&staging, &circuit, (staging_request_t){0}, &range);
    ck_assert_int_ne(replay->setup.track.world.header->goal, NO_PIECE);
    ck_assert(!replay->setup.entrants->log.has_laps && !replay->setup.entrants->log.has_revs);
    for (fault_t fault = {0}; replay_seek(replay, replay->tick + 30, &fault);) {
        assert_on_road(&replay->setup.track.world, &replay->state.stunt.cars[0]);
        ck_assert_int_eq(timing_elapsed(&replay->state.cars[0].timing,
                                        (moment_t){.tick = (ticks_t)replay->tick}),
                         replay->tick * 50 / 3);
    }
    staging_close(&staging);
}
END_TEST

START_TEST(a_lap_has_the_others_for_ghosts_and_all_share_a_route)
{
    staging_t all;
    staging_t alone;
    clip_range_t ranges[2] = {range_of(1), range_of(2)};
    const replay_t *first = stage(&all, &circuits[0], (staging_request_t){0}, &ranges[0]);
    const replay_t *second =
        stage(&alone, &circuits[0], (staging_request_t){.has_no_ghosts = true}, &ranges[1]);
    ck_assert_int_ge(all.ghosts.count, 1);
    ck_assert_int_eq(alone.ghosts.count, 0);
    for (const ghost_t *ghost = all.ghosts.ghosts; ghost < all.ghosts.ghosts + all.ghosts.count;
         ghost++) {
        state_t state;
        ghost_state(ghost, GREEN_LIGHT_TICK, &state);
        ck_assert(strcmp(ghost->name, "Lap 2") == 0 || strcmp(ghost->name, "Lap 3") == 0);
        ck_assert(vector_is_within(
            vector_sub(stunt_place(&state.stunt.cars[0]), stunt_place(&first->state.stunt.cars[0])),
            METRE / 2));
    }
    ck_assert_uint_eq(course_hash(&first->setup), course_hash(&second->setup));
    staging_close(&all);
    staging_close(&alone);
}
END_TEST

void staging_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_car_keeps_to_the_log_and_to_the_road, 0, COUNT_OF(circuits));
    tcase_add_loop_test(tests, a_lap_ends_at_exactly_its_time, 0, COUNT_OF(circuits));
    tcase_add_test(tests, noisy_fixes_do_not_shake_the_car);
    tcase_add_test(tests, an_altitude_that_only_drifts_makes_no_hill);
    tcase_add_loop_test(tests, the_road_holds_a_lap_that_strays, 0, 2);
    tcase_add_test(tests, a_phones_wild_lap_is_kept_on_the_circuit);
    tcase_add_test(tests, a_drive_with_no_lap_gets_an_open_road);
    tcase_add_test(tests, a_lap_has_the_others_for_ghosts_and_all_share_a_route);
}
