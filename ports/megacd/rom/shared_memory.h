/* The memory that the two 68000s share. The main one runs the race and feeds the VDP; the sub draws
 * and plays the sound. */
#ifndef PORTS_MEGACD_ROM_SHARED_MEMORY_H
#define PORTS_MEGACD_ROM_SHARED_MEMORY_H

#include "ports/common/rom/barrier.h"
#include "ports/common/rom/snapshot.h"
#include "ports/common/rom/voices.h"
#include "ports/megacd/model/painter.h"

enum { SUB_WORD_RAM = 0x80000 };

/* In the byte that says who has Word RAM: the sub sets the first to hand it back, and the main the
 * second. */
enum { MAIN_HAS_WORD_RAM = 1, SUB_HAS_WORD_RAM = 2 };

/* Near the start of Program RAM. The main 68000 halts the sub to write it, once a video frame. */
typedef struct {
    rom_voice_t voices[VOICE_COUNT];
    volatile uint16_t newest;
    volatile uint16_t in_use;     /* the sub writes this one */
    volatile uint16_t has_voices; /* that the sub has yet to play */
    rom_snapshot_t snapshots[2];
} mcd_mailbox_t;

/* In the part of Word RAM that only a stunt track's floor would use. */
typedef struct {
    ticks_t plain_tick;
    mcd_upload_t upload;
    uint16_t tables[MOST_HIDDEN_TABLE_WORDS + MOST_FLIP_WORDS]; /* what it has from Program RAM */
} mcd_shared_frame_t;

_Static_assert(sizeof(mcd_shared_frame_t) <= FLOOR_STAMPS * STAMP_WORDS * sizeof(uint16_t),
               "the frame fits");
_Static_assert((SMALL_HUD_TILES + SKY_OBJECT_TILES) * TILE_WORDS + DASH_ROWS * SCREEN_COLUMNS <=
                   MOST_HIDDEN_TABLE_WORDS,
               "so does what mcd_load queues");
_Static_assert(sizeof(mcd_mailbox_t) <= 0x1C00, "the room that the linker's scripts leave");

/* Each processor's linker script places these. */
extern mcd_mailbox_t mailbox;
extern uint16_t word_ram[WORD_RAM_WORDS];

static inline mcd_shared_frame_t *mcd_shared_frame(void)
{
    return (mcd_shared_frame_t *)&word_ram[FLOOR_STAMP * STAMP_WORDS];
}

#endif
