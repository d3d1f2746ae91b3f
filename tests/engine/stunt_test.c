/* The stunt car's body, wheels and hull. */
#include "engine/math/random.h"
#include "engine/race/race.h"
#include "engine/stunt/rigid_body.h"
#include "tests/support/fixture.h"

enum { START_X = (4 * CELL_METRES + 32) * METRE, START_END_Z = 20 * CELL_LENGTH };

static const char long_straight[] = STUNT_TRACK("{model: straight, count: 18}, finish");

static void hurl(stunt_car_t *car, vector_t velocity)
{
    car->body.vx = velocity.x;
    car->body.vy = velocity.y;
    car->body.vz = velocity.z;
    car->ride.speed = vector_length(velocity);
}

static ratio_t uprightness(const stunt_car_t *car)
{
    return basis_of(stunt_rotation(car)).up.y;
}

START_TEST(a_car_at_rest_stays_there)
{
    fixture_t *race = fixture_start_stunt(long_straight, 1);
    const vector_t grid = stunt_place(race->stunt);
    fixture_hold(race, (input_t){0}, SECONDS(30));
    ck_assert(vector_is_within(vector_sub(stunt_place(race->stunt), grid), CENTIMETRES(10)));
    ck_assert_int_eq(race->stunt->ride.wheels_down, 4);
    fixture_free(race);
}
END_TEST

START_TEST(the_brake_stops_the_car_and_then_reverses_it)
{
    fixture_t *race = fixture_start_stunt(long_straight, 1);
    fixture_hold(race, FLAT_OUT, SECONDS(12));
    assert_between(race->stunt->ride.speed, KMH(250), KMH(295));
    fixture_hold(race, (input_t){.brake = PEDAL_MAX}, SECONDS(10));
    assert_between(race->stunt->body.vz, KMH(45), KMH(52));
    ck_assert_int_eq(race->stunt->route.wrong_way, 0);
    fixture_hold(race, FLAT_OUT, SECONDS(3));
    ck_assert_int_lt(race->stunt->body.vz, -KMH(50));
    fixture_free(race);
}
END_TEST

START_TEST(driving_into_a_wedge_is_a_crash)
{
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK(
            "straight, wedge, finish") "models: {name: wedge, lanes: {path: {straight: 64}}, "
                                       "faces: {corners: [[-9, 4, 30], [9, 4, 30], [9, 0, 0], [-9, "
                                       "0, 0]]}}",
        1);
    for (ticks_t tick = 0; tick < SECONDS(10) && !stunt_has_crashed(race->stunt); tick++)
        fixture_hold(race, FLAT_OUT, 1);
    ck_assert_int_eq(race->stunt->ride.condition, CONDITION_WRECKED);
    fixture_free(race);
}
END_TEST

static length_t stopping_distance(const char *track)
{
    fixture_t *race = fixture_start_stunt(track, 1);
    race->stunt->body.z = START_END_Z - 4 * METRE;
    hurl(race->stunt, (vector_t){0, 0, -KMH(150)});
    while (race->stunt->body.vz < -KMH(5))
        fixture_hold(race, (input_t){.brake = PEDAL_MAX}, 1);
    const length_t distance = START_END_Z - race->stunt->body.z;
    fixture_free(race);
    return distance;
}

START_TEST(dirt_grips_less_than_tarmac_and_ice_less_still)
{
    const length_t dirt =
        stopping_distance(STUNT_TRACK("{model: straight, count: 5, surface: dirt}, finish"));
    ck_assert_int_gt(dirt, stopping_distance(long_straight) * 11 / 10);
    ck_assert_int_gt(
        stopping_distance(STUNT_TRACK("{model: straight, count: 5, surface: ice}, finish")),
        dirt * 3 / 2);
}
END_TEST

