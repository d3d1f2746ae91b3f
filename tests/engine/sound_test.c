#include "engine/math/random.h"
#include "ports/machines/model/renderer.h"
#include "tests/support/fixture.h"

#include <math.h>

enum { TICK_SAMPLES = 800 };

/* Runs one tick, and listens to it. */
static void listen(stereo_t samples[], fixture_t *race, input_t input, int32_t tune,
                   fidelity_t fidelity)
{
    const state_t before = race->state;
    fixture_hold(race, input, 1);
    fidelity_render(samples, fidelity,
                    &(sound_spec_t){&race->setup, &before, &race->state, .tune = tune});
}

/* A click is a kink in the wave. */
static double kink_at(const stereo_t *sample)
{
    return fabs((double)sample[-1].left - 2 * sample[0].left + sample[1].left);
}

START_TEST(ticks_join_as_smoothly_as_they_run_and_never_clip)
{
    fixture_t *race =
        fixture_start(NULL, (event_t){.mode = MODE_ARCADE, .cars = 4, .traffic = MAX_TRAFFIC});
    stereo_t samples[2 * TICK_SAMPLES] = {{0}};
    uint32_t random = random_stream((uint32_t)_i, 0);
    input_t input = FLAT_OUT;
    double at_joins = 0;
    double within = 0;
    int32_t peak = 0;
    for (ticks_t tick = 0; tick < SECONDS(40); tick++) {
        fixture_fidget(&input, &random);
        memcpy(samples, &samples[TICK_SAMPLES], sizeof samples / 2);
        listen(&samples[TICK_SAMPLES], race, input, _i, machine_fidelity(MACHINE_PC));
        for (size_t i = TICK_SAMPLES - 1; i + 1 < COUNT_OF(samples); i++) {
            *(i <= TICK_SAMPLES ? &at_joins : &within) += pow(kink_at(&samples[i]), 2);
            peak = max32(peak, max32(abs32(samples[i].left), abs32(samples[i].right)));
        }
    }
    /* Noise turns a corner at every join, and only at some other samples. */
    ck_assert_double_lt(sqrt(at_joins / 2), 4 * sqrt(within / (TICK_SAMPLES - 2)));
    assert_between(peak, 8000, 32000);
    fixture_free(race);
}
END_TEST

static bool sounds_the_same(const sound_spec_t *a, const sound_spec_t *b)
{
    stereo_t samples[2][TICK_SAMPLES];
    sound_render(samples[0], TICK_SAMPLES, a);
    sound_render(samples[1], TICK_SAMPLES, b);
    return memcmp(samples[0], samples[1], sizeof *samples) == 0;
}

START_TEST(music_and_effects_are_turned_down_apart)
{
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_ARCADE});
    fixture_hold(race, FLAT_OUT, GREEN_LIGHT_TICK + SECONDS(2));
    const state_t before = race->state;
    fixture_hold(race, FLAT_OUT, 1);
    const sound_spec_t full = {&race->setup, &before, &race->state, .tune = TUNE_REDLINE};
    sound_spec_t cut = full;
    sound_spec_t effects = full;
    effects.tune = TUNE_NONE;
    cut.music_cut = ONE;
    ck_assert(sounds_the_same(&cut, &effects) && !sounds_the_same(&cut, &full));
    cut.music_cut = ONE / 2;
    ck_assert(!sounds_the_same(&cut, &effects) && !sounds_the_same(&cut, &full));
    stereo_t heard[TICK_SAMPLES];
    stereo_t music[TICK_SAMPLES];
    cut.music_cut = 0;
    cut.effects_cut = ONE;
    sound_render(heard, TICK_SAMPLES, &cut);
    sound_render_music(music, TICK_SAMPLES, TUNE_REDLINE, SECONDS(2));
    ck_assert_mem_eq(heard, music, sizeof heard);
    fixture_free(race);
}
END_TEST

