/* Drives a rough arcade race with 8 traffic cars, and prints it as the C of scenario.h.
 * A stunt track gets a lap of a time trial instead. Usage: prepare [STARTING-STAGE
 * [TRACK [TICKS]]] */
#include "engine/drivers/ai.h"
#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/track_loader/track_file.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RACE_TICKS = SECONDS(150), SWERVE_EVERY = SECONDS(17), SWERVE_TICKS = 70 };

/* The AI drives, but is run off the road now and then: scenery is what costs most. */
static void print_race(const setup_t *setup, state_t *state, ticks_t most_ticks)
{
    ai_t ai;
    ai_start(&ai, AI_PLANNER, setup, 0);
    race_start(state, setup);
    puts("const int16_t scenario_inputs[][4] = {");
    for (ticks_t tick = 0; tick < most_ticks && !race_is_over(state); tick++) {
        input_t input = ai_drive(&ai, setup, state);
        if (!setup_is_stunt(setup) && tick % SWERVE_EVERY >= SWERVE_EVERY - SWERVE_TICKS)
            input.steer = tick / SWERVE_EVERY % 2 == 0 ? STEER_MAX : -STEER_MAX;
        printf("{%d,%d,%d,%d},\n", (int)input.steer, (int)input.throttle, (int)input.brake,
               (int)input.buttons);
        race_step(state, setup, &input);
    }
    printf("};\nconst ticks_t scenario_ticks = %" PRId32 ";\n", state->race.tick);
}

static void print_slots(const char *name, const layout_t *layout, const void *object)
{
    printf("const int32_t %s[] = {\n", name);
    for (size_t i = 0; i < layout->count; i++)
        printf("%" PRId32 ",\n", slot_get(&layout->slots[i], object));
    puts("};");
}

int main(int argc, char *argv[])
{
    const number_t stage = argc > 1 ? (number_t)strtol(argv[1], NULL, 10) - 1 : 0;
    setup_t setup = {.event = {.simulation = SIMULATION_ROAD,
                               .physics = ROAD_PHYSICS_VERSION,
                               .stage = stage,
                               .seed = stage + 1,
                               .cars = 1,
                               .players = 1,
                               .traffic = MAX_TRAFFIC,
                               .traffic_most = MAX_TRAFFIC}};
    fault_t fault = {0};
    const bool loaded = track_file_load(&setup.track, argc > 2 ? argv[2] : DEFAULT_TRACK, &fault) &&
                        car_file_load(&setup.entrants[0], DEFAULT_CAR, &fault);
    if (loaded && track_is_stunt(&setup.track))
        setup.event = (event_t){.simulation = SIMULATION_STUNT,
                                .physics = newest_physics(SIMULATION_STUNT),
                                .mode = MODE_TRIAL,
                                .laps = 1,
                                .cars = 1,
                                .players = 1};
    if (!loaded || setup_prepare(&setup) != NULL) {
        fprintf(stderr, "prepare: %s\n", fault.text);
        return 1;
    }
    puts("#include \"tests/cycles/scenario.h\"\nconst uint16_t scenario_track[] = {");
    for (size_t i = 0; i < setup.track.word_count; i++)
        printf("%u,\n", setup.track.words[i]);
    printf("};\nconst size_t scenario_track_words = %zu;\n", setup.track.word_count);

    layout_t layout;
    setup_layout(&layout, 1);
    print_slots("scenario_setup", &layout, &setup);
    state_t state;
    print_race(&setup, &state, argc > 3 ? (ticks_t)strtol(argv[3], NULL, 10) : RACE_TICKS);
    state_layout(&layout, &setup);
    print_slots("scenario_last_state", &layout, &state);
    track_free(&setup.track);
    return 0;
}
