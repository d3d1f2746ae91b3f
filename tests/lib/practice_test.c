#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/practice/branch_files.h"
#include "lib/practice/practice.h"
#include "lib/ranking/leaderboard.h"
#include "tests/support/recording.h"

#include <stdlib.h>
#include <string.h>

static const char short_road[] = BARE_TRACK("{straight: 600}");

typedef struct {
    race_session_t session;
    practice_t practice;
    fault_t fault;
    char folder[32], replay[64];
    double now_s;
    /* The driver's inputs on the line that is being driven, and on those of the saved places. */
    bytes_t line, place_lines[SAVED_PLACES];
} drive_t;

static void say_nothing(const char *format, ...)
{
    (void)format;
}

static race_settings_t trial_settings(const char *track, int32_t laps)
{
    race_settings_t settings = {race_request_empty(), .last_tick = USUAL, .say = say_nothing};
    settings.request.track = strchr(track, ':') != NULL ? scratch_text(track) : track;
    settings.request.mode = MODE_TRIAL;
    settings.request.laps = laps;
    settings.request.traffic = 0;
    return settings;
}

static void begin(drive_t *drive)
{
    ck_assert_msg(race_session_begin(&drive->session, &drive->fault), "%s", drive->fault.text);
    practice_start(&drive->practice, &drive->session);
}

static drive_t *drive_open(race_settings_t settings)
{
    drive_t *drive = memory_zeroed(1, sizeof *drive);
    snprintf(drive->folder, sizeof drive->folder, "/tmp/chicane-test-XXXXXX");
    ck_assert(mkdtemp(drive->folder) != NULL && setenv("XDG_DATA_HOME", drive->folder, 1) == 0);
    snprintf(drive->replay, sizeof drive->replay, "%s/a.replay", drive->folder);
    settings.replay_path = drive->replay;
    settings.replay_flags = OUTPUT_REPLACE;
    ck_assert_msg(race_session_plan(&drive->session, &settings, &drive->fault), "%s",
                  drive->fault.text);
    begin(drive);
    return drive;
}

static void end(drive_t *drive)
{
    practice_free(&drive->practice);
    ck_assert_msg(race_session_end(&drive->session, true, &drive->fault) &&
                      drive->fault.verdict == VERDICT_OK,
                  "%s", drive->fault.text);
}

static void drive_close(drive_t *drive)
{
    race_session_free(&drive->session);
    bytes_free(&drive->line);
    for (size_t i = 0; i < SAVED_PLACES; i++)
        bytes_free(&drive->place_lines[i]);
    remove_tree(drive->folder);
    memory_free(drive);
}

static ticks_t tick_of(drive_t *drive)
{
    return practice_state(&drive->practice)->race.tick;
}

static const timing_t *timing_of(drive_t *drive)
{
    return &practice_state(&drive->practice)->cars[0].timing;
}

static void show_a_frame(drive_t *drive)
{
    drive->now_s += 1.0 / TICKS_PER_SECOND;
    practice_run_clock(&drive->practice, drive->now_s, false);
}

static void step(drive_t *drive, input_t input)
{
    drive->line.size = (size_t)tick_of(drive) * sizeof input;
    bytes_add(&drive->line, &input, sizeof input);
    if (!practice_step(&drive->practice, &input, &drive->fault))
        ck_abort_msg("%s", drive->fault.text);
}

/* Runs the clock until it has given that many ticks. */
static void drive_on(drive_t *drive, ticks_t ticks, input_t input)
{
    while (ticks > 0 && !race_session_is_over(&drive->session)) {
        if (practice_tick_is_due(&drive->practice)) {
            step(drive, input);
            ticks--;
        } else {
            show_a_frame(drive);
        }
    }
}

static void drive_laps(drive_t *drive, int32_t laps, number_t throttle)
{
    while (timing_of(drive)->laps < laps)
        drive_on(drive, 1, (input_t){.throttle = throttle});
}

static void rewind_by(drive_t *drive, ticks_t ticks)
{
    for (; ticks > 0; ticks--) {
        if (!practice_rewind(&drive->practice, &drive->fault))
            ck_abort_msg("%s", drive->fault.text);
    }
    drive->practice.hold = HOLDS_NOTHING;
}

static void save(drive_t *drive, int32_t slot)
{
    ck_assert(practice_save_place(&drive->practice, slot, &drive->fault));
    drive->place_lines[slot].size = 0;
    if (tick_of(drive) > 0)
        bytes_add(&drive->place_lines[slot], drive->line.data,
                  (size_t)tick_of(drive) * sizeof(input_t));
}

