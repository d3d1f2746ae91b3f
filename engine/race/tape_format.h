/* Tapes and traces: the flat, little-endian files through which a port is checked. See
 * chicane-tape(5) and chicane-trace(5). */
#ifndef ENGINE_RACE_TAPE_FORMAT_H
#define ENGINE_RACE_TAPE_FORMAT_H

#include "engine/state/state.h"

#define TAPE_MAGIC "CHICTAPE"
#define TRACE_MAGIC "CHICTRAC"

enum {
    TAPE_MAGIC_BYTES = 8,
    TAPE_FORMAT_VERSION = 1,
    TAPE_INPUT_BYTES = 6,
    MAX_TRACE_PART_BYTES = TAPE_MAGIC_BYTES + 4 * (2 + MAX_SLOTS),
};

/* The 32-bit numbers that follow a tape's magic. */
enum {
    TAPE_VERSION,
    TAPE_SETTING_COUNT,
    TAPE_TRACK_WORDS,
    TAPE_FRAME_INTERVAL, /* 0 asks for no frames, and then the rest mean nothing */
    TAPE_MODEL,
    TAPE_VIEW,
    TAPE_CAR,
    TAPE_HIDES_HUD,
    TAPE_WIDTH,
    TAPE_HEIGHT,
    TAPE_HEADER_NUMBERS,
};

uint32_t tape_read_u32(const uint8_t bytes[4]);

void tape_pack_input(uint8_t bytes[TAPE_INPUT_BYTES], const input_t *input);
input_t tape_unpack_input(const uint8_t bytes[TAPE_INPUT_BYTES]);

/* Each returns how many bytes it wrote. */
size_t trace_pack_header(uint8_t bytes[MAX_TRACE_PART_BYTES], const layout_t *layout);
size_t trace_pack_state(uint8_t bytes[MAX_TRACE_PART_BYTES], const layout_t *layout,
                        const state_t *state);

#endif
