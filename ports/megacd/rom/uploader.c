#include "ports/megacd/rom/uploader.h"

#include "ports/common/rom/telemetry.h"
#include "ports/megacd/rom/main_hardware.h"

enum {
    /* Each but the last two is full, and may split a transfer. */
    MOST_BLANKS = MOST_UPLOAD_BYTES / (LEAST_BLANK_BYTES - 2 * TRANSFER_SETUP_BYTES - 2) + 2,
    MOST_DMA_COMMANDS = MOST_HIDDEN_TRANSFERS + MOST_FLIP_TRANSFERS + 1 + MOST_BLANKS,
    WITH_DMA = 0x80,
    NEVER = UINT16_MAX,
};

/* One transfer, as the blank's interrupt in main_start.s reads it. The VDP gets Word RAM's words
 * one late, so the first of any is written by hand. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): GCC pads nothing for a 68000. */
typedef struct {
    uint8_t length[4], source[4];
    uint16_t source_top;
    uint32_t start, address;
    uint16_t first_word;
} dma_command_t;

/* That interrupt reads this too. */
typedef struct {
    volatile uint32_t count; /* 0 until it has been planned */
    const dma_command_t *commands;
} blank_t;

/* As the line interrupt reads it. The first is for the blank, and each other for an interrupt on
 * the line before the one that it sets up. */
typedef struct {
    uint16_t gap, scrolls[PLANES], backdrop;
} raster_change_t;

typedef struct {
    raster_change_t changes[CONSOLE_HEIGHT];
    uint16_t scroll_table;
    ticks_t plain_tick;
} flip_t;

__attribute__((used)) blank_t *volatile uploader_due;

static television_t television;
static blank_t blanks[MOST_BLANKS + 1];
static blank_t *volatile flip_blank;
static volatile bool is_planning;
static volatile uint16_t frames_waited; /* by a picture that is ready to be planned */
static volatile uint16_t release_after; /* so many blanks */
static dma_command_t commands[MOST_DMA_COMMANDS], *next_command;
static uint16_t staged[STAGED_BYTES / 2], *next_staged;
static int32_t unplanned_bytes, most_staged_bytes;
static uint16_t colours_copy[CRAM_COLOURS];
static mcd_raster_t raster_copy;
static flip_t flips[2], *shown, *coming;

/* Two registers, which take the high and the low byte of a value. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through it. */
static inline void set_pair(uint8_t bytes[4], uint16_t value)
{
    __asm__("movep.w %1,0(%2)" : "+m"(*(uint8_t(*)[4])bytes) : "d"(value), "a"(bytes + 1));
}

static inline void add_command(uint32_t address, const uint16_t *from, uint16_t words,
                               bool is_in_word_ram)
{
    const uint32_t source = (uint32_t)(uintptr_t)(from + is_in_word_ram) / 2;
    dma_command_t *command = next_command++;
    set_pair(command->length, words);
    set_pair(command->source, (uint16_t)source);
    command->source_top = SET_REGISTER(DMA_SOURCE + 2, source >> 16 & 0x7F);
    command->start = address | WITH_DMA;
    command->address = address;
    command->first_word = *from;
}

_Static_assert(FLOOR_STAMP *STAMP_WORDS > WORD_RAM_WORDS / 2, "no DMA crosses a 128 KB boundary");

void mcd_dma(mcd_vdp_t *vdp, uint16_t to_word, const uint16_t *from, int32_t words)
{
    const uint16_t *source = &word_ram[((uintptr_t)from - SUB_WORD_RAM) / 2];
    (void)vdp;
    unplanned_bytes -= 2 * words + TRANSFER_SETUP_BYTES;
    if (next_staged != NULL) {
        source = __builtin_memcpy(next_staged, source, (size_t)words * sizeof *source);
        next_staged += words;
    }
    add_command(write_vram_at(to_word), source, (uint16_t)words, next_staged == NULL);
}

void mcd_flip(mcd_vdp_t *vdp, const uint16_t colours[CRAM_COLOURS], const mcd_raster_t *raster,
              uint16_t scroll_table)
{
    (void)vdp;
    coming->scroll_table = SET_REGISTER(SCROLL_TABLE, scroll_table >> 9);
    __builtin_memcpy(&raster_copy, raster, sizeof raster_copy);
    __builtin_memcpy(colours_copy, colours, sizeof colours_copy);
    add_command(WRITE_CRAM, colours_copy, CRAM_COLOURS, false);
}

/* The VDP takes up a new gap only at the interrupt after, so the first two come on lines 0 and 1,
 * and the last is followed by none. */