static void load(drive_t *drive, int32_t slot)
{
    const bytes_t *line = &drive->place_lines[slot];
    if (!practice_load_place(&drive->practice, slot, &drive->fault))
        return;
    drive->line.size = 0;
    if (line->size > 0)
        bytes_add(&drive->line, line->data, line->size);
    ck_assert_int_eq(tick_of(drive), (ticks_t)(line->size / sizeof(input_t)));
}

/* Returns it at its end. */
static replay_t *verify(const char *path, verdict_t verdict)
{
    fault_t fault = {0};
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &fault);
    while (replay != NULL && replay_next(replay, &fault))
        continue;
    ck_assert_msg(replay != NULL && fault.verdict == verdict, "%s", fault.text);
    return replay;
}

static bool is_assisted(const char *path)
{
    replay_t *replay = verify(path, VERDICT_OK);
    const bool is_marked = setup_is_assisted(&replay->setup);
    replay_close(replay);
    return is_marked;
}

static bool branch_is_assisted(const drive_t *drive, int number)
{
    char path[96];
    snprintf(path, sizeof path, "%s/a.branches/a-%d.replay", drive->folder, number);
    return is_assisted(path);
}

/* The rivals of the straight run choose their own inputs, so their memories are checked too. */
static void check_against_a_straight_run(const drive_t *drive)
{
    fault_t fault = {0};
    race_settings_t settings = drive->session.settings;
    race_session_t *straight = memory_zeroed(1, sizeof *straight);
    settings.replay_path = NULL;
    ck_assert(race_session_plan(straight, &settings, &fault));
    straight->may_set_records = false;
    ck_assert(race_session_begin(straight, &fault));
    const input_t *inputs = (const input_t *)drive->line.data;
    while (straight->state.race.tick < drive->session.state.race.tick)
        race_session_step(straight, &inputs[straight->state.race.tick], 0, 1, &fault);
    replay_t *replay = verify(drive->replay, VERDICT_OK);
    ck_assert_uint_eq(replay->summary.state_hash, straight->recorder.summary.state_hash);
    ck_assert_mem_eq(&drive->session.state, &straight->state, sizeof straight->state);
    replay_close(replay);
    ck_assert(race_session_end(straight, true, &fault));
    race_session_free(straight);
    memory_free(straight);
}

static void act_at_random(drive_t *drive, uint32_t *random)
{
    const int32_t slot = random_below(random, SAVED_PLACES);
    const input_t input = {random_below(random, 41) - 20, 100 + random_below(random, 156), 0, 0};
    /* Faults lurk at the keyframes. */
    const ticks_t past_keyframe = tick_of(drive) % HISTORY_SECTION_TICKS;
    const ticks_t nudge = random_below(random, 3) - 1;
    switch (random_below(random, 8)) {
    case 0:
        rewind_by(drive, random_below(random, 400));
        break;
    case 1:
        rewind_by(drive, past_keyframe + nudge);
        break;
    case 2:
        save(drive, slot);
        break;
    case 3:
        load(drive, slot);
        break;
    case 4:
        drive_on(drive, HISTORY_SECTION_TICKS - past_keyframe + nudge, input);
        break;
    case 5:
        practice_change_speed(&drive->practice);
        break;
    default:
        drive_on(drive, random_below(random, 500), input);
    }
}

START_TEST(random_rewinds_saves_and_loads_give_the_replay_of_a_straight_run)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        const bool is_stunt = seed >= 6;
        race_settings_t settings = trial_settings(is_stunt ? "funfair" : short_road, 0);
        settings.request.rivals = is_stunt ? 1 : (int32_t)seed % 3;
        settings.request.traffic = is_stunt ? 0 : (int32_t)seed;
        settings.request.seed = seed;
        settings.is_lean = seed % 2 != 0;
        drive_t *drive = drive_open(settings);
        uint32_t random = random_stream(seed, 1);
        for (int i = 0; i < (is_stunt ? 25 : 60); i++)
            act_at_random(drive, &random);
        drive_on(drive, 40, (input_t){0});
        end(drive);
        ck_assert(is_assisted(drive->replay));
        check_against_a_straight_run(drive);
        drive_close(drive);
    }
}
END_TEST

