#include "engine/math/random.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "tests/support/fixture.h"

static const char forked[] =
    "name: T\nstages:\n"
    "- {name: A, time: 40, scenery: [], next: [L, R], road: [{straight: 400}]}\n"
    "- {name: L, time: 20, scenery: [], next: goal, road: [{straight: 400}]}\n"
    "- {name: R, time: 30, scenery: [], road: [{straight: 400}]}\n";

START_TEST(the_side_of_the_road_picks_the_stage)
{
    fixture_t *race = fixture_start(forked, (event_t){.mode = MODE_ARCADE});
    fixture_launch(race, KMH(100));
    race->body->distance = 400 * METRE;
    race->body->offset = _i == 0 ? -5 * METRE : 5 * METRE;
    fixture_hold(race, FLAT_OUT, SECONDS(12));
    ck_assert_int_eq(race->body->stage, 1 + _i);
    ck_assert_int_eq(race->handling->route, _i);
    fixture_free(race);
}
END_TEST

START_TEST(the_countdown_ends_a_race_by_difficulty)
{
    static const int32_t allowed_s[DIFFICULTY_COUNT] = {45, 40, 37, 35};
    fixture_t *race = fixture_start(forked, (event_t){.mode = MODE_ARCADE, .difficulty = _i});
    fixture_hold(race, (input_t){0}, SECONDS(100));
    ck_assert_int_eq(race->timing->status, STATUS_TIMEOUT);
    ck_assert_int_eq(race->timing->done_tick, GREEN_LIGHT_TICK + SECONDS(allowed_s[_i]));
    ck_assert_int_eq(race->state.race.tick, race->timing->done_tick + SECONDS(4));
    fixture_free(race);
}
END_TEST

START_TEST(checkpoints_extend_the_time_and_what_is_left_is_a_bonus)
{
    fixture_t *race =
        fixture_start(forked, (event_t){.mode = MODE_CONTINUOUS, .difficulty = DIFFICULTY_NORMAL});
    fixture_hold(race, FLAT_OUT, SECONDS(100));
    const timing_t *timing = race->timing;
    ck_assert_int_eq(timing->status, STATUS_FINISHED);
    ck_assert_int_eq(timing->laps, 3);
    ck_assert_int_eq(timing->time_left, SECONDS(90) - (timing->done_tick - 1 - GREEN_LIGHT_TICK));
    ck_assert_int_eq(timing->bonus, 500 * timing->time_left);
    ck_assert_int_gt(timing->score, timing->bonus);
    fixture_free(race);
}
END_TEST

START_TEST(laps_are_timed_within_the_tick)
{
    fixture_t *race =
        fixture_start(BARE_TRACK("{straight: 1008}"), (event_t){.mode = MODE_TRIAL, .laps = 4});
    fixture_hold(race, FLAT_OUT, SECONDS(100));
    /* 1008 m at 294 km/h take 12342.9 ms, which is 740.6 ticks. */
    assert_between(race->timing->last_lap, 12342, 12344);
    ck_assert_int_eq(race->timing->laps, 4);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    fixture_free(race);
}
END_TEST

START_TEST(the_clock_does_not_drift)
{
    ck_assert_int_eq(timing_clock((moment_t){GREEN_LIGHT_TICK + 1, 0}), 17);
    ck_assert_int_eq(timing_clock((moment_t){GREEN_LIGHT_TICK, ONE / 2}), 8);
    ck_assert_int_eq(timing_clock((moment_t){GREEN_LIGHT_TICK + SECONDS(86400), 0}), 86400000);
}
END_TEST

START_TEST(any_driving_keeps_every_field_in_range)
{
    static const char tiny[] =
        "name: T\nwidth: 9\nstages:\n"
        "- {name: A, time: 999, next: [L, R], road: [{left: 96, radius: 64, hump: 3}]}\n"
        "- {name: L, time: 999, theme: causeway, road: [{right: 96, radius: 64, width: 30}]}\n"
        "- {name: R, time: 999, theme: city, road: [{straight: 96, climb: -15}]}\n";
    fixture_t *race = fixture_start(
        _i % 2 == 0 ? NULL : tiny,
        (event_t){.mode = _i % MODE_COUNT, .cars = MAX_CARS, .traffic = MAX_TRAFFIC, .seed = _i});
    layout_t layout;
    state_layout(&layout, &race->setup);
    uint32_t random = random_stream((uint32_t)_i, 9);
    input_t inputs[MAX_CARS] = {{0}};
    while (race->state.race.tick < SECONDS(120) && !race_is_over(&race->state) &&
           state_is_sound(&race->state, &race->setup, &layout)) {
        for (size_t car = 0; car < MAX_CARS; car++)
            fixture_fidget(&inputs[car], &random);
        race_step(&race->state, &race->setup, inputs);
    }
    ck_assert_msg(state_is_sound(&race->state, &race->setup, &layout), "unsound at tick %d",
                  race->state.race.tick);
    fixture_free(race);
}
END_TEST

START_TEST(field_ids_are_unique)
{
    fixture_t *stunts = fixture_start_stunt(STUNT_TRACK("straight, finish"), MAX_CARS);
    const setup_t roads = {.event = {.cars = MAX_CARS, .traffic_most = MAX_TRAFFIC}};
    layout_t layout;
    state_layout(&layout, _i == 0 ? &roads : &stunts->setup);
    ck_assert_uint_eq(layout.count * sizeof(int32_t),
                      sizeof(state_t) - (_i == 0 ? sizeof(stunt_state_t) : sizeof(road_state_t)));
    for (size_t i = 0; i < layout.count; i++)
        ck_assert_ptr_eq(layout_find(&layout, layout.slots[i].id), &layout.slots[i]);
    fixture_free(stunts);
}
END_TEST

void rules_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_side_of_the_road_picks_the_stage, 0, 2);
    tcase_add_loop_test(tests, the_countdown_ends_a_race_by_difficulty, 0, DIFFICULTY_COUNT);
    tcase_add_test(tests, checkpoints_extend_the_time_and_what_is_left_is_a_bonus);
    tcase_add_test(tests, laps_are_timed_within_the_tick);
    tcase_add_test(tests, the_clock_does_not_drift);
    tcase_add_loop_test(tests, any_driving_keeps_every_field_in_range, 0, 12);
    tcase_add_loop_test(tests, field_ids_are_unique, 0, 2);
}
