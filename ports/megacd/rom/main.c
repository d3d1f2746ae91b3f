/* The main 68000. It runs a tick after each vertical blank, and plans VDP uploads in the rest of
 * its time. */
#include "ports/common/rom/game.h"
#include "ports/megacd/rom/uploader.h"

enum {
    SUB_RUNS = 1,
    SUB_HALTS = 2,
    BANK_SHIFT = 6,
    BANK_WORDS = 1 << 16,
    LAST_BANK = 3,
    SIGNATURE_WORD = 0x80,
    VERSION_50_HZ = 0x40,
};

typedef struct {
    uint8_t interrupt, sub_control, protection, memory_mode, unused[11], sub_status;
} gate_array_t;

/* Placed by main.ld. The boot image has no program for the sub. */
extern volatile gate_array_t gate_array;
extern const volatile uint8_t console_version;
extern volatile uint16_t program_ram[BANK_WORDS];
extern const uint16_t program_start[], program_end[];

/* main_start.s calls these. */
void main_main(void);
void main_tick(uint32_t pad);

static rom_game_t game;
static volatile uint16_t ticks_due;

static void control_sub(uint8_t control)
{
    compiler_barrier();
    gate_array.sub_control = control;
    while ((gate_array.sub_control & (SUB_RUNS | SUB_HALTS)) != control)
        continue;
    compiler_barrier();
}

static void fill_mailbox(void)
{
    control_sub(SUB_RUNS | SUB_HALTS);
    mailbox.newest = mailbox.in_use == 0;
    rom_snapshot_copy(mailbox.newest != 0 ? &mailbox.snapshots[1] : &mailbox.snapshots[0],
                      &game.now, &game.setup);
    __builtin_memcpy(mailbox.voices, game.voices, sizeof game.voices);
    control_sub(SUB_RUNS);
    gate_array.interrupt = 1;
}

/* A tick that outlasts its frame is interrupted by the next, which then has to wait its turn. */
void main_tick(uint32_t pad)
{
    if (ticks_due++ != 0) {
        ticks_due = 2;
        return;
    }
    do {
        rom_game_frame(&game, pad, (console_version & VERSION_50_HZ) != 0);
        fill_mailbox();
    } while (--ticks_due != 0);
}

static void start_sub(void)
{
    control_sub(SUB_HALTS);
    gate_array.protection = 0;
    for (uint32_t word = 0; &program_start[word] < program_end; word++) {
        if (word % BANK_WORDS == 0)
            gate_array.memory_mode = (uint8_t)(word / BANK_WORDS << BANK_SHIFT);
        program_ram[word % BANK_WORDS] = program_start[word];
    }
    gate_array.memory_mode = 0;
    while (program_ram[SIGNATURE_WORD] != ('C' << 8 | 'H'))
        continue;
    gate_array.memory_mode = LAST_BANK << BANK_SHIFT | SUB_HAS_WORD_RAM;
    __builtin_memset(&mailbox, 0, sizeof mailbox);
    control_sub(SUB_RUNS);
}

void main_main(void)
{
    start_sub();
    uploader_start();
    if (!rom_game_start(&game))
        return;
    while (gate_array.sub_status != SUB_IS_READY)
        continue;
    fill_mailbox();
    /* The line interrupt has no raster until a blank has come. */
    __asm__ volatile("stop #0x2500\n\tmove #0x2000,%%sr" ::: "memory", "cc");
    for (;;) {
        while (!(gate_array.memory_mode & MAIN_HAS_WORD_RAM))
            continue;
        compiler_barrier();
        uploader_plan(mcd_shared_frame());
        compiler_barrier();
        gate_array.memory_mode = LAST_BANK << BANK_SHIFT | SUB_HAS_WORD_RAM;
        while (gate_array.memory_mode & MAIN_HAS_WORD_RAM)
            continue;
    }
}