START_TEST(looking_back_and_saving_change_nothing_until_a_tick_is_driven)
{
    drive_t *drive = drive_open(trial_settings(short_road, 0));
    drive_on(drive, 700, (input_t){.throttle = PEDAL_MAX});
    save(drive, 0);
    drive_on(drive, 10, (input_t){0});
    ck_assert(!practice_is_assisted(&drive->practice));
    rewind_by(drive, 200);
    ck_assert(practice_is_assisted(&drive->practice));
    end(drive);
    ck_assert(!is_assisted(drive->replay));
    ck_assert_int_eq(drive->session.state.race.tick, 710);
    check_against_a_straight_run(drive);
    drive_close(drive);
}
END_TEST

START_TEST(a_held_rewind_shows_neighbouring_states_and_stops_at_the_start)
{
    drive_t *drive = drive_open(trial_settings(short_road, 0));
    drive_on(drive, 1300, (input_t){.throttle = PEDAL_MAX});
    ck_assert(practice_rewind(&drive->practice, &drive->fault));
    for (double last = 1300; last > 0; show_a_frame(drive)) {
        frame_spec_t spec = {0};
        practice_fill_frame(&drive->practice, &spec);
        const double shown = spec.before->race.tick + (double)spec.share / ONE;
        ck_assert(shown < last && shown > last - 9 && !practice_tick_is_due(&drive->practice));
        ck_assert_int_eq(spec.after->race.tick, spec.before->race.tick + (spec.share != 0));
        last = shown;
    }
    drive->practice.hold = HOLDS_NOTHING;
    drive_on(drive, 1, (input_t){0});
    end(drive);
    ck_assert(is_assisted(drive->replay) && drive->session.state.race.tick == 1);
    drive_close(drive);
}
END_TEST

static ticks_t ticks_in_frames(drive_t *drive, int32_t frames)
{
    const ticks_t first_tick = tick_of(drive);
    for (; frames > 0; frames--) {
        show_a_frame(drive);
        while (practice_tick_is_due(&drive->practice))
            step(drive, (input_t){.throttle = PEDAL_MAX});
    }
    return tick_of(drive) - first_tick;
}

START_TEST(a_slow_clock_and_single_ticks_are_help)
{
    drive_t *drive = drive_open(trial_settings(short_road, 0));
    ck_assert_int_le(abs32(ticks_in_frames(drive, 80) - 80), 1);
    practice_change_speed(&drive->practice);
    practice_change_speed(&drive->practice);
    ck_assert_int_le(abs32(ticks_in_frames(drive, 80) - 20), 1);
    end(drive);
    ck_assert(is_assisted(drive->replay) && !drive->session.seeks_records);

    begin(drive);
    ck_assert(drive->session.seeks_records && !practice_is_assisted(&drive->practice));
    const ticks_t stopped_tick = ticks_in_frames(drive, 30);
    for (int32_t presses = 0; presses < 3; presses++) {
        practice_advance(&drive->practice);
        drive->practice.hold = HOLDS_NOTHING;
        ck_assert_int_eq(ticks_in_frames(drive, 50), presses > 0);
    }
    practice_restart_clock(&drive->practice);
    ck_assert_int_le(abs32(ticks_in_frames(drive, 30) - 30), 1);
    end(drive);
    ck_assert(is_assisted(drive->replay) && drive->session.setup.resumed_tick == stopped_tick);
    drive_close(drive);
}
END_TEST

START_TEST(a_lap_before_any_help_stays_a_record_and_a_faster_one_after_does_not)
{
    drive_t *drive = drive_open(trial_settings(short_road, 3));
    drive_laps(drive, 1, 150);
    const millis_t honest_ms = timing_of(drive)->last_lap;
    drive_on(drive, 20, (input_t){0});
    rewind_by(drive, 5);
    drive_laps(drive, 3, PEDAL_MAX);
    ck_assert_int_lt(timing_of(drive)->last_lap, honest_ms);
    end(drive);
    ck_assert_int_eq(records_best_lap_time(&drive->session.setup), honest_ms);
    ck_assert_int_eq(records_best_time(&drive->session.setup), 0);
    ck_assert(is_assisted(drive->replay) && !branch_is_assisted(drive, 1));
    drive_close(drive);
}
END_TEST

START_TEST(every_finish_is_kept_and_only_one_without_help_is_a_record)
{
    drive_t *drive = drive_open(trial_settings(short_road, 1));
    drive_laps(drive, 1, 150);
    const millis_t honest_ms = timing_result(timing_of(drive));
    for (int i = 0; i < 2; i++) {
        rewind_by(drive, 200);
        drive_laps(drive, 1, PEDAL_MAX);
    }
    ck_assert_int_lt(timing_result(timing_of(drive)), honest_ms);
    ck_assert_int_eq(drive->practice.kept_count, 2);
    end(drive);
    ck_assert(!drive->session.record_result.is_best);
    ck_assert_int_eq(drive->session.best_before_help, honest_ms);
    ck_assert_int_eq(records_best_time(&drive->session.setup), honest_ms);
    ck_assert(!branch_is_assisted(drive, 1) && branch_is_assisted(drive, 2));
    drive_close(drive);
}
END_TEST

