/* Hostile keyframes on hostile tracks. The input is a tape's setup, then a state: each number is
 * folded into its field's range, since a replay's reader would refuse any other. */
#include "engine/race/race.h"
#include "engine/road/course.h"
#include "engine/stunt/route.h"
#include "formats/io/memory.h"
#include "ports/probe/tape.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>

static void fit_to_course(body_t *body, const setup_t *setup)
{
    body->stage %= setup->track.header->stage_count;
    body->from_stage %= setup->track.header->stage_count;
    body->distance %= course_end(setup, course_stage(setup, body));
}

static void fit_to_route(stunt_car_t *car, const world_t *world)
{
    car->route.piece %= world->header->counts.pieces;
    car->route.step %= route_step_count(&world->pieces[car->route.piece]);
    if (!quaternion_is_sound(stunt_rotation(car))) {
        car->body.qx = car->body.qy = car->body.qz = 0;
        car->body.qw = FINE_ONE;
    }
}

static state_t take_state(const setup_t *setup, const layout_t *layout)
{
    state_t state = {0};
    for (const slot_t *slot = layout->slots; slot < layout->slots + layout->count; slot++) {
        const int64_t number = (int32_t)cursor_number(&harness_tape, 4);
        const int64_t span = (int64_t)slot->field->max - slot->field->min + 1;
        slot_set(slot, &state,
                 (int32_t)(slot->field->min + ((number - slot->field->min) % span + span) % span));
    }
    for (int32_t car = 0; car < setup->event.cars; car++) {
        if (setup_is_stunt(setup))
            fit_to_route(&state.stunt.cars[car], &setup->track.world);
        else
            fit_to_course(&state.road.cars[car].body, setup);
        number_t *gear = &state.cars[car].drivetrain.gear;
        *gear = min32(*gear, setup->entrants[car].chassis.gear_count);
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++)
        fit_to_course(&state.road.traffic[slot].body, setup);
    return state;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint32_t header[TAPE_HEADER_NUMBERS];
    harness_tape = (cursor_t){data, size, false};
    if (tape_read_header(header) != NULL || header[TAPE_TRACK_WORDS] > size)
        return 0;
    setup_t setup = {0};
    uint16_t *words = memory_zeroed(header[TAPE_TRACK_WORDS], sizeof *words);
    if (tape_read_setup(&setup, header, words) == NULL) {
        layout_t layout;
        state_layout(&layout, &setup);
        const state_t before = take_state(&setup, &layout);
        state_t after = take_state(&setup, &layout);
        harness_look(&setup, &before, &after, header[TAPE_VIEW]);
        harness_drive(&setup, &after, (ticks_t)(header[TAPE_FRAME_INTERVAL] % 128),
                      header[TAPE_CAR]);
    }
    free(words);
    return 0;
}
