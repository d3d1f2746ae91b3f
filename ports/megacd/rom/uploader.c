#include "ports/megacd/rom/uploader.h"

#include "ports/common/rom/telemetry.h"

enum {
    /* So many blanks send straight from Word RAM. Meanwhile the rest is copied out, to free it. */
    DIRECT_BLANKS = 2,
    MOST_BLANKS = 8,
    MOST_COMMANDS = 2 * MOST_TRANSFERS + MOST_BLANKS,
    STAGED_WORDS = 12 << 10,
};

#define SET_REGISTER(number, value) ((uint16_t)(0x8000 | (number) << 8 | (value)))
#define WRITE_VRAM UINT32_C(0x40000000)
#define WRITE_CRAM UINT32_C(0xC0000000)

enum { WITH_DMA = 0x80 };
enum { BACKDROP = 7, LINES_SKIPPED = 10, SCROLL_TABLE = 13, DMA_LENGTH = 19, DMA_SOURCE = 21 };

typedef struct {
    uint16_t data, unused;
    union {
        uint16_t word;
        uint32_t pair;
    } control;
} vdp_ports_t;

extern volatile vdp_ports_t vdp_ports; /* placed by main.ld */

/* One transfer. The VDP gets Word RAM's words one late, so the first of any is written by hand. */
typedef struct {
    union {
        uint8_t bytes[4];
        uint32_t pair;
    } length, source;
    uint16_t source_top, first_word;
    uint32_t address;
} dma_command_t;

/* As the line interrupt in main_start.s reads it. */
typedef struct {
    uint16_t scrolls[PLANES], backdrop;
} line_t;

typedef struct {
    line_t lines[CONSOLE_HEIGHT + 1];
    uint16_t colours[CRAM_COLOURS];
    uint16_t scroll_table;
    ticks_t plain_tick;
} flip_t;

static dma_command_t commands[MOST_COMMANDS];
static dma_command_t *next_command;
static const dma_command_t *ends[MOST_BLANKS + 1]; /* blank N runs from ends[N] up to the next */
static uint16_t staged[STAGED_WORDS], *next_staged;
static flip_t flips[2], *shown, *coming;
static volatile uint16_t planned, sent, last_blank;

/* Two registers, which take the low and then the high byte of a value. */
static inline void set_pair(uint8_t bytes[4], uint32_t first_register, uint16_t value)
{
    bytes[0] = (uint8_t)(0x80 | first_register);
    bytes[1] = (uint8_t)value;
    bytes[2] = (uint8_t)(0x81 + first_register);
    bytes[3] = (uint8_t)(value >> 8);
}

static inline void add_command(uint32_t address, const uint16_t *from, uint16_t words,
                               bool is_in_word_ram)
{
    const uint32_t source = (uint32_t)(uintptr_t)(from + is_in_word_ram) / 2;
    dma_command_t *command = next_command++;
    set_pair(command->length.bytes, DMA_LENGTH, words);
    set_pair(command->source.bytes, DMA_SOURCE, (uint16_t)source);
    command->source_top = SET_REGISTER(DMA_SOURCE + 2, source >> 16 & 0x7F);
    command->first_word = *from;
    command->address = address;
}

_Static_assert(FLOOR_STAMP *STAMP_WORDS > WORD_RAM_WORDS / 2, "no DMA crosses a 128 KB boundary");

void mcd_dma(mcd_vdp_t *vdp, uint16_t to_word, const uint16_t *from, int32_t words)
{
    const uint16_t *source = &word_ram[((uintptr_t)from - SUB_WORD_RAM) / 2];
    (void)vdp;
    if (planned >= DIRECT_BLANKS) {
        source = __builtin_memcpy(next_staged, source, (size_t)words * sizeof *source);
        next_staged += words;
    }
    add_command(WRITE_VRAM | (uint32_t)(uint16_t)(2 * to_word & 0x3FFF) << 16 | to_word >> 13,
                source, (uint16_t)words, planned < DIRECT_BLANKS);
}

/* A line interrupt in the blank's first line would be cut short by the blank's own, and would
 * finish in the middle of the next frame. The last line's backdrop is given up to prevent it. */
