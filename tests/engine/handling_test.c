#include "engine/math/random.h"
#include "tests/support/fixture.h"

static const char straight[] = BARE_TRACK("{straight: 9000}");
static const event_t trial = {.mode = MODE_TRIAL};

/* A row of one object, 1 m from the right edge of a straight. */
static fixture_t *start_beside(const char *object)
{
    char yaml[256];
    snprintf(yaml, sizeof yaml,
             "name: T\nstages: [{name: A, scenery: [{object: %s, side: right, every: 8, offset: "
             "1}], road: [{straight: 9000}]}]",
             object);
    return fixture_start(yaml, trial);
}

START_TEST(nothing_moves_before_the_green_light)
{
    fixture_t *race = fixture_start(straight, trial);
    const body_t grid = *race->body;
    fixture_hold(race, (input_t){.steer = STEER_MAX, .throttle = PEDAL_MAX}, GREEN_LIGHT_TICK);
    ck_assert_mem_eq(race->body, &grid, sizeof grid);
    fixture_hold(race, FLAT_OUT, 1);
    ck_assert_int_gt(race->body->speed, 0);
    fixture_free(race);
}
END_TEST

START_TEST(automatic_gears_reach_top_speed_and_brakes_stop_the_car)
{
    fixture_t *race = fixture_start(straight, trial);
    fixture_hold(race, FLAT_OUT, SECONDS(15));
    assert_between(race->body->speed, KMH(293), KMH(295));
    fixture_hold(race, (input_t){.throttle = PEDAL_MAX, .brake = PEDAL_MAX}, SECONDS(3));
    ck_assert_int_eq(race->body->speed, 0);
    fixture_hold(race, (input_t){0}, SECONDS(1));
    ck_assert_int_eq(race->state.cars[0].drivetrain.gear, 1);
    fixture_free(race);
}
END_TEST

START_TEST(a_held_shift_button_changes_one_gear)
{
    fixture_t *race = fixture_start(straight, trial);
    race->setup.entrants[0].trim.manual = true;
    fixture_hold(race, FLAT_OUT, SECONDS(10));
    assert_between(race->body->speed, KMH(99), KMH(101));
    fixture_hold(race, (input_t){.throttle = PEDAL_MAX, .buttons = BUTTON_SHIFT_UP}, SECONDS(10));
    ck_assert_int_eq(race->state.cars[0].drivetrain.gear, 2);
    assert_between(race->body->speed, KMH(164), KMH(166));
    fixture_free(race);
}
END_TEST

START_TEST(left_and_right_mirror_exactly)
{
    fixture_t *left =
        fixture_start(BARE_TRACK("{left: 900, radius: 150, hump: 9}, {right: 900}"), trial);
    fixture_t *right =
        fixture_start(BARE_TRACK("{right: 900, radius: 150, hump: 9}, {left: 900}"), trial);
    /* Chevrons would stand on opposite sides, but at the same distances. */
    uint32_t random = random_stream((uint32_t)_i, 0);
    input_t input = FLAT_OUT;
    int wrong = 0;
    for (ticks_t tick = 0; tick < SECONDS(90); tick++) {
        fixture_fidget(&input, &random);
        fixture_hold(left, input, 1);
        fixture_hold(right, (input_t){-input.steer, input.throttle, input.brake, input.buttons}, 1);
        wrong += left->body->offset != -right->body->offset ||
                 left->body->distance != right->body->distance;
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(left->timing->laps, 0);
    fixture_free(left);
    fixture_free(right);
}
END_TEST

START_TEST(a_bend_pushes_outward_and_full_lock_slides)
{
    fixture_t *race = fixture_start(BARE_TRACK("{right: 4000, radius: 250, width: 30}"), trial);
    fixture_launch(race, KMH(290));
    fixture_hold(race, FLAT_OUT, SECONDS(1));
    ck_assert_int_lt(race->body->offset, -2 * METRE);
    ck_assert_int_eq(race->handling->slide, 0);
    fixture_hold(race, (input_t){.steer = STEER_MAX, .throttle = PEDAL_MAX}, SECONDS(1));
    ck_assert_int_gt(race->handling->slide, ONE / 2);
    fixture_free(race);
}
END_TEST

START_TEST(grass_slows_the_car_but_does_not_stop_it)
{
    fixture_t *race = fixture_start(straight, trial);
    fixture_launch(race, KMH(290));
    race->body->offset = 12 * METRE;
    fixture_hold(race, FLAT_OUT, SECONDS(6));
    ck_assert_int_eq(race->handling->sides_off, 2);
    assert_between(race->body->speed, KMH(90), KMH(98));
    fixture_free(race);
}
END_TEST

START_TEST(scenery_throws_the_car_by_its_speed_and_it_recovers)
{
    static const struct {
        speed_t speed;
        number_t incident;
    } crashes[] = {
        {KMH(40), INCIDENT_KNOCK}, {KMH(130), INCIDENT_SPIN}, {KMH(290), INCIDENT_TUMBLE}};
    fixture_t *race = start_beside("palm");
    fixture_launch(race, crashes[_i].speed);
    race->body->offset = CENTIMETRES(830);
    fixture_hold(race, (input_t){0}, 1);
    ck_assert_int_eq(race->handling->incident, crashes[_i].incident);
    fixture_hold(race, (input_t){0}, SECONDS(4));
    ck_assert_int_eq(race->handling->incident, INCIDENT_NONE);
    assert_between(race->body->offset, -6 * METRE, 6 * METRE);
    fixture_free(race);
}
END_TEST

START_TEST(a_rail_holds_a_car_that_steers_into_it)
{
    fixture_t *race = start_beside("rail");
    fixture_launch(race, KMH(290));
    length_t furthest = 0;
    for (ticks_t tick = 0; tick < SECONDS(10); tick++) {
        fixture_hold(race, (input_t){.steer = STEER_MAX, .throttle = PEDAL_MAX}, 1);
        furthest = max32(furthest, race->body->offset);
    }
    assert_between(furthest, 6 * METRE, 7 * METRE);
    ck_assert_int_eq(race->handling->incident, INCIDENT_NONE);
    fixture_free(race);
}
END_TEST

START_TEST(a_reset_returns_to_the_road_and_gains_no_ground)
{
    fixture_t *race = fixture_start(straight, trial);
    fixture_launch(race, KMH(90));
    race->body->offset = -18 * METRE;
    const length_t distance = race->body->distance;
    fixture_hold(race, (input_t){.buttons = BUTTON_RESET}, SECONDS(2));
    ck_assert_int_eq(race->body->distance, distance);
    assert_between(race->body->offset, -6 * METRE, 0);
    ck_assert_int_eq(race->timing->resets, 1);
    fixture_free(race);
}
END_TEST

void handling_tests(TCase *tests)
{
    tcase_add_test(tests, nothing_moves_before_the_green_light);
    tcase_add_test(tests, automatic_gears_reach_top_speed_and_brakes_stop_the_car);
    tcase_add_test(tests, a_held_shift_button_changes_one_gear);
    tcase_add_loop_test(tests, left_and_right_mirror_exactly, 0, 4);
    tcase_add_test(tests, a_bend_pushes_outward_and_full_lock_slides);
    tcase_add_test(tests, grass_slows_the_car_but_does_not_stop_it);
    tcase_add_loop_test(tests, scenery_throws_the_car_by_its_speed_and_it_recovers, 0, 3);
    tcase_add_test(tests, a_rail_holds_a_car_that_steers_into_it);
    tcase_add_test(tests, a_reset_returns_to_the_road_and_gains_no_ground);
}
