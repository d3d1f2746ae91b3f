#include "tests/support/fixture.h"

static const char straight[] = BARE_TRACK("{straight: 30000}");

/* Car 0 comes up behind a truck that is doing 140 km/h in its lane. */
static fixture_t *start_behind_truck(speed_t speed)
{
    fixture_t *race = fixture_start(straight, (event_t){.mode = MODE_TRIAL, .traffic = 1});
    fixture_launch(race, speed);
    traffic_t *truck = &race->state.road.traffic[0];
    *truck =
        (traffic_t){*race->body, {.vehicle = VEHICLE_TRUCK, .cruise = KMH(140), .pace = KMH(140)}};
    truck->body.distance += 8 * METRE;
    truck->body.speed = KMH(140);
    return race;
}

START_TEST(a_bump_costs_speed_and_never_passes_through)
{
    fixture_t *race = start_behind_truck(KMH(200));
    fixture_hold(race, (input_t){0}, 20);
    ck_assert_int_gt(race->handling->bump_tick, 0);
    ck_assert_int_lt(race->body->speed, KMH(140));
    ck_assert_int_lt(race->body->distance, race->state.road.traffic[0].body.distance - 6 * METRE);
    ck_assert_int_eq(race->handling->incident, INCIDENT_NONE);
    fixture_free(race);
}
END_TEST

START_TEST(a_hard_shunt_spins_the_car)
{
    fixture_t *race = start_behind_truck(KMH(294));
    fixture_hold(race, FLAT_OUT, 20);
    ck_assert_int_eq(race->handling->incident, INCIDENT_SPIN);
    fixture_free(race);
}
END_TEST

START_TEST(traffic_of_every_kind_comes_and_changes_lanes)
{
    fixture_t *race =
        fixture_start(straight, (event_t){.mode = MODE_TRIAL, .traffic = MAX_TRAFFIC});
    unsigned kinds = 0;
    int lane_changes = 0;
    int most_at_once = 0;
    for (ticks_t tick = 0; tick < SECONDS(120); tick++) {
        const road_state_t before = race->state.road;
        fixture_hold(race, FLAT_OUT, 1);
        int present = 0;
        for (size_t slot = 0; slot < MAX_TRAFFIC; slot++) {
            const traffic_plan_t *was = &before.traffic[slot].plan;
            const traffic_plan_t *is = &race->state.road.traffic[slot].plan;
            kinds |= 1U << is->vehicle;
            present += is->vehicle != VEHICLE_NONE;
            lane_changes +=
                is->vehicle != VEHICLE_NONE && is->vehicle == was->vehicle && is->lane != was->lane;
        }
        most_at_once = max32(most_at_once, present);
    }
    ck_assert_uint_eq(kinds, (1U << VEHICLE_COUNT) - 1);
    ck_assert_int_eq(most_at_once, MAX_TRAFFIC);
    ck_assert_int_gt(lane_changes, 20);
    fixture_free(race);
}
END_TEST

START_TEST(the_quick_test_never_hides_a_near_vehicle)
{
    fixture_t *race = fixture_start(
        "name: T\nstages:\n- {name: A, next: [L, R], road: [{straight: 96}]}\n"
        "- {name: L, next: goal, road: [{straight: 96}]}\n- {name: R, road: [{straight: 96}]}\n",
        (event_t){.mode = _i});
    const length_t range = 40 * METRE;
    int hidden = 0;
    body_t rear = {.offset = -1};
    for (int metre = 0; metre < 900; metre++) {
        course_advance(&race->setup, &rear, METRE);
        for (length_t lead = METRE; lead < range; lead += 3 * METRE) {
            body_t front = rear;
            course_advance(&race->setup, &front, lead);
            hidden += course_gap(&race->setup, &rear, &front).along != lead ||
                      !course_may_be_within(&race->setup, &rear, &front, range) ||
                      !course_may_be_within(&race->setup, &front, &rear, range);
        }
        rear.offset = -1;
    }
    ck_assert_int_eq(hidden, 0);
    fixture_free(race);
}
END_TEST

void traffic_tests(TCase *tests)
{
    tcase_add_test(tests, a_bump_costs_speed_and_never_passes_through);
    tcase_add_test(tests, a_hard_shunt_spins_the_car);
    tcase_add_test(tests, traffic_of_every_kind_comes_and_changes_lanes);
    tcase_add_loop_test(tests, the_quick_test_never_hides_a_near_vehicle, 0, MODE_COUNT);
}
