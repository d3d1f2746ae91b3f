/* A stunt car's way along the route: laps, short cuts, the wrong way and resets. */
#include "engine/math/random.h"
#include "engine/stunt/lap_progress.h"
#include "tests/support/fixture.h"

/* Two long legs, a cell apart: north along column 4, and south along column 5. */
static const char hairpins[] = STUNT_TRACK(
    "{model: straight, count: 10}, right, right, {model: straight, count: 11}, right, right");

/* Steers for the middle of a cell, at a pace that can turn in one. */
static void drive_to(fixture_t *race, int32_t x, int32_t z)
{
    const vector_t goal = {x * CELL_LENGTH + CELL_LENGTH / 2, 0, z * CELL_LENGTH + CELL_LENGTH / 2};
    while (!vector_is_within(vector_sub(goal, stunt_place(race->stunt)), 8 * METRE) &&
           race->timing->status == STATUS_RACING) {
        const basis_t basis = basis_of(stunt_rotation(race->stunt));
        const vector_t way =
            basis_from_world(&basis, vector_unit(vector_sub(goal, stunt_place(race->stunt))));
        ck_assert(race->state.race.tick < SECONDS(300));
        fixture_hold(
            race,
            (input_t){.steer = way.z < 0 ? STEER_MAX : clamp32(way.x / 40, -STEER_MAX, STEER_MAX),
                      .throttle = race->stunt->ride.speed < KMH(45) ? PEDAL_MAX : 0},
            1);
    }
}

START_TEST(a_short_cut_costs_more_than_it_saves)
{
    fixture_t *honest = fixture_start_stunt(hairpins, 1);
    fixture_autopilot(honest, AI_PLANNER);
    ck_assert_int_eq(honest->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(honest->timing->penalty, 0);

    fixture_t *cheat = fixture_start_stunt(hairpins, 1);
    drive_to(cheat, 4, 18);
    drive_to(cheat, 5, 18);
    drive_to(cheat, 5, 20);
    /* It left out about 1100 m. */
    assert_between(cheat->timing->penalty, 95000, 125000);
    fixture_autopilot(cheat, AI_PLANNER);
    ck_assert_int_eq(cheat->timing->laps, 1);
    ck_assert_int_gt(cheat->timing->best_lap, honest->timing->best_lap + 90000);
    fixture_free(honest);
    fixture_free(cheat);
}
END_TEST

START_TEST(a_detour_costs_nothing)
{
    fixture_t *race = fixture_start_stunt(hairpins, 1);
    drive_to(race, 2, 17);
    ck_assert_int_ge(race->stunt->route.astray, ASTRAY_TICKS);
    drive_to(race, 4, 14);
    drive_to(race, 4, 12);
    ck_assert_int_eq(race->stunt->route.astray, 0);
    ck_assert_int_eq(race->timing->penalty, 0);
    assert_between(race->stunt->route.distance, 470 * METRE, 482 * METRE);
    fixture_free(race);
}
END_TEST

START_TEST(turning_back_warns_and_crossing_the_line_again_is_no_lap)
{
    fixture_t *race = fixture_start_stunt(hairpins, 1);
    drive_to(race, 4, 18);
    drive_to(race, 4, 20);
    ck_assert_int_ge(race->stunt->route.wrong_way, WRONG_WAY_TICKS);
    drive_to(race, 4, 18);
    ck_assert_int_eq(race->stunt->route.wrong_way, 0);
    ck_assert_int_eq(race->timing->laps, 0);
    fixture_free(race);
}
END_TEST

START_TEST(a_reset_never_gains_ground)
{
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK("straight, loop, ramp, {model: ramp, reversed: yes, gap: yes}, right, right, "
                    "straight, corkscrew, {model: straight, count: 4}, right, right"),
        1);
    uint32_t random = random_stream(9, (uint32_t)_i);
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    const length_t lap_length = route_lap_length(&race->setup.track.world);
    race->setup.event.laps = 0;
    while (race->timing->resets < 12) {
        input_t input = ai_drive(&ai, &race->setup, &race->state);
        input.steer = race->state.race.tick / 100 % 9 == _i ? STEER_MAX : input.steer;
        input.buttons = random_below(&random, 700) == 0 ? BUTTON_RESET : 0;
        const length_t before = race->timing->laps * lap_length + race->stunt->route.distance;
        const int32_t resets = race->timing->resets;
        fixture_hold(race, input, 1);
        if (race->timing->resets > resets) {
            ck_assert_int_le(race->timing->laps * lap_length + race->stunt->route.distance, before);
            ck_assert_int_eq(race->stunt->ride.speed, 0);
        }
    }
    fixture_free(race);
}
END_TEST

START_TEST(either_branch_of_a_split_is_free)
{
    fixture_t *race = fixture_start_stunt(
        STUNT_TRACK("split-right, {model: straight, count: 2}, {at: [4, 16], model: split-left, "
                    "facing: south}, {at: [5, 19], model: left, facing: east}, {model: straight, "
                    "count: 2}, left, {at: [4, 15], model: finish}"),
        1);
    drive_to(race, 4, 19);
    drive_to(race, 4 + _i, 18);
    drive_to(race, 4 + _i, 17);
    ck_assert_int_eq(race->stunt->route.astray, 0);
    fixture_autopilot(race, AI_PLANNER);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(race->timing->penalty + race->timing->resets, 0);
    fixture_free(race);
}
END_TEST

void progress_tests(TCase *tests)
{
    tcase_add_test(tests, a_short_cut_costs_more_than_it_saves);
    tcase_add_test(tests, a_detour_costs_nothing);
    tcase_add_test(tests, turning_back_warns_and_crossing_the_line_again_is_no_lap);
    tcase_add_loop_test(tests, a_reset_never_gains_ground, 0, 9);
    tcase_add_loop_test(tests, either_branch_of_a_split_is_free, 0, 2);
}
