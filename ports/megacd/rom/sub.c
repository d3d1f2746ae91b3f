/* The sub 68000. It builds each scene while the main one still has Word RAM, and then draws it. */
#include "ports/common/rom/cargo.h"
#include "ports/megacd/model/mcd.h"
#include "ports/megacd/rom/link.h"
#include "ports/megacd/rom/pcm.h"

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
    keep_order();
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

static parcel_t *await_word_ram(void)
{
    while (!(gate_array.memory_mode & SUB_HAS_WORD_RAM))
        continue;
    keep_order();
    return link_parcel();
}

/* The main 68000 can send only what is in Word RAM. Returns the room that is left. */
static uint16_t *pack_art(queue_t *queue, uint16_t *room)
{
    for (transfer_t *transfer = queue->transfers, *end = transfer + queue->count; transfer < end;
         transfer++) {
        if ((uintptr_t)transfer->from < SUB_WORD_RAM) {
            transfer->from = __builtin_memcpy(room, transfer->from, transfer->words * sizeof *room);
            room += transfer->words;
        }
    }
    return room;
}

static void send(parcel_t *parcel, ticks_t plain_tick)
{
    delivery_t *delivery = &parcel->painter.delivery;
    pack_art(&delivery->at_flip, pack_art(&delivery->hidden, parcel->art));
    parcel->plain_tick = plain_tick;
    keep_order();
    gate_array.memory_mode = MAIN_HAS_WORD_RAM;
    while (!(gate_array.memory_mode & MAIN_HAS_WORD_RAM))
        continue;
}

/* Apart, so that its scene and the start-up's tables share the stack. */
static __attribute__((noinline)) void draw_pictures(const setup_t *setup)
{
    _Alignas(max_align_t) uint8_t memory[SCENE_BYTES];
    scene_t *scene = scene_place(memory, &mcd_detail);
    while (scene_bytes(&mcd_detail) <= sizeof memory) {
        mailbox.in_use = mailbox.newest;
        keep_order();
        const sight_t *sight = mailbox.in_use != 0 ? &mailbox.sights[1] : &mailbox.sights[0];
        sight_build_scene(scene, sight, setup);
        parcel_t *parcel = await_word_ram();
        mcd_draw(&parcel->painter, scene);
        send(parcel, sight_plain_tick(sight));
    }
}

void sub_main(void)
{
    setup_t setup = {0};
    if (!cargo_open(&setup))
        return;
    pcm_start();
    parcel_t *parcel = await_word_ram();
    mcd_load(&parcel->painter, word_ram);
    send(parcel, -1);
    gate_array.enables = ENABLE_MAIN_INTERRUPT;
    gate_array.status = SUB_IS_READY;
    __asm__ volatile("move #0x2000,%%sr" ::: "memory", "cc");
    /* The first sight comes before the Word RAM does. */
    await_word_ram();
    draw_pictures(&setup);
}
