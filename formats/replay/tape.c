#include "formats/replay/tape.h"

#include "formats/replay/setup_codec.h"

void tape_add_tick(bytes_t *tape, const input_t inputs[], int32_t cars)
{
    for (int32_t car = 0; car < cars; car++) {
        tape_pack_input(bytes_room(tape, TAPE_INPUT_BYTES), &inputs[car]);
        tape->size += TAPE_INPUT_BYTES;
    }
}

void tape_take_tick(cursor_t *tape, input_t inputs[], int32_t cars)
{
    for (int32_t car = 0; car < cars; car++)
        inputs[car] = tape_unpack_input(cursor_take(tape, TAPE_INPUT_BYTES));
}

static bool advance(output_t *output, replay_t *replay, int64_t last_tick, fault_t *fault)
{
    if (replay->tick < last_tick)
        return output_check(output, fault) && replay_next(replay, fault);
    replay_check_rest(replay, fault);
    return false;
}

void trace_write(output_t *output, replay_t *replay, int64_t last_tick, fault_t *fault)
{
    uint8_t bytes[MAX_TRACE_PART_BYTES];
    const layout_t *layout = &replay->shape.state;
    fwrite(bytes, 1, trace_pack_header(bytes, layout), output->file);
    do {
        fwrite(bytes, 1, trace_pack_state(bytes, layout, &replay->state), output->file);
    } while (advance(output, replay, last_tick, fault));
}

static void add_setup(bytes_t *tape, const setup_t *setup, const uint32_t request[])
{
    layout_t layout;
    setup_layout(&layout, setup->event.cars);
    bytes_add(tape, TAPE_MAGIC, TAPE_MAGIC_BYTES);
    bytes_add_number(tape, TAPE_FORMAT_VERSION, 4);
    bytes_add_number(tape, layout.count, 4);
    bytes_add_number(tape, setup->track.word_count, 4);
    for (size_t i = TAPE_FRAME_INTERVAL; i < TAPE_HEADER_NUMBERS; i++)
        bytes_add_number(tape, request[i], 4);
    for (size_t i = 0; i < layout.count; i++) {
        bytes_add_number(tape, layout.slots[i].id, 4);
        bytes_add_number(tape, (uint32_t)slot_get(&layout.slots[i], setup), 4);
    }
    track_encode(tape, &setup->track);
    for (int32_t car = 0; car < setup->event.cars; car++) {
        bytes_add(tape, setup->entrants[car].model, sizeof setup->entrants[car].model);
        bytes_add(tape, setup->entrants[car].driver, sizeof setup->entrants[car].driver);
    }
}

void tape_write(output_t *output, replay_t *replay, int64_t last_tick,
                const uint32_t request[TAPE_HEADER_NUMBERS], fault_t *fault)
{
    bytes_t header = {0};
    add_setup(&header, &replay->setup, request);
    fwrite(header.data, 1, header.size, output->file);
    bytes_free(&header);
    while (advance(output, replay, last_tick, fault)) {
        for (int32_t car = 0; car < replay->setup.event.cars; car++) {
            uint8_t bytes[TAPE_INPUT_BYTES];
            tape_pack_input(bytes, &replay->inputs[car]);
            fwrite(bytes, 1, sizeof bytes, output->file);
        }
    }
}