/* The loop is wide enough that nobody need steer. */
START_TEST(a_fast_car_goes_round_a_loop_and_a_slow_one_falls)
{
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK("ring, straight, finish") "sections: {name: broad, points: [[-30, 0.06, "
                                              "tarmac], [30, 0.06]]}\n"
                                              "models: {name: ring, cells: [1, 2], lanes: {path: "
                                              "[{straight: 64}, {loop: 28, section: broad}, "
                                              "{straight: 64}]}}\n",
        1);
    const bool is_fast = _i == 0;
    race->stunt->body.z = START_END_Z - 60 * METRE;
    hurl(race->stunt, (vector_t){0, 0, is_fast ? -KMH(220) : -KMH(125)});
    race->state.cars[0].drivetrain.gear = 4;
    bool held_on_at_top = false;
    bool fell = false;
    for (ticks_t tick = 0; tick < SECONDS(3); tick++) {
        fixture_hold(race, (input_t){0}, 1);
        held_on_at_top |=
            uprightness(race->stunt) < -PERCENT(98) && race->stunt->ride.wheels_down == 4;
        fell |= race->stunt->ride.wheels_down == 0 && race->stunt->body.y > 20 * METRE;
    }
    ck_assert_int_eq(held_on_at_top, is_fast);
    ck_assert_int_eq(fell, !is_fast);
    fixture_free(race);
}
END_TEST

START_TEST(a_jump_is_cleared_only_with_enough_speed)
{
    fixture_t *race =
        fixture_start_stunt(STUNT_TRACK("ramp, {model: span, gap: yes}, {model: span, count: 6}, "
                                        "{model: ramp, reversed: yes}, finish"),
                            1);
    const speed_t pace = _i == 0 ? KMH(140) : KMH(70);
    while (race->stunt->body.z > START_END_Z - 3 * CELL_LENGTH && race->timing->resets == 0 &&
           race->state.race.tick < SECONDS(40))
        fixture_hold(race, (input_t){.throttle = race->stunt->ride.speed < pace ? PEDAL_MAX : 0},
                     1);
    ck_assert_int_eq(race->stunt->body.y > LEVEL_METRES * METRE, _i == 0);
    ck_assert(_i != 0 || race->stunt->ride.condition == CONDITION_SOUND);
    fixture_free(race);
}
END_TEST

/* A closed room, whose walls have no thickness at all. */
START_TEST(no_throw_takes_a_car_through_a_surface)
{
    enum { HALF = 12 * METRE, FLOOR = 40 * METRE, MIDDLE_Z = START_END_Z - CELL_LENGTH / 2 };
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK(
            "straight, finish, {at: [4, 19], model: room}") "models: {name: room, boxes: {at: [0, "
                                                            "40, 0], size: [24, 24, 24]}, faces: "
                                                            "{corners: [[-12, 40, -12], [12, 40, "
                                                            "-12], [12, 40, 12], [-12, 40, "
                                                            "12]]}}\n",
        1);
    uint32_t random = random_stream(3, (uint32_t)_i);
    stunt_car_t *car = race->stunt;
    car->body.y = FLOOR + HALF;
    car->body.z = MIDDLE_Z;
    for (int32_t throw = 0; throw < 60; throw ++) {
        const vector_t direction = {random_below(&random, 2001) - 1000,
                                    random_below(&random, 2001) - 1000,
                                    random_below(&random, 2001) - 1000};
        hurl(car, vector_scale(vector_unit(direction), MAX_SPEED - 8));
        car->body.spin_x = random_below(&random, 2 * MAX_SPIN) - MAX_SPIN;
        car->body.spin_z = random_below(&random, 2 * MAX_SPIN) - MAX_SPIN;
        car->ride.condition = CONDITION_SOUND;
        fixture_hold(race, FLAT_OUT, 25);
        assert_between(car->body.x, START_X - HALF, START_X + HALF);
        assert_between(car->body.y, FLOOR, FLOOR + 2 * HALF);
        assert_between(car->body.z, MIDDLE_Z - HALF, MIDDLE_Z + HALF);
    }
    fixture_free(race);
}
END_TEST

START_TEST(a_hard_blow_wrecks_the_car_and_a_soft_one_does_not)
{
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK(
            "straight, finish, {at: [4, 19], model: wall}") "models: {name: wall, boxes: {at: [0, "
                                                            "0, 30], size: [60, 9, 1]}}\n",
        1);
    race->stunt->body.z = START_END_Z + 4 * METRE;
    hurl(race->stunt, (vector_t){0, 0, _i == 0 ? -KMH(60) : -KMH(100)});
    race->state.cars[0].drivetrain.gear = 2;
    fixture_hold(race, (input_t){0}, SECONDS(1));
    ck_assert_int_gt(race->stunt->ride.bump_tick, 0);
    ck_assert_int_eq(race->stunt->ride.condition, _i == 0 ? CONDITION_SOUND : CONDITION_WRECKED);
    fixture_hold(race, (input_t){0}, SECONDS(2));
    ck_assert_int_eq(race->timing->resets, _i);
    fixture_free(race);
}
END_TEST

