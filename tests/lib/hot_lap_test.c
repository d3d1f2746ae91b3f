/* Ghosts of one lap, and the best lap among the records. */
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "lib/ghosts/field_builder.h"
#include "lib/race/session.h"
#include "tests/support/recording.h"

#include <stdlib.h>

#define ROAD BARE_TRACK("{straight: 200}, {left: 200, radius: 120}, {right: 104, radius: 150}")

enum { PENALTY_MS = 4321 };

static const char *const tracks[] = {ROAD, "funfair"};

/* A trial that the AI drives and that seeks records, with a data folder of its own. */
typedef struct {
    race_session_t session;
    ghost_set_t ghosts;
    field_builder_t *builder;
    fault_t fault;
    char folder[32], replay[64];
} trial_t;

static void trial_begin(trial_t *trial, const char *track, int32_t laps)
{
    race_settings_t settings = {race_request_empty(),
                                .ghosts = {{ALIAS_BEST}, 1},
                                .driver = DRIVER_AI,
                                .last_tick = USUAL,
                                .keeps_best = true,
                                .replay_path = trial->replay,
                                .replay_flags = OUTPUT_REPLACE};
    settings.request.track = strchr(track, ':') != NULL ? scratch_text(track) : track;
    settings.request.laps = laps;
    race_session_free(&trial->session);
    ck_assert_msg(race_session_plan(&trial->session, &settings, &trial->fault) &&
                      race_session_begin(&trial->session, &trial->fault),
                  "%s", trial->fault.text);
}

static trial_t *trial_open(const char *track, int32_t laps)
{
    trial_t *trial = memory_zeroed(1, sizeof *trial);
    snprintf(trial->folder, sizeof trial->folder, "/tmp/chicane-test-XXXXXX");
    ck_assert(mkdtemp(trial->folder) != NULL && setenv("XDG_DATA_HOME", trial->folder, 1) == 0);
    snprintf(trial->replay, sizeof trial->replay, "%s/a.replay", trial->folder);
    trial->builder = field_builder_create(640, 360);
    trial_begin(trial, track, laps);
    return trial;
}

static const timing_t *timing_of(const trial_t *trial)
{
    return &trial->session.state.cars[0].timing;
}

static void trial_step(trial_t *trial, bool brakes)
{
    ck_assert(race_session_step(&trial->session, &(input_t){.brake = PEDAL_MAX}, 0, brakes,
                                &trial->fault));
}

/* With `is_spoilt`, the second lap has a penalty. */
static void trial_finish(trial_t *trial, bool is_spoilt)
{
    race_session_t *session = &trial->session;
    while (!race_session_is_over(session)) {
        if (is_spoilt && timing_of(trial)->laps == 1 && timing_of(trial)->sector == 2)
            session->state.cars[0].timing.penalty = PENALTY_MS;
        trial_step(trial, false);
    }
    ck_assert(race_session_end(session, true, &trial->fault));
}

static void trial_close(trial_t *trial)
{
    remove_tree(trial->folder);
    field_builder_free(trial->builder);
    ghost_set_free(&trial->ghosts);
    race_session_free(&trial->session);
    memory_free(trial);
}

static const ghost_t *add_own_lap(trial_t *trial, int32_t lap)
{
    ghost_t ghost;
    ck_assert(ghost_load_lap(&ghost, trial->replay, lap, &trial->fault));
    return ghost_set_adopt(&trial->ghosts, &ghost, &trial->session.setup, &trial->fault);
}

static frame_spec_t frame_of(const trial_t *trial, const state_t *state, int32_t followed_ghost)
{
    frame_spec_t spec = {&trial->session.setup, state, state, .followed_ghost = followed_ghost};
    field_builder_fill(trial->builder, &trial->ghosts, &spec);
    return spec;
}