static void end_raster(flip_t *flip)
{
    flip->lines[CONSOLE_HEIGHT - 1].backdrop = SET_REGISTER(LINES_SKIPPED, 0xFF);
    flip->lines[CONSOLE_HEIGHT].backdrop = SET_REGISTER(LINES_SKIPPED, 0);
}

void mcd_flip(mcd_vdp_t *vdp, const uint16_t colours[CRAM_COLOURS], const mcd_raster_t *raster,
              uint16_t scroll_table)
{
    const uint16_t *scroll = raster->scrolls[PLANE_A];
    const uint8_t *backdrop = raster->backdrops;
    (void)vdp;
    for (line_t *line = coming->lines; line < coming->lines + CONSOLE_HEIGHT; line++, scroll++)
        *line = (line_t){{scroll[0], scroll[CONSOLE_HEIGHT]}, SET_REGISTER(BACKDROP, *backdrop++)};
    end_raster(coming);
    coming->scroll_table = SET_REGISTER(SCROLL_TABLE, scroll_table >> 9);
    __builtin_memcpy(coming->colours, colours, sizeof coming->colours);
    add_command(WRITE_CRAM, coming->colours, CRAM_COLOURS, false);
}

void uploader_plan(mcd_shared_frame_t *frame)
{
    while (sent != planned)
        continue;
    compiler_barrier();
    /* In this order, so that a blank never finds anything to send. */
    planned = 0;
    sent = 0;
    last_blank = MOST_BLANKS;
    ends[0] = next_command = commands;
    next_staged = staged;
    coming = shown == &flips[0] ? &flips[1] : &flips[0];
    coming->plain_tick = frame->plain_tick;
    for (bool is_last = false; !is_last; planned++) {
        is_last = mcd_use_blank(&frame->painter.upload, NULL, &TELEVISION_NTSC);
        ends[planned + 1] = next_command;
        last_blank = is_last ? planned : MOST_BLANKS;
        compiler_barrier();
    }
    while (sent < DIRECT_BLANKS && sent != planned)
        continue;
}

const void *uploader_use_blank(void)
{
    const uint16_t blank = sent;
    if (blank >= planned)
        return shown->lines;
    for (const dma_command_t *command = ends[blank], *end = ends[blank + 1]; command < end;
         command++) {
        vdp_ports.control.pair = command->length.pair;
        vdp_ports.control.pair = command->source.pair;
        vdp_ports.control.word = command->source_top;
        vdp_ports.control.pair = command->address | WITH_DMA;
        vdp_ports.control.pair = command->address;
        vdp_ports.data = command->first_word;
    }
    sent = (uint16_t)(blank + 1);
    if (blank == last_blank) {
        shown = coming;
        vdp_ports.control.word = shown->scroll_table;
        rom_telemetry.shown_tick = shown->plain_tick;
    }
    return shown->lines;
}

static void clear(uint32_t address, int32_t words)
{
    vdp_ports.control.pair = address;
    for (int32_t i = 0; i < words; i++)
        vdp_ports.data = 0;
}

void uploader_start(void)
{
    static const uint16_t registers[] = {
        SET_REGISTER(0, 0x14), /* line interrupts */
        SET_REGISTER(1, 0x14), /* DMA; the picture comes on later */
        SET_REGISTER(2, VRAM_NAMES >> 5),
        SET_REGISTER(4, VRAM_NAMES >> 8),
        SET_REGISTER(5, VRAM_SPRITE_TABLE >> 4),
        SET_REGISTER(LINES_SKIPPED, 0),
        SET_REGISTER(11, 0x03), /* each line scrolls across by itself */
        SET_REGISTER(12, 0x81), /* 320 pixels */
        SET_REGISTER(15, 2),
        SET_REGISTER(16, 0x11), /* 64 cells each way */
        SET_REGISTER(17, 0),    /* no window */
        SET_REGISTER(18, 0),
    };
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        vdp_ports.control.word = registers[i];
    clear(WRITE_VRAM, VRAM_TILES * TILE_WORDS);
    clear(WRITE_CRAM, CRAM_COLOURS);
    shown = &flips[0];
    for (size_t line = 0; line < CONSOLE_HEIGHT; line++)
        shown->lines[line].backdrop = SET_REGISTER(BACKDROP, 0);
    end_raster(shown);
    vdp_ports.control.word = SET_REGISTER(1, 0x74); /* the picture, and the blank's interrupt */
}
