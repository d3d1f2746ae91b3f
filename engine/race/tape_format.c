#include "engine/race/tape_format.h"

uint32_t tape_read_u32(const uint8_t bytes[4])
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint8_t *put(uint8_t *at, uint32_t value, size_t width_bytes)
{
    for (size_t i = 0; i < width_bytes; i++, value >>= 8)
        *at++ = (uint8_t)value;
    return at;
}

void tape_pack_input(uint8_t bytes[TAPE_INPUT_BYTES], const input_t *input)
{
    uint8_t *at = put(bytes, (uint32_t)input->steer, 2);
    at = put(at, (uint32_t)input->throttle, 1);
    at = put(at, (uint32_t)input->brake, 1);
    put(at, (uint32_t)input->buttons, 2);
}

input_t tape_unpack_input(const uint8_t bytes[TAPE_INPUT_BYTES])
{
    return (input_t){.steer = ((bytes[0] | bytes[1] << 8) ^ 0x8000) - 0x8000,
                     .throttle = bytes[2],
                     .brake = bytes[3],
                     .buttons = bytes[4] | bytes[5] << 8};
}

size_t trace_pack_header(uint8_t bytes[MAX_TRACE_PART_BYTES], const layout_t *layout)
{
    uint8_t *at = bytes;
    for (size_t i = 0; i < TAPE_MAGIC_BYTES; i++)
        *at++ = (uint8_t)TRACE_MAGIC[i];
    at = put(at, TAPE_FORMAT_VERSION, 4);
    at = put(at, (uint32_t)layout->count, 4);
    for (size_t i = 0; i < layout->count; i++)
        at = put(at, layout->slots[i].id, 4);
    return (size_t)(at - bytes);
}

size_t trace_pack_state(uint8_t bytes[MAX_TRACE_PART_BYTES], const layout_t *layout,
                        const state_t *state)
{
    uint8_t *at = bytes;
    for (size_t i = 0; i < layout->count; i++)
        at = put(at, (uint32_t)slot_get(&layout->slots[i], state), 4);
    return (size_t)(at - bytes);
}