START_TEST(a_lap_is_level_with_its_own_ghost_and_ends_the_difference_from_any_other)
{
    trial_t *trial = trial_open(tracks[_i / 3], 3);
    const int32_t own_lap = _i % 3;
    trial_finish(trial, true);
    const millis_t own_time = ghost_lap_time(add_own_lap(trial, own_lap), own_lap);
    replay_t *replay = replay_open(trial->replay, REPLAY_TRUSTING, &trial->fault);
    const timing_t *timing = &replay->state.cars[0].timing;
    millis_t last_gap = 0;
    ticks_t seen[3] = {0};
    while (replay_next(replay, &trial->fault) && timing->status == STATUS_RACING) {
        const ghost_field_t *field = frame_of(trial, &replay->state, 0).ghosts;
        if (timing->laps == own_lap) {
            ck_assert_int_eq(field->gap, 0);
            ck_assert(field->ranking[0].is_followed);
            ck_assert_int_eq(field->frames[0].lead, 0);
        }
        if (timing->line_tick == replay->tick) {
            const millis_t difference = timing->last_lap - own_time;
            ck_assert_int_eq(field->split_gap, difference);
            assert_between(last_gap, difference - 2, difference + 2);
        }
        ck_assert(timing->laps == 0 || field->gap != NO_GAP);
        seen[timing->laps] += field->frames[0].presence == ONE;
        last_gap = field->gap;
    }
    for (size_t lap = 0; lap < COUNT_OF(seen); lap++)
        ck_assert_int_gt(seen[lap], SECONDS(4));
    replay_close(replay);
    trial_close(trial);
}
END_TEST

/* Flying laps of the AI are nearly alike, but cross the line at different points of a tick. */
START_TEST(a_lap_ghost_is_as_far_ahead_as_the_gap_says_even_when_it_is_followed)
{
    trial_t *trial = trial_open(ROAD, 6);
    trial_finish(trial, false);
    add_own_lap(trial, 2);
    ghost_set_add_cars(&trial->ghosts, trial->replay);
    replay_t *replay = replay_open(trial->replay, REPLAY_TRUSTING, &trial->fault);
    const timing_t *timing = &replay->state.cars[0].timing;
    while (replay_next(replay, &trial->fault) && timing->status == STATUS_RACING) {
        if (timing->laps < 2 || timing->sector != 2)
            continue;
        const ghost_field_t *field = frame_of(trial, &replay->state, 0).ghosts;
        const body_t *body = &replay->state.road.cars[0].body;
        const length_t lead = field->frames[0].before.body.distance - body->distance;
        const millis_t gap = field->gap;
        const millis_t lead_ms = lead * 1000 / (body->speed * TICKS_PER_SECOND);
        assert_between(lead_ms, gap - 2, gap + 2);

        const frame_spec_t followed = frame_of(trial, &replay->state, 1);
        const timing_t *shown = &followed.before->cars[0].timing;
        ck_assert_int_eq(followed.before->road.cars[0].body.distance, body->distance + lead);
        ck_assert_int_eq(shown->laps, timing->laps);
        ck_assert_int_eq(shown->line_time, timing->line_time);
        assert_between(followed.ghosts->gap, -gap - 2, -gap + 2);
    }
    replay_close(replay);
    trial_close(trial);
}
END_TEST

START_TEST(a_race_of_one_lap_starts_again_only_in_a_longer_one)
{
    trial_t *trial = trial_open(ROAD, 1);
    trial_finish(trial, false);
    for (int32_t laps = 0; laps < 3; laps++) {
        trial->session.setup.event.laps = laps;
        ck_assert(
            ghost_set_add(&trial->ghosts, trial->replay, &trial->session.setup, &trial->fault));
        ck_assert_int_eq(trial->ghosts.ghosts[laps].restarts, laps != 1);
    }
    trial_close(trial);
}
END_TEST

START_TEST(outside_a_trial_a_lap_ghost_drives_only_its_own_stage)
{
    static const char track[] =
        "name: T\nstages: [{name: A, next: B, scenery: [], road: [{straight: 800}]},"
        "{name: B, next: C, scenery: [], road: [{straight: 800}]}, {name: C, scenery: [], road: "
        "[{straight: 800}]}]\n";
    const char *paths[2];
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        fixture_t *race = fixture_start(track, (event_t){.mode = MODE_ARCADE});
        paths[i] = recording_of(race, AI_PLANNER, i == 0 ? MAX_TICKS : GREEN_LIGHT_TICK);
        fixture_free(race);
    }
    fault_t fault = {0};
    ghost_set_t set = {0};
    ghost_t ghost;
    replay_t *replay = replay_open(paths[1], REPLAY_TRUSTING, &fault);
    ck_assert(ghost_load_lap(&ghost, paths[0], 1, &fault) &&
              ghost_set_adopt(&set, &ghost, &replay->setup, &fault));
    field_builder_t *builder = field_builder_create(640, 360);
    ticks_t seen[4] = {0};
    while (replay_next(replay, &fault)) {
        const timing_t *timing = &replay->state.cars[0].timing;
        frame_spec_t spec = {&replay->setup, &replay->state, .after = &replay->state};
        field_builder_fill(builder, &set, &spec);
        seen[timing->laps] += spec.ghosts->frames[0].presence > 0;
        if (timing->laps == 1)
            assert_between(spec.ghosts->gap, -100, 100);
    }
    ck_assert(seen[0] == 0 && seen[1] > SECONDS(5) && seen[2] == 0 && seen[3] == 0);
    field_builder_free(builder);
    ghost_set_free(&set);
    replay_close(replay);
}
END_TEST

