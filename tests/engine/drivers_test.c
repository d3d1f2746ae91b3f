#include "tests/support/fixture.h"

static const event_t arcade = {
    .mode = MODE_ARCADE, .difficulty = DIFFICULTY_NORMAL, .traffic = 3, .traffic_most = 7};

START_TEST(the_ai_finishes_arcade_mode_by_routes_that_the_seed_picks)
{
    int finished = 0;
    unsigned goals = 0;
    for (number_t seed = 1; seed <= 20; seed++) {
        event_t event = arcade;
        event.seed = seed;
        fixture_t *race = fixture_start(NULL, event);
        fixture_autopilot(race, AI_PLANNER);
        finished += race->timing->status == STATUS_FINISHED;
        goals |= 1U << race->body->stage;
        fixture_free(race);
    }
    ck_assert_int_ge(finished, 18);
    ck_assert_int_ge(__builtin_popcount(goals), 4);
}
END_TEST

START_TEST(the_ai_laps_every_stage_through_traffic)
{
    fixture_t *race = fixture_start(
        NULL, (event_t){.mode = MODE_TRIAL, .stage = _i, .laps = 1, .traffic = MAX_TRAFFIC});
    race->setup.entrants[0].trim.manual = _i % 2;
    fixture_autopilot(race, AI_PLANNER);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    /* Behind a truck it would take 80 s or more. */
    assert_between(race->timing->last_lap, 45000, 68000);
    fixture_free(race);
}
END_TEST

START_TEST(the_classic_ai_keeps_its_route)
{
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_ARCADE, .seed = _i});
    fixture_autopilot(race, AI_CLASSIC);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(race->handling->route, 5);
    fixture_free(race);
}
END_TEST

START_TEST(rivals_are_placed_once_each)
{
    fixture_t *race =
        fixture_start(NULL, (event_t){.mode = MODE_TRIAL, .laps = 1, .cars = MAX_CARS});
    fixture_autopilot(race, AI_PLANNER);
    unsigned places = 0;
    for (int32_t car = 0; car < MAX_CARS; car++)
        places |= 1U << race_position(&race->state, &race->setup, car);
    ck_assert_uint_eq(places, 0x1FE);
    fixture_free(race);
}
END_TEST

void drivers_tests(TCase *tests)
{
    tcase_add_test(tests, the_ai_finishes_arcade_mode_by_routes_that_the_seed_picks);
    tcase_add_loop_test(tests, the_ai_laps_every_stage_through_traffic, 0, 15);
    tcase_add_loop_test(tests, the_classic_ai_keeps_its_route, 0, 3);
    tcase_add_test(tests, rivals_are_placed_once_each);
}
