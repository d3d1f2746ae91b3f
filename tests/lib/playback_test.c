/* Seeking, rewinding, and keeping time. The clock here is made up. */
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/playback/playback.h"
#include "lib/render/machine_renderer.h"
#include "tests/support/recording.h"

#include <math.h>
#include <stdlib.h>

#define TRACK                                                                                \
    "name: T\nstages: [{name: A, scenery: [{object: palm, every: 96}], road: [{left: 500}, " \
    "{right: 500, hump: 5}]}]\n"

static const char *record(ai_kind_t kind)
{
    fixture_t *race =
        fixture_start(TRACK, (event_t){.mode = MODE_TRIAL, .laps = 2, .cars = 2, .traffic = 2});
    const char *path = recording_of(race, kind, MAX_TICKS);
    fixture_free(race);
    return path;
}

/* The model and the view go by the tick. */
static uint64_t draw(machine_renderer_t renderers[MACHINE_COUNT], const setup_t *setup,
                     const state_t *state)
{
    machine_renderer_t *model = &renderers[state->race.tick % MACHINE_COUNT];
    machine_renderer_draw(
        model,
        &(frame_spec_t){setup, state, state, .view = (view_t)(state->race.tick / 7 % VIEW_COUNT)});
    return picture_hash(&model->picture);
}

START_TEST(a_thousand_seeks_give_the_states_and_pixels_of_playing_through)
{
    const char *path = record(AI_PLANNER);
    fault_t fault = {0};
    playback_t playback;
    ghost_set_t ghosts = {0};
    ck_assert(playback_open(&playback, path, (progress_listener_t){0}, &fault) &&
              ghost_set_add(&ghosts, record(AI_CLASSIC), &playback.replay->setup, &fault));
    machine_renderer_t renderers[MACHINE_COUNT];
    for (machine_t machine = 0; machine < MACHINE_COUNT; machine++)
        renderers[machine] = machine_renderer_open(machine, 96, 54, TELEVISION_NTSC, &ghosts);
    state_t *states = memory_zeroed((size_t)playback.last_tick + 1, sizeof *states);
    uint64_t *hashes = memory_zeroed((size_t)playback.last_tick + 1, sizeof *hashes);
    replay_t *through = replay_open(path, REPLAY_VERIFYING, &fault);
    do {
        states[through->tick] = through->state;
        hashes[through->tick] = draw(renderers, &playback.replay->setup, &through->state);
    } while (replay_next(through, &fault));
    ck_assert(through->tick == playback.last_tick && playback.last_tick > 3 * KEY_INTERVAL_ROWS);

    uint32_t random = random_stream(5, 0);
    for (int seek = 0; seek < 1000; seek++) {
        const ticks_t tick = random_below(&random, playback.last_tick + 1);
        state_t sought[2] = {0};
        playback_states(&playback, tick, sought);
        ck_assert_mem_eq(&sought[0], &states[tick], sizeof(state_t));
        ck_assert_uint_eq(draw(renderers, &playback.replay->setup, &sought[0]), hashes[tick]);
        /* And by the file's keyframes, as `render` seeks. */
        replay_t *afresh = replay_open(path, REPLAY_TRUSTING, &fault);
        ck_assert(replay_seek(afresh, tick, &fault));
        ck_assert_mem_eq(&afresh->state, &states[tick], sizeof(state_t));
        replay_close(afresh);
    }
    for (size_t i = 0; i < MACHINE_COUNT; i++)
        machine_renderer_close(&renderers[i]);
    free(states);
    free(hashes);
    replay_close(through);
    ghost_set_free(&ghosts);
    playback_close(&playback);
}
END_TEST

static void play_for(playback_t *playback, double seconds)
{
    for (int frame = 0; frame < lround(seconds * 100); frame++)
        playback_advance(playback, playback->pace.last_s + 0.01, 1);
}

START_TEST(playback_runs_at_every_speed_in_both_directions_and_steps)
{
    playback_t playback = {.last_tick = 5000, .pace = {.last_s = 1}};
    playback_change_speed(&playback, 99);
    play_for(&playback, 1);
    ck_assert_double_eq_tol(playback.pace.position, 16 * 60, 1e-6);
    playback_change_speed(&playback, -99);
    playback.is_reversed = true;
    play_for(&playback, 0.75);
    ck_assert_double_eq_tol(playback.pace.position, 955.5, 1e-6);
    playback_step(&playback, -1);
    play_for(&playback, 1);
    ck_assert_double_eq(playback.pace.position, 955);
    playback_step(&playback, 1);
    ck_assert_double_eq(playback.pace.position, 956);

    playback = (playback_t){.last_tick = 50, .pace = {.last_s = 1}};
    play_for(&playback, 2);
    ck_assert(playback.is_paused && playback.pace.position == 50);
    playback_toggle_pause(&playback);
    ck_assert(!playback.is_paused && playback.pace.position == 0);
}
END_TEST

START_TEST(a_minute_is_3600_ticks_on_any_display)
{
    static const double rates_hz[] = {30, 59.94, 60, 75, 144, 240};
    pace_t pace = {0};
    const long frames = lround(60 * rates_hz[_i]);
    for (long frame = 0; frame <= frames; frame++) {
        const double before = pace.position;
        pace_advance(&pace, 100 + (double)frame / rates_hz[_i], 1);
        /* Every picture moves on by the same amount, so there is no judder. */
        if (frame > 0)
            ck_assert_double_eq_tol(pace.position - before, 60 / rates_hz[_i], 1e-6);
    }
    ck_assert_double_eq_tol(pace.position, 3600, 0.5);
}
END_TEST

START_TEST(a_stall_costs_one_tick_and_no_rush)
{
    pace_t pace = {.position = 10, .last_s = 1};
    pace_advance(&pace, 31, 1);
    ck_assert_double_eq(pace.position, 11);
}
END_TEST

START_TEST(playback_follows_a_sound_card_that_is_fast_or_slow)
{
    const double card_rate = _i == 0 ? 1.01 : 0.99;
    pace_t pace = {.last_s = 1};
    for (int frame = 1; frame <= 30 * 60 * 144; frame++) {
        const double heard_ticks = (frame - 1) / 144.0 * TICKS_PER_SECOND * card_rate;
        const double rate = pace_rate_for_sound(floor(pace.position) - heard_ticks);
        if (fabs(pace.position - heard_ticks) > 2.5 || fabs(rate - 1) > 0.0201)
            ck_abort_msg("at frame %d the picture is at %f and the sound at %f", frame,
                         pace.position, heard_ticks);
        pace_advance(&pace, 1 + frame / 144.0, rate);
    }
    ck_assert_double_eq_tol(pace.position, 30 * 3600 * card_rate, 2.5);
}
END_TEST

void playback_tests(TCase *tests)
{
    tcase_add_test(tests, a_thousand_seeks_give_the_states_and_pixels_of_playing_through);
    tcase_add_test(tests, playback_runs_at_every_speed_in_both_directions_and_steps);
    tcase_add_loop_test(tests, a_minute_is_3600_ticks_on_any_display, 0, 6);
    tcase_add_test(tests, a_stall_costs_one_tick_and_no_rush);
    tcase_add_loop_test(tests, playback_follows_a_sound_card_that_is_fast_or_slow, 0, 2);
}
