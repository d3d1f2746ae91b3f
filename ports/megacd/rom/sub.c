/* The sub 68000. It builds each scene while the main one still has Word RAM, and then draws it. */
#include "ports/common/rom/race_data.h"
#include "ports/megacd/model/mcd.h"
#include "ports/megacd/rom/pcm.h"
#include "ports/megacd/rom/shared_memory.h"

enum { SCENE_BYTES = 7 << 10, ASIC_BUSY = 0x8000, PRIORITY_SHIFT = 3, ENABLE_MAIN_INTERRUPT = 4 };

typedef struct {
    uint8_t reset[3], memory_mode, unused[11], status, more_unused[35], enables, drive[36];
    uint16_t size, map, last_cell, image, offset, width, height, traces;
} gate_array_t;

_Static_assert(offsetof(gate_array_t, status) == 0x0F && offsetof(gate_array_t, enables) == 0x33 &&
                   offsetof(gate_array_t, size) == 0x58,
               "the registers' places");

extern volatile gate_array_t gate_array; /* placed by sub.ld */

/* sub_start.s calls these. */
void sub_main(void);
void sub_interrupt(void);

void asic_await(void)
{
    while (gate_array.size & ASIC_BUSY)
        continue;
    compiler_barrier();
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void asic_run(uint16_t *memory, const asic_job_t *job)
{
    (void)memory;
    asic_await();
    gate_array.memory_mode = (uint8_t)(job->priority << PRIORITY_SHIFT);
    gate_array.size = job->size;
    gate_array.map = job->map;
    gate_array.last_cell = job->last_cell;
    gate_array.image = job->image;
    gate_array.offset = job->offset;
    gate_array.width = job->width;
    gate_array.height = job->height;
    gate_array.traces = job->traces;
}

void sub_interrupt(void)
{
    pcm_play(mailbox.voices);
}

static mcd_shared_frame_t *await_word_ram(void)
{
    while (!(gate_array.memory_mode & SUB_HAS_WORD_RAM))
        continue;
    compiler_barrier();
    return mcd_shared_frame();
}

/* The main 68000 can send only what is in Word RAM. Returns the room that is left. */
static uint16_t *pack_art(dma_queue_t *queue, uint16_t *room)
{
    for (dma_transfer_t *transfer = queue->transfers, *end = transfer + queue->count;
         transfer < end; transfer++) {
        if ((uintptr_t)transfer->from < SUB_WORD_RAM) {
            transfer->from = __builtin_memcpy(room, transfer->from, transfer->words * sizeof *room);
            room += transfer->words;
        }
    }
    return room;
}

static void send(mcd_shared_frame_t *frame, ticks_t plain_tick)
{
    mcd_upload_t *upload = &frame->painter.upload;
    pack_art(&upload->at_flip, pack_art(&upload->hidden, frame->art));
    frame->plain_tick = plain_tick;
    compiler_barrier();
    gate_array.memory_mode = MAIN_HAS_WORD_RAM;
    while (!(gate_array.memory_mode & MAIN_HAS_WORD_RAM))
        continue;
}

/* Apart, so that its scene and the start-up's tables share the stack. */
static __attribute__((noinline)) void draw_pictures(setup_t *setup)
{
    _Alignas(max_align_t) uint8_t memory[SCENE_BYTES];
    scene_t *scene = scene_place(memory, &mcd_detail);
    while (scene_bytes(&mcd_detail) <= sizeof memory) {
        mailbox.in_use = mailbox.newest;
        compiler_barrier();
        const rom_snapshot_t *snapshot =
            mailbox.in_use != 0 ? &mailbox.snapshots[1] : &mailbox.snapshots[0];
        rom_snapshot_apply_choices(snapshot, setup);
        rom_snapshot_build_scene(scene, snapshot, setup);
        mcd_shared_frame_t *frame = await_word_ram();
        mcd_draw(&frame->painter, scene);
        send(frame, rom_snapshot_plain_tick(snapshot));
    }
}

void sub_main(void)
{
    setup_t setup = {0};
    if (!rom_race_open(&setup))
        return;
    pcm_start();
    mcd_shared_frame_t *frame = await_word_ram();
    mcd_load(&frame->painter, word_ram);
    send(frame, -1);
    gate_array.enables = ENABLE_MAIN_INTERRUPT;
    gate_array.status = SUB_IS_READY;
    __asm__ volatile("move #0x2000,%%sr" ::: "memory", "cc");
    /* The first snapshot comes before the Word RAM does. */
    await_word_ram();
    draw_pictures(&setup);
}