START_TEST(a_best_is_the_next_ghost_even_if_it_is_rewound_from_past_the_finish)
{
    race_settings_t settings = trial_settings(short_road, 2);
    settings.ghosts = (ghost_list_t){{ALIAS_BEST}, 1};
    drive_t *drive = drive_open(settings);
    ghost_set_t ghosts = {0};
    drive->session.ghosts = &ghosts;
    for (number_t throttle = 150; throttle <= 250; throttle += 50) {
        drive_laps(drive, 2, throttle);
        const millis_t honest_ms = timing_result(timing_of(drive));
        rewind_by(drive, throttle != 200 ? 5 : 0);
        drive_on(drive, 1, (input_t){0});
        end(drive);
        ck_assert_int_eq(drive->session.best_before_help, throttle != 200 ? honest_ms : 0);
        begin(drive);
        ck_assert_int_eq(ghosts.count, 1);
        ck_assert_int_eq(ghosts.ghosts[0].timing.laps, 2);
        ck_assert_int_eq(timing_result(&ghosts.ghosts[0].timing), honest_ms);
    }
    end(drive);
    ghost_set_free(&ghosts);
    drive_close(drive);
}
END_TEST

START_TEST(only_a_contest_of_live_drives_sets_practice_aside)
{
    race_settings_t settings = trial_settings(short_road, 1);
    settings.request.rivals = 2;
    drive_t *drive = drive_open(settings);
    drive_on(drive, 700, (input_t){.throttle = PEDAL_MAX});
    rewind_by(drive, 150);
    drive_laps(drive, 1, PEDAL_MAX);
    end(drive);
    for (int is_live = 0; is_live < 2; is_live++) {
        const contest_t contest = {.admits_only_live = is_live};
        entry_checker_t checker;
        leaderboard_t board = {0};
        entry_checker_open(&checker, &contest);
        leaderboard_add_file(&board, &checker, &(listed_file_t){.path = drive->replay}, 0);
        leaderboard_rank(&board, &contest);
        ck_assert_str_eq(entry_text(board.entries, "reason"), is_live ? "assisted" : "");
        ck_assert(json_is_true(json_object_get(board.entries->row, "assisted")));
        leaderboard_free(&board);
        entry_checker_close(&checker);
    }
    drive_close(drive);
}
END_TEST

START_TEST(short_tries_leave_no_files_but_a_long_one_and_a_best_lap_do)
{
    drive_t *drive = drive_open(trial_settings(short_road, 0));
    drive_on(drive, 300, (input_t){.throttle = PEDAL_MAX});
    save(drive, 0);
    for (int i = 0; i < 50; i++) {
        load(drive, 0);
        drive_on(drive, 30, (input_t){.steer = i});
    }
    ck_assert_int_eq(drive->practice.kept_count, 0);
    static const struct {
        number_t throttle;
        int32_t kept_count;
    } tries[] = {{200, 1}, {150, 1}, {PEDAL_MAX, 2}, {0, 3}};
    load(drive, 0);
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        if (tries[i].throttle != 0)
            drive_laps(drive, 1, tries[i].throttle);
        else
            drive_on(drive, LONG_BRANCH_TICKS, (input_t){.brake = PEDAL_MAX});
        load(drive, 0);
        drive_on(drive, 1, (input_t){.throttle = PEDAL_MAX});
        ck_assert_int_eq(drive->practice.kept_count, tries[i].kept_count);
    }
    end(drive);
    ck_assert(branch_is_assisted(drive, 3));
    drive_close(drive);
}
END_TEST

START_TEST(the_file_is_never_more_than_half_a_second_behind)
{
    drive_t *drive = drive_open(trial_settings(short_road, 0));
    drive_on(drive, 1900, (input_t){.throttle = PEDAL_MAX});
    rewind_by(drive, 150);
    drive_on(drive, 1, (input_t){0});
    replay_t *replay = verify(drive->replay, VERDICT_INCOMPLETE);
    ck_assert(setup_is_assisted(&replay->setup));
    ck_assert(replay->tick <= 1751 && replay->tick >= 1751 - SECONDS(1) / 2);
    replay_close(replay);
    end(drive);
    drive_close(drive);
}
END_TEST

