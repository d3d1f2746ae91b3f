/* From hands to inputs, and from the race back to the hands. */
#include "engine/drivers/controls.h"
#include "engine/drivers/force_feedback.h"
#include "tests/support/fixture.h"

static input_t hold(controls_t *controls, actions_t actions, ticks_t ticks)
{
    input_t input = {0};
    while (ticks-- > 0)
        input =
            controls_input(controls, &(control_state_t){.held = actions, .pressed = actions}, 1);
    return input;
}

START_TEST(keys_turn_the_wheel_by_degrees)
{
    controls_t controls = {0};
    input_t input = hold(&controls, action_bit(ACTION_RIGHT), 1);
    assert_between(input.steer, 1, STEER_MAX / 8);
    input = hold(&controls, action_bit(ACTION_RIGHT) | action_bit(ACTION_THROTTLE), 20);
    ck_assert_int_eq(input.steer, STEER_MAX);
    ck_assert_int_eq(input.throttle, PEDAL_MAX);
    ck_assert_int_eq(hold(&controls, 0, 10).steer, 0);
}
END_TEST

START_TEST(a_lever_takes_the_car_to_the_gear_that_it_names)
{
    fixture_t *race = fixture_start(BARE_TRACK("{straight: 4000}"), (event_t){.mode = MODE_TRIAL});
    const drivetrain_t *drivetrain = &race->state.cars[0].drivetrain;
    controls_t controls = {0};
    race->setup.entrants[0].trim.manual = 1;
    fixture_hold(race, FLAT_OUT, GREEN_LIGHT_TICK);
    static const number_t gears[] = {4, 2, 3, 1};
    for (size_t i = 0; i < COUNT_OF(gears); i++) {
        const control_state_t hands = {.held =
                                           action_bit((action_t)(ACTION_GEAR_1 + gears[i] - 1))};
        for (int tick = 0; tick < SECONDS(1); tick++)
            fixture_hold(race, controls_input(&controls, &hands, drivetrain->gear), 1);
        ck_assert_int_eq(drivetrain->gear, gears[i]);
    }
    fixture_free(race);
}
END_TEST

static feedback_t feel(speed_t speed, handling_t handling, ticks_t tick)
{
    return feedback_of(&(state_t){{.tick = tick}, .road.cars = {{{.speed = speed}, handling}}},
                       &(setup_t){0}, 0);
}

START_TEST(the_wheel_pulls_straight_harder_with_speed_and_goes_light_in_a_slide)
{
    const ratio_t slow = feel(KMH(30), (handling_t){.lock = ONE / 2}, 500).force;
    const ratio_t fast = feel(KMH(250), (handling_t){.lock = ONE / 2}, 500).force;
    const ratio_t sliding = feel(KMH(250), (handling_t){.lock = ONE / 2, .slide = ONE}, 500).force;
    ck_assert(fast < slow && slow < 0);
    ck_assert(fast / 2 < sliding && sliding < 0);
    ck_assert_int_eq(feel(KMH(250), (handling_t){.lock = -ONE / 2}, 500).force, -fast);
    const feedback_t straight = feel(KMH(250), (handling_t){0}, 500);
    ck_assert(straight.force == 0 && straight.thud == 0 && straight.buzz == 0);
}
END_TEST

START_TEST(bumps_and_rough_ground_shake_both_ways_and_within_range)
{
    const handling_t bumped = {.lock = -ONE, .bump_tick = 600};
    ck_assert_int_eq(feel(MAX_SPEED, bumped, 600).thud, ONE);
    ck_assert_int_eq(feel(MAX_SPEED, bumped, 630).thud, 0);
    ck_assert_int_le(feel(MAX_SPEED, bumped, 603).force, ONE);
    const feedback_t rough = feel(KMH(90), (handling_t){.dust = ONE}, 600);
    ck_assert(rough.force != 0 && rough.buzz > 0);
    ck_assert_int_eq(feel(KMH(90), (handling_t){.dust = ONE}, 603).force, -rough.force);
}
END_TEST

void controls_tests(TCase *tests)
{
    tcase_add_test(tests, keys_turn_the_wheel_by_degrees);
    tcase_add_test(tests, a_lever_takes_the_car_to_the_gear_that_it_names);
    tcase_add_test(tests, the_wheel_pulls_straight_harder_with_speed_and_goes_light_in_a_slide);
    tcase_add_test(tests, bumps_and_rough_ground_shake_both_ways_and_within_range);
}
