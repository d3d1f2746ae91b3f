/* A race on the bench. */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "engine/drivers/ai.h"
#include "engine/race/race.h"
#include "engine/road/course.h"
#include "formats/io/fault.h"
#include "ports/machines/model/renderer.h"
#include "tests/support/suites.h"

#include <stdio.h>
#include <string.h>

/* A track of one stage without scenery; `sections` is the inside of a YAML list. */
#define BARE_TRACK(sections) \
    "name: T\nstages: [{name: A, time: 999, scenery: [], road: [" sections "]}]\n"

/* A stunt course that starts northward from cell 4,20; `tiles` is the inside of a YAML list. */
#define STUNT_TRACK(tiles) "name: T\ntiles: [{at: [4, 20], model: start}, " tiles "]\n"

#define FLAT_OUT ((input_t){.throttle = PEDAL_MAX})

#define assert_between(value, low, high)                                           \
    do {                                                                           \
        const __typeof__(value) bounds[] = {low, high};                            \
        ck_assert_msg((value) >= bounds[0] && (value) <= bounds[1],                \
                      "%s is %.9g, outside %.9g to %.9g", #value, (double)(value), \
                      (double)bounds[0], (double)bounds[1]);                       \
    } while (0)

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "'%s' lacks '%s'", text, part)

typedef struct {
    setup_t setup;
    state_t state;
    body_t *body; /* these are car 0's */
    handling_t *handling;
    stunt_car_t *stunt;
    timing_t *timing;
} fixture_t;

/* A path that reads as these bytes until the next call. */
const char *scratch_file(const void *bytes, size_t size);
const char *scratch_text(const char *text);

/* `track_yaml` is NULL for the built-in track. An event needs only what differs from one
 * car alone. */
fixture_t *fixture_start(const char *track_yaml, event_t event);

/* One lap, with the countdown over. */
fixture_t *fixture_start_stunt(const char *track_yaml, int32_t cars);
void fixture_free(fixture_t *race);

/* Gives every car the same input for some ticks. */
void fixture_hold(fixture_t *race, input_t input, ticks_t ticks);

/* Skips the countdown, and puts car 0 in top gear at a speed, just past the line. */
void fixture_launch(fixture_t *race, speed_t speed);

/* Lets the AI drive every car to the end. */
void fixture_autopilot(fixture_t *race, ai_kind_t kind);

/* Changes an input now and then, as an erratic driver would. */
void fixture_fidget(input_t *input, uint32_t *random);

/* Asserts that the vector and plain toolkits draw the race alike. `variant` picks the view, and 0
 * is the widest picture. */
void fixture_compare_toolkits(const fixture_t *race, int32_t variant, uint32_t *random);

#endif
