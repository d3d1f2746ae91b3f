/* The gap to a ghost, and two drives compared. */
#include "lib/ghosts/ghost_set.h"
#include "lib/laps/lap_comparison.h"
#include "tests/support/recording.h"

#define LOOP    \
    BARE_TRACK( \
        "{straight: 300}, {left: 300, radius: 120}, {straight: 200}, {right: 200, radius: 150}")

static const event_t three_laps = {.mode = MODE_TRIAL, .laps = 3};

static const char *drive(ai_kind_t kind, ticks_t stall_tick, millis_t *time)
{
    fixture_t *race = fixture_start(LOOP, three_laps);
    const char *path = recording_of(race, kind, stall_tick);
    *time = timing_result(race->timing);
    fixture_free(race);
    return path;
}

typedef struct {
    replay_t *replay;
    ghost_set_t ghosts;
    fault_t fault;
    millis_t times[2]; /* the ghost's, and the car's */
} chase_t;

/* The planner, against a ghost. */
static void chase_start(chase_t *chase, ai_kind_t ghost_kind, ticks_t ghost_stall_tick,
                        ticks_t stall_tick)
{
    *chase = (chase_t){0};
    chase->replay = replay_open(drive(AI_PLANNER, stall_tick, &chase->times[1]), REPLAY_TRUSTING,
                                &chase->fault);
    ck_assert(ghost_set_add(&chase->ghosts, drive(ghost_kind, ghost_stall_tick, &chase->times[0]),
                            &chase->replay->setup, &chase->fault));
}

static ghost_frame_t chase_ghost_frame(const chase_t *chase, const state_t *state)
{
    ghost_frame_t frames[MAX_GHOSTS];
    ghost_set_add_to_frame(&chase->ghosts,
                           &(frame_spec_t){&chase->replay->setup, state, .after = state}, frames);
    return frames[0];
}

static void chase_end(chase_t *chase)
{
    replay_close(chase->replay);
    ghost_set_free(&chase->ghosts);
}

START_TEST(a_car_is_level_with_its_own_ghost_even_while_it_stands)
{
    chase_t chase;
    chase_start(&chase, AI_PLANNER, 900, 900);
    do {
        const ghost_frame_t frame = chase_ghost_frame(&chase, &chase.replay->state);
        ck_assert(frame.is_present);
        ck_assert_int_eq(frame.gap, 0);
        ck_assert_int_eq(frame.split_gap, 0);
    } while (replay_next(chase.replay, &chase.fault));
    chase_end(&chase);
}
END_TEST

START_TEST(the_gap_is_continuous_over_lines_and_ends_as_the_difference_of_the_times)
{
    chase_t chase;
    chase_start(&chase, AI_CLASSIC, MAX_TICKS, 900);
    millis_t last = 0;
    while (replay_next(chase.replay, &chase.fault)) {
        const ghost_frame_t frame = chase_ghost_frame(&chase, &chase.replay->state);
        const millis_t change = frame.gap - last;
        /* A standing car loses a whole tick. */
        assert_between(change, -6, 18);
        if (chase.replay->state.cars[0].timing.line_tick == chase.replay->tick)
            assert_between(frame.gap, frame.split_gap - 2, frame.split_gap + 2);
        last = frame.gap;
    }
    ck_assert_int_gt(last, 3000);
    ck_assert_int_eq(last, chase.times[1] - chase.times[0]);
    chase_end(&chase);
}
END_TEST

START_TEST(a_car_that_goes_back_falls_further_behind)
{
    chase_t chase;
    chase_start(&chase, AI_PLANNER, MAX_TICKS, MAX_TICKS);
    ck_assert(replay_seek(chase.replay, 500, &chase.fault));
    const state_t earlier = chase.replay->state;
    ck_assert(replay_seek(chase.replay, 620, &chase.fault));
    state_t reversed = earlier;
    reversed.race.tick = 620;
    ck_assert_int_eq(chase_ghost_frame(&chase, &reversed).gap, 2000);
    chase_end(&chase);
}
END_TEST

START_TEST(splits_and_corners_each_add_up_to_the_difference_of_the_times)
{
    millis_t times[2];
    ghost_t ghosts[2];
    fault_t fault = {0};
    lap_comparison_t comparison;
    ck_assert(ghost_load(&ghosts[0], drive(AI_CLASSIC, MAX_TICKS, &times[0]), 0, &fault));
    ck_assert(ghost_load(&ghosts[1], drive(AI_PLANNER, 200 + 431 * _i, &times[1]), 0, &fault));
    ck_assert(lap_comparison_open(&comparison, &ghosts[0], &ghosts[1],
                                  (int32_t[2]){EVERY_LAP, EVERY_LAP}, &fault));
    millis_t by_splits = 0;
    millis_t by_corners = 0;
    int32_t corners = 0;
    for (const lap_pair_t *pair = comparison.pairs; pair < comparison.pairs + comparison.pair_count;
         pair++) {
        for (int32_t sector = 0; sector < SECTORS_PER_LAP; sector++)
            by_splits +=
                lap_pair_sector_time(pair, 1, sector) - lap_pair_sector_time(pair, 0, sector);
        for (lap_section_t section = {0}; lap_pair_next_section(pair, &section); corners++)
            by_corners += section.times[1] - section.times[0];
    }
    ck_assert(comparison.is_whole);
    ck_assert_int_eq(corners, 6);
    ck_assert_int_eq(comparison.times[1] - comparison.times[0], times[1] - times[0]);
    ck_assert_int_eq(by_splits, times[1] - times[0]);
    ck_assert_int_eq(by_corners, times[1] - times[0]);
    lap_comparison_free(&comparison);
    ghost_free(&ghosts[0]);
    ghost_free(&ghosts[1]);
}
END_TEST

START_TEST(corners_are_found_with_their_sides_and_radii)
{
    fixture_t *race = fixture_start(LOOP, three_laps);
    corner_t corner = {0};
    ck_assert(corner_next(&corner, &race->setup.track, 0));
    ck_assert(corner.number == 1 && corner.side == -1 && corner.radius_m == 120);
    assert_between(corner.entry, 296 * METRE, 328 * METRE);
    ck_assert(corner_next(&corner, &race->setup.track, 0));
    ck_assert(corner.number == 2 && corner.side == 1 && corner.radius_m == 150);
    ck_assert(!corner_next(&corner, &race->setup.track, 0));
    fixture_free(race);
}
END_TEST

void ghost_tests(TCase *tests)
{
    tcase_add_test(tests, a_car_is_level_with_its_own_ghost_even_while_it_stands);
    tcase_add_test(tests, the_gap_is_continuous_over_lines_and_ends_as_the_difference_of_the_times);
    tcase_add_test(tests, a_car_that_goes_back_falls_further_behind);
    tcase_add_loop_test(tests, splits_and_corners_each_add_up_to_the_difference_of_the_times, 0, 6);
    tcase_add_test(tests, corners_are_found_with_their_sides_and_radii);
}
