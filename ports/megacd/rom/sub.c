/* The sub 68000. It builds each scene and lists its drawing. Interrupts run that list whenever Word
 * RAM and the ASIC are free, and then hand the picture to the main 68000. */
#include "ports/common/rom/race_data.h"
#include "ports/megacd/model/mcd.h"
#include "ports/megacd/rom/pcm.h"
#include "ports/megacd/rom/shared_memory.h"

enum { SCENE_BYTES = 10 << 10, ASIC_BUSY = 0x8000, PRIORITY_SHIFT = 3 };
enum { ENABLE_ASIC_INTERRUPT = 2, ENABLE_MAIN_INTERRUPT = 4 };

typedef struct {
    uint8_t reset[3], memory_mode, unused[47], enables, drive[36];
    uint16_t size, map, last_cell, image, offset, width, height, traces;
} gate_array_t;

_Static_assert(offsetof(gate_array_t, enables) == 0x33 && offsetof(gate_array_t, size) == 0x58,
               "the registers' places");

extern volatile gate_array_t gate_array; /* placed by sub.ld */
extern uint16_t has_loaded_stamps;       /* in sub_start.s */

/* sub_start.s calls these. */
void sub_load_stamps(void);
void sub_main(void);
void sub_interrupt(void);

/* Nothing clears these at the start. */
static mcd_painter_t painter;
static ticks_t plain_tick;
static volatile enum { PICTURE_SENT, PICTURE_OPEN, PICTURE_LISTED } picture;
static volatile bool is_starved; /* the list has run dry, and no interrupt need come */

bool asic_is_busy(void)
{
    compiler_barrier();
    return (gate_array.size & ASIC_BUSY) != 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void asic_run(uint16_t *memory, const asic_job_t *job)
{
    (void)memory;
    compiler_barrier();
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

static bool has_word_ram(void)
{
    return (gate_array.memory_mode & SUB_HAS_WORD_RAM) != 0;
}

/* The main 68000 can send only what is in Word RAM. Returns the room that is left. */
static uint16_t *pack_queue(dma_queue_t *to, const dma_queue_t *from, uint16_t *room)
{
    dma_transfer_t *packed = to->transfers;
    to->count = from->count;
    to->done = 0;
    to->bytes = from->bytes;
    for (const dma_transfer_t *transfer = from->transfers, *end = transfer + from->count;
         transfer < end; transfer++, packed++) {
        *packed = *transfer;
        if ((uintptr_t)transfer->from < SUB_WORD_RAM) {
            packed->from = __builtin_memcpy(room, transfer->from, transfer->words * sizeof *room);
            room += transfer->words;
        }
    }
    return room;
}

static __attribute__((noinline)) void hand_over(void)
{
    mcd_shared_frame_t *frame = mcd_shared_frame();
    const mcd_upload_t *upload = &painter.upload;
    pack_queue(&frame->upload.at_flip, &upload->at_flip,
               pack_queue(&frame->upload.hidden, &upload->hidden, frame->tables));
    __builtin_memcpy(frame->upload.colours, upload->colours,
                     sizeof *upload - offsetof(mcd_upload_t, colours));
    frame->plain_tick = plain_tick;
    while (asic_is_busy())
        continue;
    gate_array.memory_mode = MAIN_HAS_WORD_RAM;
    while (!(gate_array.memory_mode & MAIN_HAS_WORD_RAM))
        continue;
    picture = PICTURE_SENT;
}

/* Interrupts are masked. */
static __attribute__((noinline)) void run_list(void)
{
    is_starved = picture != PICTURE_SENT && has_word_ram() && display_list_run(&painter.list);
    if (is_starved && picture == PICTURE_LISTED)
        hand_over();
}

static void resume_list(void)
{
    __asm__ volatile("move #0x2200,%%sr" ::: "memory", "cc");
    run_list();
    __asm__ volatile("move #0x2000,%%sr" ::: "memory", "cc");
}

void display_list_submit(display_list_t *list, mcd_command_t *end)
{
    compiler_barrier();
    list->end = end;
    if (is_starved)
        resume_list();
}

void sub_interrupt(void)
{
    run_list();
    if (mailbox.has_voices) {
        mailbox.has_voices = false;
        pcm_play(mailbox.voices);
    }
}

static void close_picture(ticks_t tick)
{
    plain_tick = tick;
    compiler_barrier();
    picture = PICTURE_LISTED;
    resume_list();
}

static void open_picture(void)
{
    while (picture != PICTURE_SENT)
        continue;
    display_list_clear(&painter.list);
    compiler_barrier();
    picture = PICTURE_OPEN;
    resume_list();
}

static void await_word_ram(void)
{
    while (!has_word_ram() || asic_is_busy())
        continue;
}

/* These two are apart, so that the one's tables and the other's scene share the stack. */
static __attribute__((noinline)) bool open_race(setup_t *setup)
{
    return rom_race_open(setup);
}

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
        open_picture();
        mcd_draw(&painter, scene);
        close_picture(rom_snapshot_plain_tick(snapshot));
    }
}

/* Variables then take the stamps' place. Word RAM keeps them over a reset. */
void sub_load_stamps(void)
{
    gate_array.enables = 0;
    await_word_ram();
    if (!has_loaded_stamps)
        mcd_load_stamps(word_ram);
    compiler_barrier();
    has_loaded_stamps = true;
}

void sub_main(void)
{
    setup_t setup = {0};
    pcm_start();
    if (!open_race(&setup))
        return;
    mcd_load(&painter, word_ram);
    picture = PICTURE_SENT;
    gate_array.enables = ENABLE_ASIC_INTERRUPT | ENABLE_MAIN_INTERRUPT;
    close_picture(-1);
    /* The first snapshot comes before the Word RAM does. */
    await_word_ram();
    draw_pictures(&setup);
}
