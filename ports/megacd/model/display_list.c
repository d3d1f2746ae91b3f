/* The loops here have a form in assembly, since GCC's take a 68000 twice as long. */
#include "ports/megacd/model/display_list.h"

enum { FADE_TABLE_BYTES = 256, ROW_BYTES = 4 };

/* NOLINTBEGIN(readability-non-const-parameter): the assembly writes through them. */

static void clear_tiles(uint16_t *words, uint16_t count)
{
#ifdef __m68k__
    count--;
    __asm__ volatile("1: .rept 8\n move.l %2,(%0)+\n .endr\n dbra %1,1b"
                     : "+a"(words), "+d"(count)
                     : "d"(0)
                     : "memory", "cc");
#else
    __builtin_memset(words, 0, (size_t)count * TILE_WORDS * sizeof *words);
#endif
}

static void copy_tiles(uint16_t *to, const uint16_t *from, uint16_t count)
{
#ifdef __m68k__
    count--;
    __asm__ volatile("1: .rept 8\n move.l (%1)+,(%0)+\n .endr\n dbra %2,1b"
                     : "+a"(to), "+a"(from), "+d"(count)
                     :
                     : "memory", "cc");
#else
    __builtin_memcpy(to, from, (size_t)count * TILE_WORDS * sizeof *to);
#endif
}

/* Both bytes of a word take the same table, so their order does not matter. */
static void fade_tiles(uint16_t *words, const uint8_t *even_table, uint16_t count)
{
    const uint8_t *odd_table = even_table + FADE_TABLE_BYTES;
    uint8_t *byte = (uint8_t *)words;
#ifdef __m68k__
    uint16_t index = 0;
    count--;
    __asm__ volatile("1: .rept 4\n"
                     ".rept 4\n move.b (%0),%2\n move.b (%3,%2.w),(%0)+\n .endr\n"
                     ".rept 4\n move.b (%0),%2\n move.b (%4,%2.w),(%0)+\n .endr\n"
                     ".endr\n dbra %1,1b"
                     : "+&a"(byte), "+&d"(count), "+&d"(index)
                     : "a"(even_table), "a"(odd_table)
                     : "memory", "cc");
#else
    for (size_t i = 0; i < (size_t)count * TILE_WORDS * sizeof *words; i++)
        byte[i] = (i & ROW_BYTES ? odd_table : even_table)[byte[i]];
#endif
}

/* `lines` is a multiple of TILE_SIDE. */
static void trace_bitmap(uint16_t *trace, const bitmap_traces_t *bitmap, uint16_t lines)
{
    uint32_t u = bitmap->u;
    uint32_t v = bitmap->v;
#ifdef __m68k__
    if (bitmap->u_down == 0) {
        uint32_t start = (u & 0xFFFF0000) | v >> 16;
        lines = (uint16_t)(lines / TILE_SIDE - 1);
        __asm__ volatile("1: .rept 8\n move.l %1,(%0)+\n move.l %4,(%0)+\n"
                         "add.w %5,%2\n addx.w %6,%1\n .endr\n dbra %3,1b"
                         : "+&a"(trace), "+&d"(start), "+&d"(v), "+&d"(lines)
                         : "r"((uint32_t)bitmap->u_across << 16 | bitmap->v_across),
                           "d"((uint16_t)bitmap->v_down), "d"((uint16_t)(bitmap->v_down >> 16))
                         : "memory", "cc");
        return;
    }
#endif
    for (; lines > 0; lines--, trace += TRACE_WORDS, u += bitmap->u_down, v += bitmap->v_down) {
        trace[TRACE_START_X] = (uint16_t)(u >> 16);
        trace[TRACE_START_Y] = (uint16_t)(v >> 16);
        trace[TRACE_STEP_X] = bitmap->u_across;
        trace[TRACE_STEP_Y] = bitmap->v_across;
    }
}

/* NOLINTEND(readability-non-const-parameter) */

static void place_traces(display_list_t *list, mcd_command_t *command)
{
    enum { TILE_TRACES = TILE_WORDS / TRACE_WORDS };
    const uint16_t lines = command->job.height;
    list->slot ^= JOB_TRACES * TRACE_WORDS;
    uint16_t *trace = &list->word_ram[WORD_RAM_TRACES + list->slot];
    command->job.traces = asic_address(WORD_RAM_TRACES + list->slot);
    if (command->kind == COMMAND_GROUND) {
        copy_tiles(trace, command->traces, (uint16_t)((lines + TILE_TRACES - 1U) / TILE_TRACES));
        return;
    }
    const bitmap_traces_t *bitmap = &command->bitmap;
    trace_bitmap(trace, bitmap, lines);
    const uint16_t *end = &trace[(size_t)lines * TRACE_WORDS];
    if (bitmap->detour != 0) {
        for (uint16_t *each = trace; each < end; each += TRACE_WORDS) {
            if (trace_is_on_diagonal(each[TRACE_START_X], each[TRACE_START_Y]))
                each[TRACE_START_Y] = (uint16_t)(each[TRACE_START_Y] + bitmap->detour);
        }
    }
    for (trace += (size_t)bitmap->lines * TRACE_WORDS; trace < end; trace += TRACE_WORDS) {
        trace[TRACE_START_Y] = TRACE_NOWHERE;
        trace[TRACE_STEP_Y] = 0;
    }
    if (bitmap->blank != NULL)
        clear_tiles(bitmap->blank, lines / TILE_SIDE);
}

bool display_list_run(display_list_t *list)
{
    for (mcd_command_t *command = list->next; command != list->end; list->next = ++command) {
        if (command->kind == COMMAND_COPY) {
            copy_tiles(command->tiles.words, command->tiles.source, command->tiles.count);
            continue;
        }
        if (command->kind != COMMAND_FADE && !list->has_traces)
            place_traces(list, command);
        list->has_traces = asic_is_busy();
        if (list->has_traces)
            return false;
        if (command->kind == COMMAND_FADE)
            fade_tiles(command->tiles.words, command->tiles.source, command->tiles.count);
        else
            asic_run(list->word_ram, &command->job);
    }
    return true;
}
