/* The Mega-CD's graphics ASIC. It walks lines across a map of stamps, and writes what it meets into
 * an image of tiles. All of these are in Word RAM. */
#ifndef PORTS_MEGACD_MODEL_ASIC_H
#define PORTS_MEGACD_MODEL_ASIC_H

#include "engine/math/units.h"

enum {
    WORD_RAM_WORDS = 131072,
    ASIC_ADDRESS_WORDS = 2, /* the unit of its address registers */
    STAMP_SIDE = 16,
    STAMP_WORDS = 64,
    MAP_SIDE = 256,
    MAP_WORDS = 256,
};

/* A map's word. The rotation is in quarter turns, anticlockwise. */
enum { STAMP_FLIP = 0x8000, STAMP_ROTATION_SHIFT = 13, STAMP_NUMBER = 0x07FF };

/* A line's trace: its start, in eighths of a texel, and its step, in 1/TRACE_STEP_ONE. */
enum { TRACE_START_X, TRACE_START_Y, TRACE_STEP_X, TRACE_STEP_Y, TRACE_WORDS };
enum { TRACE_START_ONE = 8, TRACE_STEP_ONE = 2048 };

enum { ASIC_REPEATS = 1, ASIC_LARGE_STAMPS = 2, ASIC_LARGE_MAP = 4 };
enum { ASIC_WRITE, ASIC_UNDERWRITE, ASIC_OVERWRITE };

/* The registers, in the chip's order. */
typedef struct {
    uint16_t priority;
    uint16_t size;
    uint16_t map;
    uint16_t last_cell; /* the image's height in cells, less one */
    uint16_t image;
    uint16_t offset; /* 8 for each line, and 1 for each pixel */
    uint16_t width, height;
    uint16_t traces;
} asic_job_t;

static inline uint16_t asic_address(int32_t word)
{
    return (uint16_t)((uint32_t)word / ASIC_ADDRESS_WORDS);
}

/* Starts a job. The ASIC must not be busy, and nothing may read the image while it is. */
void asic_run(uint16_t *memory, const asic_job_t *job);
bool asic_is_busy(void);

/* Two kinds of trace are avoided, which PicoDrive gets wrong when neither step is more than this:
 * one that starts on the map's diagonal, and one that runs aslant. */
enum { TRACE_SMALL_STEP = TRACE_STEP_ONE / 2 };

static inline bool trace_is_on_diagonal(uint16_t x, uint16_t y)
{
    return (uint16_t)(x ^ y) < TRACE_START_ONE;
}

/* Which texel of a stamp shows at a point of its square, given the map's word. */
typedef struct {
    uint32_t x, y;
} stamp_point_t;

stamp_point_t asic_orient(uint16_t map_word, stamp_point_t point, uint32_t side);

/* In cycles of the sub 68000. */
static inline int32_t asic_line_cycles(int32_t width)
{
    return 3 * (4 + 2 * width + ((width + 3) >> 2));
}

#endif
