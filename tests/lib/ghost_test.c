/* The gap to a ghost, and a stage's corners. */
#include "lib/ghosts/field_builder.h"
#include "lib/outing/stage_corners.h"
#include "tests/support/recording.h"

#include <string.h>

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

/* Its gaps alone may be read. */
static ghost_field_t chase_field(const chase_t *chase, const state_t *state)
{
    field_builder_t *builder = field_builder_create(640, 360);
    frame_spec_t spec = {&chase->replay->setup, state, .after = state};
    field_builder_fill(builder, &chase->ghosts, &spec);
    const ghost_field_t field = *spec.ghosts;
    ck_assert_int_gt(
        field.frames[0].presence + (state->race.tick > chase->ghosts.ghosts->last_tick), 0);
    field_builder_free(builder);
    return field;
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
        const ghost_field_t field = chase_field(&chase, &chase.replay->state);
        ck_assert_int_eq(field.gap, 0);
        ck_assert_int_eq(field.split_gap, 0);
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
        const ghost_field_t field = chase_field(&chase, &chase.replay->state);
        const millis_t change = field.gap - last;
        /* A standing car loses a whole tick. */
        assert_between(change, -6, 18);
        if (chase.replay->state.cars[0].timing.line_tick == chase.replay->tick)
            assert_between(field.gap, field.split_gap - 2, field.split_gap + 2);
        last = field.gap;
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
    ck_assert_int_eq(chase_field(&chase, &reversed).gap, 2000);
    chase_end(&chase);
}
END_TEST

START_TEST(corners_are_found_with_their_sides_and_radii)
{
    fixture_t *race = fixture_start(LOOP, three_laps);
    stage_corner_t corner = {0};
    ck_assert(stage_corner_next(&corner, &race->setup.track, 0));
    ck_assert(corner.number == 1 && corner.side == -1 && corner.radius_m == 120);
    assert_between(corner.entry, 296 * METRE, 328 * METRE);
    ck_assert(stage_corner_next(&corner, &race->setup.track, 0));
    ck_assert(corner.number == 2 && corner.side == 1 && corner.radius_m == 150);
    ck_assert(!stage_corner_next(&corner, &race->setup.track, 0));
    fixture_free(race);
}
END_TEST

START_TEST(a_long_file_name_is_cut_between_characters)
{
    char file[256] = "";
    for (size_t i = 0; i < 100; i++)
        memcpy(file + 2 * i, "\xC3\xA9", 3);
    fixture_t *race = fixture_start(LOOP, three_laps);
    ghost_t ghost = {0};
    ghost_recorder_finish(ghost_recorder_start(&ghost, file, &race->setup, 0));
    file[MAX_NAME_BYTES - MAX_NAME_BYTES % 2] = '\0';
    ck_assert_str_eq(ghost.name, file);
    ghost_free(&ghost);
    fixture_free(race);
}
END_TEST

void ghost_tests(TCase *tests)
{
    tcase_add_test(tests, a_long_file_name_is_cut_between_characters);
    tcase_add_test(tests, a_car_is_level_with_its_own_ghost_even_while_it_stands);
    tcase_add_test(tests, the_gap_is_continuous_over_lines_and_ends_as_the_difference_of_the_times);
    tcase_add_test(tests, a_car_that_goes_back_falls_further_behind);
    tcase_add_test(tests, corners_are_found_with_their_sides_and_radii);
}
