/* The main 68000. It runs the game after each vertical blank, and plans VDP uploads in the rest of
 * its time. */
#include "ports/common/rom/game.h"
#include "ports/megacd/rom/main_hardware.h"
#include "ports/megacd/rom/notice.h"
#include "ports/megacd/rom/uploader.h"

enum { SUB_RUNS = 1, SUB_HALTS = 2, BANK_SHIFT = 6, BANK_WORDS = 1 << 16, LAST_BANK = 3 };
enum { SIGNATURE_WORD = 0x80 };

/* Placed by main.ld. Only the cartridge carries the sub's program. */
extern const volatile uint16_t bios[];
extern uint16_t program_ram[BANK_WORDS];
extern const uint16_t program_start[], program_end[];

/* main_start.s has the first, and calls the others. */
void line_interrupt(void);
void main_main(void);
void main_frame(uint32_t pad);

static rom_game_t game;
static volatile uint16_t frames_due;

static void control_sub(uint8_t control)
{
    compiler_barrier();
    gate_array.sub_control = control;
    while ((gate_array.sub_control & (SUB_RUNS | SUB_HALTS)) != control)
        continue;
    compiler_barrier();
}

static void choose_bank(uint32_t bank)
{
    compiler_barrier();
    gate_array.memory_mode = (uint8_t)(bank << BANK_SHIFT);
    compiler_barrier();
}

static RESIDENT void fill_mailbox(void)
{
    control_sub(SUB_RUNS | SUB_HALTS);
    if (boot_medium == MEDIUM_DISC)
        choose_bank(0);
    mailbox.newest = mailbox.in_use == 0;
    rom_snapshot_copy(mailbox.newest != 0 ? &mailbox.snapshots[1] : &mailbox.snapshots[0],
                      &game.now, &game.setup);
    __builtin_memcpy(mailbox.voices, game.voices, sizeof game.voices);
    mailbox.has_voices = true;
    control_sub(SUB_RUNS);
    gate_array.interrupt = 1;
}

static __attribute__((noinline)) void run_game(uint32_t pad)
{
    rom_game_frame(&game, pad, (console_version & VERSION_50_HZ) != 0);
}

/* A frame's work that outlasts it is interrupted by the next, which then has to wait its turn. */
RESIDENT void main_frame(uint32_t pad)
{
    /* With many cars the ticks would take all the time, so they give way and the race slows. */
    if (uploader_after_blank()) {
        frames_due = frames_due != 0;
        return;
    }
    if (frames_due++ != 0) {
        frames_due = 2;
        return;
    }
    do {
        if (boot_medium == MEDIUM_DISC) {
            control_sub(SUB_RUNS | SUB_HALTS);
            choose_bank(LAST_BANK);
        }
        run_game(pad);
        fill_mailbox();
    } while (--frames_due != 0);
}

/* Not every model pulls the expansion port's pin low, so its BIOS is looked for too. */
static bool has_drive(void)
{
    return !(console_version & VERSION_NO_DRIVE) || (bios[SIGNATURE_WORD] == ('S' << 8 | 'E') &&
                                                     bios[SIGNATURE_WORD + 1] == ('G' << 8 | 'A'));
}

/* The gate array knows this series of writes. */
static void reset_gate_array(void)
{
    gate_array.both_modes = 0xFF00;
    gate_array.sub_control = SUB_RUNS | SUB_HALTS;
    gate_array.sub_control = SUB_HALTS;
    gate_array.sub_control = 0;
}

static void start_sub(void)
{
    reset_gate_array();
    control_sub(SUB_HALTS);
    gate_array.protection = 0;
    const int32_t words = (int32_t)(program_end - program_start);
    for (int32_t word = 0; word < words; word += BANK_WORDS) {
        choose_bank((uint32_t)word / BANK_WORDS);
        __builtin_memcpy(program_ram, &program_start[word],
                         (size_t)min32(words - word, BANK_WORDS) * sizeof *program_ram);
    }
    choose_bank(0);
    while (program_ram[SIGNATURE_WORD] != ('C' << 8 | 'H'))
        compiler_barrier();
    gate_array.memory_mode = SUB_HAS_WORD_RAM;
    control_sub(SUB_RUNS);
}

static RESIDENT void run(void)
{
    fill_mailbox();
    /* The line interrupt has no raster until a blank has come. */
    __asm__ volatile("stop #0x2500\n\tmove #0x2000,%%sr" ::: "memory", "cc");
    for (;;)
        uploader_plan();
}

void main_main(void)
{
    if (boot_medium == MEDIUM_CARTRIDGE && !has_drive()) {
        notice_show("THIS GAME NEEDS A MEGA-CD OR SEGA CD");
        return;
    }
    notice_show("LOADING");
    /* A disc's loader has done this, but holds the sub until the mailbox is first filled. */
    if (boot_medium != MEDIUM_DISC)
        start_sub();
    gate_array.line_vector = (uint16_t)(uintptr_t)line_interrupt;
    if (!rom_game_start(&game))
        return;
    uploader_start(game.setup.event.cars);
    run();
}