static void drive_lap(trial_t *trial, ticks_t braking_ticks)
{
    const int32_t lap = timing_of(trial)->laps;
    while (timing_of(trial)->laps == lap)
        trial_step(trial, timing_of(trial)->sector == 2 && braking_ticks-- > 0);
}

START_TEST(the_best_lap_is_stored_and_becomes_the_ghost_as_soon_as_it_is_beaten)
{
    static const ticks_t braking_ticks[] = {200, 100, 150, 0};
    static const bool is_best[] = {true, true, false, true};
    trial_t *trial = trial_open(ROAD, 0);
    race_session_t *session = &trial->session;
    session->ghosts = &trial->ghosts;
    millis_t best = 0;
    for (size_t lap = 0; lap < COUNT_OF(braking_ticks); lap++) {
        drive_lap(trial, braking_ticks[lap]);
        const millis_t time = timing_of(trial)->last_lap;
        ck_assert_int_eq(frame_of(trial, &session->state, 0).ghosts->split_gap,
                         lap > 0 ? time - best : NO_GAP);
        best = is_best[lap] ? time : best;
        const ghost_t *ghost = trial->ghosts.ghosts;
        ck_assert_int_eq(trial->ghosts.count, 1);
        ck_assert_int_eq(ghost_lap_time(ghost, ghost->first_lap), best);
        ck_assert_int_eq(records_best_lap_time(&session->setup), best);
    }
    ck_assert(race_session_end(session, true, &trial->fault));
    trial_close(trial);
}
END_TEST

START_TEST(a_best_race_stays_the_ghost_while_its_laps_are_beaten)
{
    trial_t *trial = trial_open(ROAD, 2);
    race_session_t *session = &trial->session;
    drive_lap(trial, 100);
    drive_lap(trial, 100);
    trial_finish(trial, false);
    trial_begin(trial, ROAD, 2);
    session->ghosts = &trial->ghosts;
    const uint64_t hash = setup_hash(&session->setup);
    records_add_best_ghost(&trial->ghosts, ALIAS_BEST, hash, &session->setup, &trial->fault);
    trial_finish(trial, false);
    ck_assert_int_gt(session->best_laps.kept_count, 0);
    ck_assert_int_eq(trial->ghosts.count, 1);
    ck_assert_str_eq(trial->ghosts.ghosts->name, "Best");
    const ranking_row_t *ranking = frame_of(trial, &session->state, 0).ghosts->ranking;
    /* Though it has been passed, its row shows its time and not a gap. */
    ck_assert(ranking[0].is_followed && ranking[1].gap == NO_GAP);
    ck_assert_int_eq(ranking[1].time, session->record_result.best_before);
    trial_close(trial);
}
END_TEST

void hot_lap_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, a_lap_is_level_with_its_own_ghost_and_ends_the_difference_from_any_other, 0, 6);
    tcase_add_test(tests, a_lap_ghost_is_as_far_ahead_as_the_gap_says_even_when_it_is_followed);
    tcase_add_test(tests, a_race_of_one_lap_starts_again_only_in_a_longer_one);
    tcase_add_test(tests, outside_a_trial_a_lap_ghost_drives_only_its_own_stage);
    tcase_add_test(tests, the_best_lap_is_stored_and_becomes_the_ghost_as_soon_as_it_is_beaten);
    tcase_add_test(tests, a_best_race_stays_the_ghost_while_its_laps_are_beaten);
}
