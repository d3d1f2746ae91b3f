#include "engine/math/random.h"
#include "engine/race/geometry.h"
#include "tests/support/fixture.h"

#include <math.h>

static double metres_between(const car_pose_t *a, const car_pose_t *b)
{
    double square = 0;
    for (size_t i = 0; i < 3; i++)
        square += pow((double)(a->position[i] - b->position[i]) / METRE, 2);
    return sqrt(square);
}

static double rotation_product(const car_pose_t *a, const car_pose_t *b)
{
    double sum = 0;
    for (size_t i = 0; i < 4; i++)
        sum += (double)a->rotation[i] * b->rotation[i];
    return sum / QUATERNION_ONE / QUATERNION_ONE;
}

START_TEST(the_world_is_right_handed_with_y_up)
{
    fixture_t *race =
        fixture_start(BARE_TRACK("{straight: 400, climb: 20}, {right: 800, radius: 400}"),
                      (event_t){.mode = MODE_TRIAL});
    race->state.race.tick = SECONDS(60);
    race->body->distance = 400 * METRE;
    race->body->offset = 3 * METRE;
    track_cursor_t survey = {0};
    car_pose_t pose =
        road_car_pose(&survey, &race->setup, &race->state.road.cars[0], race->state.race.tick);
    ck_assert_int_eq(pose.position[0], 3 * METRE);
    assert_between(pose.position[1], CENTIMETRES(1990), CENTIMETRES(2010));
    ck_assert_int_eq(pose.position[2], -400 * METRE);
    race->body->distance = 800 * METRE;
    pose = road_car_pose(&survey, &race->setup, &race->state.road.cars[0], race->state.race.tick);
    assert_between(pose.position[0], 140 * METRE, 190 * METRE);
    ck_assert_int_lt(pose.rotation[1], 0);
    fixture_free(race);
}
END_TEST

START_TEST(a_pose_never_jumps_or_flips)
{
    fixture_t *race = fixture_start(NULL, (event_t){.mode = _i});
    uint32_t random = random_stream((uint32_t)_i, 0);
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    input_t wild = FLAT_OUT;
    track_cursor_t survey = {0};
    car_pose_t last =
        road_car_pose(&survey, &race->setup, &race->state.road.cars[0], race->state.race.tick);
    double longest_step_m = 0;
    double least_product = 1;
    for (ticks_t tick = 0; tick < SECONDS(200); tick++) {
        const input_t sane = ai_drive(&ai, &race->setup, &race->state);
        fixture_fidget(&wild, &random);
        fixture_hold(race, tick % SECONDS(30) < SECONDS(27) ? sane : wild, 1);
        const car_pose_t pose =
            road_car_pose(&survey, &race->setup, &race->state.road.cars[0], race->state.race.tick);
        longest_step_m = fmax(longest_step_m, metres_between(&last, &pose));
        least_product = fmin(least_product, rotation_product(&last, &pose));
        last = pose;
    }
    ck_assert_int_gt(race->timing->laps, 1);
    assert_between(longest_step_m, 1.3, 1.8);
    assert_between(least_product, 0.9, 1);
    assert_between(rotation_product(&last, &last), 0.999999, 1.000001);
    const car_pose_t afresh = road_car_pose(&(track_cursor_t){0}, &race->setup,
                                            &race->state.road.cars[0], race->state.race.tick);
    ck_assert_mem_eq(&afresh, &last, sizeof last);
    fixture_free(race);
}
END_TEST

void pose_tests(TCase *tests)
{
    tcase_add_test(tests, the_world_is_right_handed_with_y_up);
    tcase_add_loop_test(tests, a_pose_never_jumps_or_flips, 0, MODE_COUNT);
}
