/* Searching for faster inputs, on tracks short enough to be quick. */
#include "formats/io/memory.h"
#include "lib/search/attempt.h"
#include "lib/search/search.h"
#include "tests/support/recording.h"

#define ROAD BARE_TRACK("{straight: 160}, {left: 320, radius: 120}, {right: 320, radius: 160}")
#define STUNTS STUNT_TRACK("straight, right, left, loop, straight, finish")

static search_source_t *source_of(const char *track, event_t event, ticks_t stall_tick)
{
    event.mode = MODE_TRIAL;
    event.laps = 1;
    fixture_t *race = fixture_start(track, event);
    search_source_t *source = memory_zeroed(1, sizeof *source);
    fault_t fault = {0};
    ck_assert_msg(
        search_source_offer(source, recording_of(race, AI_PLANNER, stall_tick), OWN_CAR, &fault),
        "%s", fault.text);
    ck_assert_int_eq(source->timing.status, STATUS_FINISHED);
    fixture_free(race);
    return source;
}

static search_settings_t settings_for(int64_t tries)
{
    return (search_settings_t){tries, .seed = 1, .thread_count = 1, .to = MAX_TICKS};
}

static search_t *search_fully(const search_source_t *source, search_settings_t settings)
{
    fault_t fault = {0};
    search_t *search = search_create(source, &settings, &fault);
    ck_assert_msg(search != NULL, "%s", fault.text);
    while (search_step(search))
        continue;
    ck_assert_int_eq(search_result(search)->tries, settings.tries);
    return search;
}

/* Runs the best drive afresh, and checks that it does what the search says. Returns its gain. */
static millis_t checked_gain(const search_t *search, const search_source_t *source)
{
    const search_result_t *result = search_result(search);
    search_run_t *run = memory_zeroed(1, sizeof *run);
    search_run_start(run, source);
    for (ticks_t tick = 0; tick < result->drive.ticks; tick++)
        search_run_step(run, source, result->drive.inputs[tick]);
    ck_assert_mem_eq(&run->state.cars[0].timing, &result->timing, sizeof result->timing);
    ck_assert_int_eq(result->timing.status, STATUS_FINISHED);
    ck_assert_int_le(result->timing.penalty, source->timing.penalty);
    ck_assert_int_le(result->timing.resets, source->timing.resets);
    memory_free(run);
    return source->timing.line_time - result->timing.line_time;
}

static void finish(search_t *search, search_source_t *source)
{
    search_free(search);
    search_source_free(source);
    memory_free(source);
}

START_TEST(it_beats_the_ai_alike_on_any_number_of_threads)
{
    search_source_t *source = source_of(_i == 0 ? ROAD : STUNTS, (event_t){0}, MAX_TICKS);
    search_settings_t settings = settings_for(120);
    search_t *alone = search_fully(source, settings);
    ck_assert_int_gt(checked_gain(alone, source), source->timing.line_time / 100);
    settings.thread_count = 3;
    search_t *together = search_fully(source, settings);
    const search_drive_t *drive = &search_result(alone)->drive;
    ck_assert_int_eq(search_result(together)->drive.ticks, drive->ticks);
    ck_assert_mem_eq(search_result(together)->drive.inputs, drive->inputs,
                     (size_t)drive->ticks * sizeof(input_t));
    search_free(together);
    finish(alone, source);
}
END_TEST

START_TEST(any_number_of_tries_is_spent_exactly_and_gives_nothing_worse)
{
    search_source_t *source = source_of(ROAD, (event_t){.cars = 3, .traffic = 4}, MAX_TICKS);
    for (int64_t tries = 1; tries < 60; tries += 1 + tries / 4) {
        search_settings_t settings = settings_for(tries);
        settings.seed = (uint32_t)tries;
        settings.from = tries * 7;
        settings.to = tries % 2 != 0 ? MAX_TICKS : GREEN_LIGHT_TICK + tries * 12;
        search_t *search = search_fully(source, settings);
        ck_assert_int_ge(checked_gain(search, source), 0);
        search_free(search);
    }
    finish(NULL, source);
}
END_TEST

START_TEST(a_stall_is_mended_only_after_from)
{
    enum { STALL_TICK = SECONDS(8) };
    search_source_t *source = source_of(ROAD, (event_t){0}, STALL_TICK);
    search_settings_t settings = settings_for(300);
    settings.from = _i == 0 ? STALL_TICK - SECONDS(1) : STALL_TICK + SECONDS(5);
    search_t *search = search_fully(source, settings);
    ck_assert_mem_eq(search_result(search)->drive.inputs, source->inputs,
                     (size_t)settings.from * sizeof(input_t));
    assert_between(checked_gain(search, source), _i == 0 ? 3000 : 1, _i == 0 ? 9000 : 2000);
    finish(search, source);
}
END_TEST

START_TEST(stopping_takes_the_sweep_under_way_to_the_goal)
{
    search_source_t *source = source_of(ROAD, (event_t){0}, MAX_TICKS);
    const search_settings_t settings = settings_for(INT32_MAX);
    search_t *search = search_create(source, &settings, &(fault_t){0});
    while (search_result(search)->tries < 130)
        search_step(search);
    const millis_t gain = checked_gain(search, source);
    search_cut_short(search);
    ck_assert(search_step(search));
    ck_assert(!search_step(search));
    ck_assert_int_gt(checked_gain(search, source), gain);
    finish(search, source);
}
END_TEST

START_TEST(a_penalty_or_a_reset_fails_a_try_unless_it_is_allowed)
{
    search_source_t *source =
        source_of(STUNT_TRACK("straight, straight, straight, right, straight, right, straight, "
                              "straight, straight, straight, straight, straight, straight, "
                              "straight, straight, straight, straight, finish"),
                  (event_t){0}, MAX_TICKS);
    const bool cuts = _i / 2 == 0;
    const bool is_allowed = _i % 2 != 0;
    attempt_rules_t rules = {source, .drive = {source->inputs, 0, source->timing.line_tick},
                             .allows_penalties = cuts == is_allowed,
                             .allows_resets = cuts != is_allowed};
    attempt_t *attempt = memory_zeroed(1, sizeof *attempt);
    search_run_start(&attempt->run, source);
    guide_make(&rules.guide, &attempt->run, source, &rules.drive);
    search_run_start(&attempt->run, source);
    attempt->is_repeating = true;
    tweak_list_add(&attempt->follower.tweaks,
                   (tweak_t){cuts ? TWEAK_SHORT_CUT : TWEAK_RESET, .first = SECONDS(5),
                             .last = rules.guide.last - SECONDS(4)});
    const attempt_limits_t limits = {INT32_MAX, MAX_TICKS, SECONDS(20)};
    ck_assert_int_eq(attempt_drive(attempt, &rules, limits, NULL).end,
                     is_allowed ? ATTEMPT_AT_GOAL : ATTEMPT_FAILED);
    const timing_t *timing = &attempt->run.state.cars[0].timing;
    ck_assert_int_gt(cuts ? timing->penalty : timing->resets, 0);
    memory_free(attempt);
    memory_free(rules.guide.points);
    finish(NULL, source);
}
END_TEST

void search_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_beats_the_ai_alike_on_any_number_of_threads, 0, 2);
    tcase_add_test(tests, any_number_of_tries_is_spent_exactly_and_gives_nothing_worse);
    tcase_add_loop_test(tests, a_stall_is_mended_only_after_from, 0, 2);
    tcase_add_loop_test(tests, a_penalty_or_a_reset_fails_a_try_unless_it_is_allowed, 0, 4);
    tcase_add_test(tests, stopping_takes_the_sweep_under_way_to_the_goal);
}