static void list_changes(raster_change_t *change, const mcd_raster_t *raster)
{
    const uint16_t *a = raster->scrolls[PLANE_A];
    const uint16_t *b = raster->scrolls[PLANE_B];
    const uint8_t *backdrop = raster->backdrops;
    for (size_t line = 0; line < 3; line++)
        *change++ = (raster_change_t){0, {*a++, *b++}, SET_REGISTER(BACKDROP, *backdrop++)};
    uint16_t gap = SET_REGISTER(LINES_SKIPPED, 0);
    uint16_t last_a = a[-1];
    uint16_t last_b = b[-1];
    uint8_t last_backdrop = backdrop[-1];
    for (; backdrop < raster->backdrops + CONSOLE_HEIGHT; a++, b++, backdrop++, gap++) {
        if (*b == last_b && *backdrop == last_backdrop && *a == last_a)
            continue;
        change[-2].gap = gap;
        change->scrolls[PLANE_A] = last_a = *a;
        change->scrolls[PLANE_B] = last_b = *b;
        change++->backdrop = SET_REGISTER(BACKDROP, last_backdrop = *backdrop);
        gap = SET_REGISTER(LINES_SKIPPED, 0) - 1;
    }
    change[-2].gap = change[-1].gap = SET_REGISTER(LINES_SKIPPED, 0xFF);
}

static void release(void)
{
    compiler_barrier();
    gate_array.memory_mode = (gate_array.memory_mode & 0xC0) | SUB_HAS_WORD_RAM;
    while (gate_array.memory_mode & MAIN_HAS_WORD_RAM)
        continue;
    gate_array.interrupt = 1;
}

static uint16_t blanks_sent(void)
{
    return (uint16_t)(uploader_due - blanks);
}

static void publish(blank_t *blank)
{
    compiler_barrier();
    blank->count = quotient16((uint32_t)((uintptr_t)next_command - (uintptr_t)blank->commands),
                              sizeof *next_command);
}

static bool has_work(void)
{
    return is_planning || (uploader_due->count == 0 && release_after == NEVER &&
                           (gate_array.memory_mode & MAIN_HAS_WORD_RAM));
}

void uploader_plan(void)
{
    while (!has_work())
        continue;
    is_planning = true;
    compiler_barrier();
    mcd_shared_frame_t *frame = mcd_shared_frame();
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        blanks[i].count = 0;
    uploader_due = blanks;
    flip_blank = NULL;
    next_command = commands;
    next_staged = NULL;
    unplanned_bytes = mcd_upload_bytes(&frame->upload);
    coming = shown == &flips[0] ? &flips[1] : &flips[0];
    coming->plain_tick = frame->plain_tick;

    /* The first blanks send straight from Word RAM. Meanwhile the rest is copied out, to free it.
     */
    blank_t *blank = blanks;
    uint16_t direct_blanks = 0;
    for (;; blank++) {
        if (next_staged == NULL)
            direct_blanks++;
        blank->commands = next_command;
        if (mcd_use_blank(&frame->upload, NULL, &television))
            break;
        publish(blank);
        /* A transfer that was split has had its setup taken off once too often. */
        unplanned_bytes += TRANSFER_SETUP_BYTES;
        if (next_staged == NULL && unplanned_bytes <= most_staged_bytes)
            next_staged = staged;
    }
    if (blanks_sent() >= direct_blanks)
        release();
    else
        release_after = direct_blanks;
    list_changes(coming->changes, &raster_copy);
    flip_blank = blank;
    publish(blank);
    is_planning = false;
    frames_waited = 0;
}

RESIDENT const void *uploader_end_blank(uint32_t transfers)
{
    if (transfers != 0 && uploader_due++ == flip_blank) {
        shown = coming;
        vdp_ports.control.word = shown->scroll_table;
        rom_telemetry.shown_tick = shown->plain_tick;
    }
    return shown->changes;
}

bool uploader_after_blank(void)
{
    if (blanks_sent() >= release_after) {
        release_after = NEVER;
        release();
    }
    return has_work() && ++frames_waited > MOST_PLANNING_FRAMES;
}

void uploader_start(int32_t cars)
{
    most_staged_bytes = mcd_staged_bytes(cars);
    television = console_version & VERSION_50_HZ ? TELEVISION_PAL : TELEVISION_NTSC;
    /* The registers' numbers never change. */
    for (dma_command_t *command = commands; command < commands + MOST_DMA_COMMANDS; command++) {
        command->length[0] = 0x80 | (DMA_LENGTH + 1);
        command->length[2] = 0x80 | DMA_LENGTH;
        command->source[0] = 0x80 | (DMA_SOURCE + 1);
        command->source[2] = 0x80 | DMA_SOURCE;
    }
    uploader_due = blanks;
    release_after = NEVER;
    shown = &flips[0];
    list_changes(shown->changes, &raster_copy);
}
