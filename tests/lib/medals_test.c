/* Every medal of the built-in tracks is held against drives. */
#include "engine/state/timing.h"
#include "formats/track/track_memory.h"
#include "lib/race/request.h"
#include "lib/records/medals.h"
#include "tests/support/fixture.h"

enum { STAGES = 15, COURSES = STAGES + 5 };

typedef enum { BY_AI, BY_DAWDLER, BY_THROTTLE_ALONE } style_t;

static const char *const cars[] = {"corsa", "stiletto", "bison"};

static setup_t setup_of(race_request_t request)
{
    setup_t setup;
    fault_t fault = {0};
    ck_assert_msg(race_request_resolve(&setup, &request, &fault), "%s", fault.text);
    return setup;
}

static setup_t course_setup(int32_t course, const char *car, int32_t laps)
{
    static const char *const stunt_tracks[] = {"funfair", "skyway", "ridge-run"};
    race_request_t request = race_request_empty();
    char stage[16];
    snprintf(stage, sizeof stage, "%d", course < STAGES ? (int)course + 1 : 1);
    request.stage = stage;
    request.seats[0].car = car;
    if (course >= STAGES + 3)
        request.mode = course == STAGES + 3 ? MODE_ARCADE : MODE_CONTINUOUS;
    else
        request.laps = course == STAGES + 2 ? 1 : laps;
    if (course >= STAGES && course < STAGES + 3)
        request.track = stunt_tracks[course - STAGES];
    return setup_of(request);
}

/* The dawdler is the AI, but on the brake for one second in four. */
static medal_t medal_of_drive(const setup_t *setup, style_t style)
{
    const medals_t medals = medals_for(setup);
    state_t state;
    ai_t ai;
    ck_assert(0 < medals.times[MEDAL_GOLD] &&
              medals.times[MEDAL_GOLD] < medals.times[MEDAL_SILVER] &&
              medals.times[MEDAL_SILVER] < medals.times[MEDAL_BRONZE]);
    race_start(&state, setup);
    ai_start(&ai, AI_PLANNER, setup, 0);
    while (!race_is_over(&state) &&
           timing_clock((moment_t){.tick = state.race.tick}) <= medals.times[MEDAL_BRONZE]) {
        input_t inputs[MAX_CARS] = {style == BY_THROTTLE_ALONE ? FLAT_OUT
                                                               : ai_drive(&ai, setup, &state)};
        if (style == BY_DAWDLER && state.race.tick % SECONDS(4) < SECONDS(1)) {
            inputs[0].throttle = 0;
            inputs[0].brake = PEDAL_MAX;
        }
        race_step(&state, setup, inputs);
    }
    const timing_t *timing = &state.cars[0].timing;
    return medal_won(&medals, timing->status == STATUS_FINISHED ? timing_result(timing) : 0);
}

START_TEST(gold_can_be_reached_and_bronze_must_be_driven_for)
{
    for (size_t car = 0; car < COUNT_OF(cars); car++) {
        setup_t setup = course_setup(_i, cars[car], 1 + (_i + (int32_t)car) % 2);
        ck_assert_int_eq(medal_of_drive(&setup, BY_AI), MEDAL_GOLD);
        if (car == (size_t)_i % COUNT_OF(cars)) {
            ck_assert_int_eq(medal_of_drive(&setup, BY_THROTTLE_ALONE), MEDAL_NONE);
            ck_assert_int_eq(medal_of_drive(&setup, BY_DAWDLER), MEDAL_NONE);
        }
        track_free(&setup.track);
    }
}
END_TEST

START_TEST(an_easier_race_has_no_medals)
{
    race_request_t request = race_request_empty();
    request.difficulty = _i == 0 ? DIFFICULTY_EASY : USUAL;
    request.traffic = _i == 1 ? 0 : USUAL;
    request.stage = _i == 2 ? "11" : NULL;
    request.laps = _i == 3 ? 0 : USUAL;
    request.track =
        _i == 4 ? scratch_text("name: Grand Tour\nstages: [{name: A, road: [{straight: 96}]}]")
                : NULL;
    setup_t setup = setup_of(request);
    setup.entrants[0].gears[1].pull += _i == 5;
    const medals_t medals = medals_for(&setup);
    ck_assert_int_eq(medal_won(&medals, 1), _i < 6 ? MEDAL_NONE : MEDAL_GOLD);
    track_free(&setup.track);
}
END_TEST

void medals_tests(TCase *tests)
{
    tcase_add_loop_test(tests, gold_can_be_reached_and_bronze_must_be_driven_for, 0, COURSES);
    tcase_add_loop_test(tests, an_easier_race_has_no_medals, 0, 7);
}
