/* What an overlay's lap timer shows. */
#include "lib/dashboard/lap_timer.h"
#include "lib/outing/outing_set.h"
#include "tests/support/recording.h"

START_TEST(the_delta_ends_as_the_difference_of_the_lap_times_and_is_0_on_the_best_lap)
{
    fixture_t *race = fixture_start(BARE_TRACK("{straight: 300}, {left: 300, radius: 120}"),
                                    (event_t){.mode = MODE_TRIAL, .laps = 3});
    outing_set_t set = {0};
    fault_t fault = {0};
    ck_assert(
        outing_set_add(&set, recording_of(race, AI_PLANNER, 1000), &(lap_settings_t){0}, &fault));
    outing_set_measure(&set);
    const outing_t *outing = set.outings[0];
    const lap_t *best = outing_best_lap(outing, NULL);
    ck_assert_int_eq(lap_timer_read(outing, outing, 1).time_ms, 0);
    for (const lap_t *lap = outing->laps; lap < outing->laps + 3; lap++) {
        const lap_timer_t early = lap_timer_read(outing, outing, lap->start_s + 2.5);
        const lap_timer_t late = lap_timer_read(outing, outing, lap->end_s - 0.001);
        const millis_t difference = lap->time_ms - best->time_ms;
        ck_assert_int_eq(early.time_ms, 2500);
        ck_assert_int_eq(early.last_ms, lap > outing->laps ? lap[-1].time_ms : NO_TIME);
        ck_assert(lap != best || early.delta_ms == 0);
        ck_assert(late.lap == lap && late.has_delta);
        assert_between(late.delta_ms, difference - 2, difference + 2);
    }
    const lap_timer_t after = lap_timer_read(outing, outing, outing->laps[2].end_s + 2);
    ck_assert_int_eq(after.time_ms, race->timing->last_lap);
    outing_set_free(&set);
    fixture_free(race);
}
END_TEST

void lap_timer_tests(TCase *tests)
{
    tcase_add_test(tests,
                   the_delta_ends_as_the_difference_of_the_lap_times_and_is_0_on_the_best_lap);
}
