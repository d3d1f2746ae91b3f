/* The slave runs the race, and prepares each picture while the master paints the one before. When
 * it has done that, it takes strips of the master's picture too. */
#include "ports/32x/model/mars.h"
#include "ports/32x/rom/hardware.h"
#include "ports/32x/rom/pwm.h"
#include "ports/common/rom/game.h"
#include "ports/common/rom/telemetry.h"

enum { SCENE_BYTES = 33 << 10, STARTED = 0x5245 };

typedef struct {
    _Alignas(max_align_t) uint8_t scene[SCENE_BYTES];
    mars_painter_t painter;
    ticks_t plain_tick;
} picture_slot_t;

/* Placed by rom.ld. */
extern uint32_t bss_start[], bss_end[];

static rom_game_t game;
static mars_vdp_t vdp;
static picture_slot_t slots[2]; /* picture N uses slot N % 2 */

/* How many pictures have reached each step. Each counter has one writer. */
static uint32_t prepared, ground_painted, helped, shown;

/* How long the shown picture took, in the sound's samples. The tests hold the model to it. */
static volatile uint32_t picture_samples;

static uint32_t frames;
static int32_t next_strip;

void blank_interrupt(void)
{
    frames++;
    rom_game_frame(&game, adapter.comm[COMM_PAD], mars_is_50_hz());
    pwm_mix(game.voices);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static void publish(uint32_t *count, uint32_t value)
{
    compiler_barrier();
    SHARED(uint32_t, *count) = value;
}

static void await(const uint32_t *count, uint32_t least)
{
    while ((int32_t)(SHARED(const uint32_t, *count) - least) < 0)
        continue;
    compiler_barrier();
}

/* There is no lock: if both take one strip, they paint the same pixels. */
static void paint_strips(mars_painter_t *painter)
{
    cache_purge();
    for (int32_t strip; (strip = SHARED(int32_t, next_strip)) < MARS_STRIPS;) {
        SHARED(int32_t, next_strip) = strip + 1;
        mars_paint_strip(painter, strip);
    }
}

static void prepare(picture_slot_t *slot)
{
    static rom_snapshot_t snapshot;
    interrupts_allow(false);
    rom_snapshot_copy(&snapshot, &game.now, &game.setup);
    interrupts_allow(true);
    scene_t *scene = scene_place(slot->scene, &mars_detail);
    rom_snapshot_build_scene(scene, &snapshot, &game.setup);
    slot->painter.vdp = &vdp;
    mars_prepare(&slot->painter, scene);
    slot->plain_tick = rom_snapshot_plain_tick(&snapshot);
}

void slave_main(void)
{
    cache_purge();
    for (uint32_t *word = bss_start; word < bss_end; word++)
        *word = 0;
    pwm_make_waves();
    if (scene_bytes(&mars_detail) > SCENE_BYTES || !rom_game_start(&game)) {
        for (;;)
            continue;
    }
    adapter.comm[COMM_STARTED] = STARTED;
    adapter.enables = OWNS_VIDEO | ENABLE_BLANK;
    for (uint32_t picture = 0;; picture++) {
        prepare(&slots[picture % 2]);
        publish(&prepared, picture + 1);
        if (picture == 0)
            continue;
        await(&ground_painted, picture);
        paint_strips(&slots[(picture - 1) % 2].painter);
        publish(&helped, picture);
        await(&shown, picture);
    }
}

void master_main(void)
{
    while (adapter.comm[COMM_STARTED] != STARTED)
        continue;
    cache_purge();
    mars_registers.mode = MODE_BLANK;
    mars_start(&vdp);
    pwm_start(mars_is_50_hz());
    interrupts_allow(true);
    for (uint32_t picture = 0, shown_frame = 0;; picture++) {
        picture_slot_t *slot = &slots[picture % 2];
        const uint32_t first_sample = pwm_position();
        await(&prepared, picture + 1);
        cache_purge();
        mars_paint_ground_and_sky(&slot->painter);
        SHARED(int32_t, next_strip) = 0;
        publish(&ground_painted, picture + 1);
        paint_strips(&slot->painter);
        await(&helped, picture + 1);
        const uint32_t samples = pwm_samples_since(first_sample);
        await(&frames, shown_frame + MARS_LEAST_FRAMES - 1);
        shown_frame = SHARED(uint32_t, frames) + 1;
        await(&frames, shown_frame);
        mars_show(&slot->painter);
        mars_registers.mode = MODE_PACKED_PIXELS;
        picture_samples = samples;
        rom_telemetry.shown_tick = slot->plain_tick;
        publish(&shown, picture + 1);
    }
}
