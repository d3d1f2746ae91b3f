#include "tests/support/fixture.h"

#include "engine/math/random.h"
#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/memory.h"
#include "formats/track_loader/track_file.h"
#include "ports/pc/vector/vector.h"

#include <stdlib.h>
#include <unistd.h>

const char *scratch_file(const void *bytes, size_t size)
{
    static FILE *file;
    static char path[32];
    if (file != NULL)
        fclose(file);
    file = memory_require(tmpfile());
    ck_assert(write(fileno(file), bytes, size) == (ssize_t)size);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

const char *scratch_text(const char *text)
{
    return scratch_file(text, strlen(text));
}

fixture_t *fixture_start(const char *track_yaml, event_t event)
{
    fixture_t *race = memory_zeroed(1, sizeof *race);
    event.cars = max32(event.cars, 1);
    event.players = max32(event.players, 1);
    event.traffic_most = max32(event.traffic_most, event.traffic);
    fault_t fault = {0};
    track_file_load(&race->setup.track,
                    track_yaml != NULL ? scratch_text(track_yaml) : DEFAULT_TRACK, &fault);
    event.simulation = track_is_stunt(&race->setup.track) ? SIMULATION_STUNT : SIMULATION_ROAD;
    event.physics = newest_physics(event.simulation);
    race->setup.event = event;
    for (int32_t car = 0; car < event.cars; car++)
        car_file_load(&race->setup.entrants[car], DEFAULT_CAR, &fault);
    ck_assert_str_eq(fault.text, "");
    ck_assert_pstr_eq(setup_prepare(&race->setup), NULL);
    race_start(&race->state, &race->setup);
    race->body = &race->state.road.cars[0].body;
    race->handling = &race->state.road.cars[0].handling;
    race->stunt = &race->state.stunt.cars[0];
    race->timing = &race->state.cars[0].timing;
    return race;
}

void fixture_free(fixture_t *race)
{
    track_free(&race->setup.track);
    free(race);
}

void fixture_hold(fixture_t *race, input_t input, ticks_t ticks)
{
    input_t inputs[MAX_CARS];
    for (size_t car = 0; car < MAX_CARS; car++)
        inputs[car] = input;
    for (ticks_t tick = 0; tick < ticks; tick++)
        race_step(&race->state, &race->setup, inputs);
}

void fixture_launch(fixture_t *race, speed_t speed)
{
    fixture_hold(race, (input_t){0}, GREEN_LIGHT_TICK);
    race->body->distance = 2 * SEGMENT_LENGTH;
    race->body->speed = speed;
    race->timing->sector = 1;
    race->state.cars[0].drivetrain.gear = race->setup.entrants[0].chassis.gear_count;
}

fixture_t *fixture_start_stunt(const char *track_yaml, int32_t cars)
{
    fixture_t *race =
        fixture_start(track_yaml, (event_t){.mode = MODE_TRIAL, .laps = 1, .cars = cars});
    fixture_hold(race, (input_t){0}, GREEN_LIGHT_TICK);
    return race;
}

void fixture_autopilot(fixture_t *race, ai_kind_t kind)
{
    ai_t ais[MAX_CARS];
    input_t inputs[MAX_CARS];
    for (int32_t car = 0; car < race->setup.event.cars; car++)
        ai_start(&ais[car], kind, &race->setup, car);
    while (!race_is_over(&race->state) && race->state.race.tick < SECONDS(3600)) {
        for (int32_t car = 0; car < race->setup.event.cars; car++)
            inputs[car] = ai_drive(&ais[car], &race->setup, &race->state);
        race_step(&race->state, &race->setup, inputs);
    }
}

void fixture_fidget(input_t *input, uint32_t *random)
{
    if (random_below(random, 25) != 0)
        return;
    input->steer = random_below(random, 2 * STEER_MAX + 1) - STEER_MAX;
    input->throttle = random_below(random, 8) != 0 ? PEDAL_MAX : random_below(random, PEDAL_MAX);
    input->brake = random_below(random, 12) != 0 ? 0 : random_below(random, PEDAL_MAX + 1);
    input->buttons = random_below(random, 30) != 0 ? 0 : random_below(random, 16);
}

static uint64_t hash_frame(const pc_kernels_t *tools, const frame_spec_t *shot, int32_t width,
                           int32_t height)
{
    renderer_t renderer =
        renderer_start(MACHINE_PC, memory_zeroed(1, renderer_bytes(MACHINE_PC, width, height)));
    const picture_t picture = {memory_zeroed((size_t)width * (size_t)height, sizeof(colour_t)),
                               width, height};
    renderer.kernels = tools;
    renderer_draw(&renderer, shot, &picture, &TELEVISION_NTSC);
    const uint64_t hash = picture_hash(&picture);
    free(picture.pixels);
    free(renderer.scene);
    return hash;
}

void fixture_compare_toolkits(const fixture_t *race, int32_t variant, uint32_t *random)
{
    const frame_spec_t shot = {&race->setup, &race->state, &race->state,
                               .view = (view_t)(variant % VIEW_COUNT)};
    const int32_t width = variant == 0 ? 4096 : 16 + random_below(random, 1400);
    const int32_t height = 16 + random_below(random, 500);
    ck_assert_uint_eq(hash_frame(vector_kernels(), &shot, width, height),
                      hash_frame(&scalar_kernels, &shot, width, height));
}