/* The strength of one pitch in the left channel. */
static double strength_at(const stereo_t samples[], size_t count, double hertz)
{
    double sums[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * M_PI * hertz * (double)i / (TICK_SAMPLES * TICKS_PER_SECOND);
        sums[0] += samples[i].left * cos(angle);
        sums[1] += samples[i].left * sin(angle);
    }
    return hypot(sums[0], sums[1]);
}

static int32_t engine_hertz(fixture_t *race, input_t input)
{
    enum { TICKS = 6 };
    stereo_t samples[TICKS * TICK_SAMPLES];
    for (size_t i = 0; i < TICKS; i++)
        listen(&samples[i * TICK_SAMPLES], race, input, TUNE_NONE, machine_fidelity(MACHINE_PC));
    int32_t best = 0;
    double most = 0;
    for (int32_t hertz = 10; hertz < 800; hertz += 5) {
        const double strength = strength_at(samples, COUNT_OF(samples), hertz);
        best = strength > most ? hertz : best;
        most = fmax(most, strength);
    }
    return best;
}

START_TEST(the_engines_note_rises_with_its_revs)
{
    fixture_t *race = fixture_start(BARE_TRACK("{straight: 8000}"), (event_t){.mode = MODE_TRIAL});
    fixture_hold(race, (input_t){0}, SECONDS(6));
    const int32_t idling = engine_hertz(race, (input_t){0});
    fixture_hold(race, FLAT_OUT, SECONDS(40));
    ck_assert_int_gt(engine_hertz(race, FLAT_OUT), 3 * idling);
    fixture_free(race);
}
END_TEST

START_TEST(a_rival_is_heard_on_its_own_side)
{
    const int32_t side = 2 * _i - 1;
    fixture_t *race =
        fixture_start(BARE_TRACK("{straight: 8000}"), (event_t){.mode = MODE_TRIAL, .cars = 2});
    fixture_launch(race, KMH(150));
    race->body->offset = 0;
    race->state.road.cars[1] = race->state.road.cars[0];
    race->state.road.cars[1].body.offset = side * 4 * METRE;
    stereo_t samples[TICK_SAMPLES];
    double lean = 0;
    for (ticks_t tick = 0; tick < 30; tick++) {
        listen(samples, race, FLAT_OUT, TUNE_NONE, machine_fidelity(MACHINE_PC));
        for (size_t i = 0; i < TICK_SAMPLES; i++)
            lean += pow(samples[i].right, 2) - pow(samples[i].left, 2);
    }
    ck_assert_double_gt(side * lean / (30 * TICK_SAMPLES), 1000 * 1000);
    fixture_free(race);
}
END_TEST

START_TEST(each_machine_uses_just_its_own_bits)
{
    static const uint32_t used[MACHINE_COUNT] = {0xFFFF, 0xFFC0, 0xFF00};
    const fidelity_t fidelity = machine_fidelity((machine_t)_i);
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_TRIAL});
    stereo_t samples[MAX_TICK_SAMPLES];
    uint32_t bits = 0;
    for (ticks_t tick = 0; tick < SECONDS(1); tick++) {
        listen(samples, race, FLAT_OUT, TUNE_SEA_BREEZE, fidelity);
        for (int32_t i = 0; i < fidelity.tick_samples; i++)
            bits |= (uint16_t)samples[i].left | (uint32_t)(uint16_t)samples[i].right;
    }
    ck_assert_uint_eq(bits, used[_i]);
    fixture_free(race);
}
END_TEST

void sound_tests(TCase *tests)
{
    tcase_add_test(tests, music_and_effects_are_turned_down_apart);
    tcase_add_loop_test(tests, ticks_join_as_smoothly_as_they_run_and_never_clip, 0, TUNE_NONE + 1);
    tcase_add_test(tests, the_engines_note_rises_with_its_revs);
    tcase_add_loop_test(tests, a_rival_is_heard_on_its_own_side, 0, 2);
    tcase_add_loop_test(tests, each_machine_uses_just_its_own_bits, 0, MACHINE_COUNT);
}