START_TEST(a_place_outlasts_the_reach_of_rewinding_and_a_restart)
{
    race_settings_t settings = trial_settings(short_road, 0);
    settings.is_lean = true;
    drive_t *drive = drive_open(settings);
    drive_on(drive, 700, (input_t){.throttle = PEDAL_MAX});
    save(drive, 0);
    drive_on(drive, HISTORY_REACH_TICKS + 2000, (input_t){0});
    save(drive, 1);
    const ticks_t last_tick = tick_of(drive);
    rewind_by(drive, last_tick);
    ck_assert_int_ge(last_tick - tick_of(drive), HISTORY_REACH_TICKS);
    ck_assert_int_le(last_tick - tick_of(drive), HISTORY_REACH_TICKS + HISTORY_SECTION_TICKS);
    load(drive, 0);
    drive_on(drive, 5, (input_t){0});
    end(drive);
    begin(drive);
    load(drive, 1);
    drive_on(drive, 5, (input_t){0});
    end(drive);
    ck_assert(is_assisted(drive->replay) && drive->session.state.race.tick == last_tick + 5);
    check_against_a_straight_run(drive);
    drive_close(drive);
}
END_TEST

START_TEST(a_race_that_is_taken_over_can_be_rewound_to_before_that)
{
    drive_t *old = drive_open(trial_settings(short_road, 0));
    drive_on(old, 4000, (input_t){.throttle = PEDAL_MAX});
    end(old);
    drive_t *drive = drive_open((race_settings_t){race_request_empty(), old->replay, true, 3700,
                                                  .last_tick = USUAL, .say = say_nothing});
    ck_assert(!practice_tick_is_due(&drive->practice));
    bytes_add(&drive->line, old->line.data, old->line.size);
    rewind_by(drive, RESUME_RUN_UP_TICKS);
    drive_on(drive, 100, (input_t){.steer = 9});
    end(drive);
    replay_t *replay = verify(drive->replay, VERDICT_OK);
    ck_assert(!replay->setup.is_practice && replay->tick == 2000);
    ck_assert_int_eq(replay->setup.resumed_tick, 1900);
    replay_close(replay);
    drive_close(drive);
    drive_close(old);
}
END_TEST

START_TEST(two_seats_and_a_replay_that_is_no_file_have_no_practice)
{
    fault_t fault = {0};
    race_session_t *session = memory_zeroed(1, sizeof *session);
    for (int32_t i = 0; i < 3; i++) {
        race_settings_t settings = trial_settings(short_road, 0);
        settings.request.players = i == 1 ? 2 : 1;
        settings.replay_path = i == 2 ? "/dev/null" : NULL;
        ck_assert(race_session_plan(session, &settings, &fault));
        session->may_set_records = false;
        ck_assert(race_session_begin(session, &fault));
        ck_assert(race_session_can_branch(session) == (i == 0));
        ck_assert(race_session_end(session, true, &fault));
        race_session_free(session);
    }
    memory_free(session);
}
END_TEST

void practice_tests(TCase *tests)
{
    tcase_add_test(tests, random_rewinds_saves_and_loads_give_the_replay_of_a_straight_run);
    tcase_add_test(tests, looking_back_and_saving_change_nothing_until_a_tick_is_driven);
    tcase_add_test(tests, a_held_rewind_shows_neighbouring_states_and_stops_at_the_start);
    tcase_add_test(tests, a_slow_clock_and_single_ticks_are_help);
    tcase_add_test(tests, a_lap_before_any_help_stays_a_record_and_a_faster_one_after_does_not);
    tcase_add_test(tests, every_finish_is_kept_and_only_one_without_help_is_a_record);
    tcase_add_test(tests, a_best_is_the_next_ghost_even_if_it_is_rewound_from_past_the_finish);
    tcase_add_test(tests, only_a_contest_of_live_drives_sets_practice_aside);
    tcase_add_test(tests, short_tries_leave_no_files_but_a_long_one_and_a_best_lap_do);
    tcase_add_test(tests, the_file_is_never_more_than_half_a_second_behind);
    tcase_add_test(tests, a_place_outlasts_the_reach_of_rewinding_and_a_restart);
    tcase_add_test(tests, a_race_that_is_taken_over_can_be_rewound_to_before_that);
    tcase_add_test(tests, two_seats_and_a_replay_that_is_no_file_have_no_practice);
}