START_TEST(a_car_pushes_the_one_that_it_runs_into)
{
    fixture_t *race = fixture_start_stunt(long_straight, 2);
    stunt_car_t *other = &race->state.stunt.cars[1];
    other->body.x = race->stunt->body.x;
    hurl(race->stunt, (vector_t){0, 0, -KMH(60)});
    fixture_hold(race, (input_t){0}, SECONDS(1) / 2);
    ck_assert_int_gt(other->ride.speed, KMH(25));
    ck_assert_int_lt(race->stunt->ride.speed, other->ride.speed);
    ck_assert_int_lt(other->body.z, race->stunt->body.z - 3 * METRE);
    fixture_free(race);
}
END_TEST

START_TEST(full_lock_at_any_speed_neither_spins_nor_rolls_the_car)
{
    fixture_t *race = fixture_start_stunt(STUNT_TRACK("straight, finish") "cells: [60, 60]\n", 1);
    race->stunt->body.x = 30 * CELL_LENGTH;
    hurl(race->stunt, (vector_t){0, 0, -KMH(60) * (_i + 1)});
    for (ticks_t tick = 0; tick < SECONDS(6); tick++) {
        fixture_hold(
            race,
            (input_t){.steer = tick / 45 % 2 != 0 ? STEER_MAX : -STEER_MAX, .throttle = PEDAL_MAX},
            1);
        ck_assert_int_gt(uprightness(race->stunt), PERCENT(98));
        ck_assert_int_gt(vector_dot(vector_unit(stunt_velocity(race->stunt)),
                                    basis_of(stunt_rotation(race->stunt)).ahead),
                         PERCENT(80));
    }
    fixture_free(race);
}
END_TEST

START_TEST(erratic_driving_keeps_every_field_in_range)
{
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK("loop, pipe-mouth, pipe-hump, {model: pipe-mouth, reversed: yes}, corkscrew, "
                    "spiral-right, {model: ramp, reversed: yes}, finish, {at: [2, 10], to: [3, "
                    "19], model: water}"),
        4);
    layout_t layout;
    state_layout(&layout, &race->setup);
    uint32_t random = random_stream(5, (uint32_t)_i);
    input_t inputs[MAX_CARS] = {FLAT_OUT, FLAT_OUT, FLAT_OUT, FLAT_OUT};
    bool is_sound = true;
    for (ticks_t tick = 0; tick < SECONDS(40); tick++) {
        fixture_fidget(&inputs[tick % 4], &random);
        race_step(&race->state, &race->setup, inputs);
        is_sound &= state_is_sound(&race->state, &race->setup, &layout);
    }
    ck_assert(is_sound);
    fixture_free(race);
}
END_TEST

void stunt_tests(TCase *tests)
{
    tcase_add_test(tests, a_car_at_rest_stays_there);
    tcase_add_test(tests, driving_into_a_wedge_is_a_crash);
    tcase_add_test(tests, the_brake_stops_the_car_and_then_reverses_it);
    tcase_add_test(tests, dirt_grips_less_than_tarmac_and_ice_less_still);
    tcase_add_loop_test(tests, a_fast_car_goes_round_a_loop_and_a_slow_one_falls, 0, 2);
    tcase_add_loop_test(tests, a_jump_is_cleared_only_with_enough_speed, 0, 2);
    tcase_add_loop_test(tests, no_throw_takes_a_car_through_a_surface, 0, 20);
    tcase_add_loop_test(tests, a_hard_blow_wrecks_the_car_and_a_soft_one_does_not, 0, 2);
    tcase_add_test(tests, a_car_pushes_the_one_that_it_runs_into);
    tcase_add_loop_test(tests, full_lock_at_any_speed_neither_spins_nor_rolls_the_car, 0, 5);
    tcase_add_loop_test(tests, erratic_driving_keeps_every_field_in_range, 0, 8);
}
