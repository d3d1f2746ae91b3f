/* Seeking, rewinding, and keeping time. The clock here is made up. */
#include "cli/common/booth.h"
#include "cli/common/deck.h"
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "tests/unit/recording.h"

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
static uint64_t draw(booth_t booths[MACHINE_COUNT], const setup_t *setup, const state_t *state)
{
    booth_t *booth = &booths[state->race.tick % MACHINE_COUNT];
    booth_draw(booth,
               &(shot_t){setup, state, state, .view = (view_t)(state->race.tick / 7 % VIEW_COUNT)});
    return picture_hash(&booth->picture);
}

START_TEST(a_thousand_seeks_give_the_states_and_pixels_of_playing_through)
{
    const char *path = record(AI_PLANNER);
    fault_t fault = {0};
    deck_t deck;
    pack_t pack = {0};
    ck_assert(deck_open(&deck, path, &fault) &&
              pack_add(&pack, record(AI_CLASSIC), &deck.replay->setup, &fault));
    booth_t booths[MACHINE_COUNT];
    for (machine_t machine = 0; machine < MACHINE_COUNT; machine++)
        booths[machine] = booth_open(machine, 96, 54, TELEVISION_NTSC, &pack);
    state_t *states = memory_zeroed((size_t)deck.last_tick + 1, sizeof *states);
    uint64_t *hashes = memory_zeroed((size_t)deck.last_tick + 1, sizeof *hashes);
    replay_t *through = replay_open(path, REPLAY_VERIFYING, &fault);
    do {
        states[through->tick] = through->state;
        hashes[through->tick] = draw(booths, &deck.replay->setup, &through->state);
    } while (replay_next(through, &fault));
    ck_assert(through->tick == deck.last_tick && deck.last_tick > 3 * KEY_INTERVAL_ROWS);

    uint32_t random = random_stream(5, 0);
    for (int seek = 0; seek < 1000; seek++) {
        const ticks_t tick = random_below(&random, deck.last_tick + 1);
        state_t sought[2] = {0};
        deck_states(&deck, tick, sought);
        ck_assert_mem_eq(&sought[0], &states[tick], sizeof(state_t));
        ck_assert_uint_eq(draw(booths, &deck.replay->setup, &sought[0]), hashes[tick]);
        /* And by the file's keyframes, as `render` seeks. */
        replay_t *afresh = replay_open(path, REPLAY_TRUSTING, &fault);
        ck_assert(replay_seek(afresh, tick, &fault));
        ck_assert_mem_eq(&afresh->state, &states[tick], sizeof(state_t));
        replay_close(afresh);
    }
    for (size_t i = 0; i < MACHINE_COUNT; i++)
        booth_close(&booths[i]);
    free(states);
    free(hashes);
    replay_close(through);
    pack_free(&pack);
    deck_close(&deck);
}
END_TEST

static void play_for(deck_t *deck, double seconds)
{
    for (int frame = 0; frame < lround(seconds * 100); frame++)
        deck_advance(deck, deck->pace.last_s + 0.01, 1);
}

START_TEST(a_deck_plays_at_every_speed_in_both_directions_and_steps)
{
    deck_t deck = {.last_tick = 5000, .pace = {.last_s = 1}};
    deck_change_speed(&deck, 99);
    play_for(&deck, 1);
    ck_assert_double_eq_tol(deck.pace.position, 16 * 60, 1e-6);
    deck_change_speed(&deck, -99);
    deck.is_reversed = true;
    play_for(&deck, 0.75);
    ck_assert_double_eq_tol(deck.pace.position, 955.5, 1e-6);
    deck_step(&deck, -1);
    play_for(&deck, 1);
    ck_assert_double_eq(deck.pace.position, 955);
    deck_step(&deck, 1);
    ck_assert_double_eq(deck.pace.position, 956);

    deck = (deck_t){.last_tick = 50, .pace = {.last_s = 1}};
    play_for(&deck, 2);
    ck_assert(deck.is_paused && deck.pace.position == 50);
    deck_toggle_pause(&deck);
    ck_assert(!deck.is_paused && deck.pace.position == 0);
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
    tcase_add_test(tests, a_deck_plays_at_every_speed_in_both_directions_and_steps);
    tcase_add_loop_test(tests, a_minute_is_3600_ticks_on_any_display, 0, 6);
    tcase_add_test(tests, a_stall_costs_one_tick_and_no_rush);
    tcase_add_loop_test(tests, playback_follows_a_sound_card_that_is_fast_or_slow, 0, 2);
}
