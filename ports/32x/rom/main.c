/* The slave runs the race, and prepares each picture while the master paints the one before. When
 * it has done that, it takes strips of the master's picture too. */
#include "ports/32x/model/mars.h"
#include "ports/32x/rom/machine.h"
#include "ports/32x/rom/pwm.h"
#include "ports/common/rom/game.h"
#include "ports/common/rom/telemetry.h"

enum { SCENE_BYTES = 33 << 10, LEAST_FRAMES = 2, STARTED = 0x5245 };

typedef struct {
    _Alignas(max_align_t) uint8_t scene[SCENE_BYTES];
    mars_painter_t painter;
    ticks_t plain_tick;
} easel_t;

/* Placed by rom.ld. */
extern uint32_t bss_start[], bss_end[];

static game_t game;
static mars_vdp_t vdp;
static easel_t easels[2]; /* picture N is on easel N % 2 */

/* How many pictures have got so far. Each has one writer. */
static uint32_t prepared, grounded, helped, shown;

static uint32_t frames;
static int32_t next_strip;

void blank_interrupt(void)
{
    adapter.clear_blank = 0;
    frames++;
    game_tick(&game, adapter.comm[COMM_PAD]);
    pwm_mix(game.voices);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static void publish(uint32_t *count, uint32_t value)
{
    keep_order();
    SHARED(uint32_t, *count) = value;
}

static void await(const uint32_t *count, uint32_t least)
{
    while ((int32_t)(SHARED(const uint32_t, *count) - least) < 0)
        continue;
    keep_order();
}

/* There is no lock: if both take one strip, they paint the same pixels. */
static void paint_strips(mars_painter_t *painter)
{
    cache_empty();
    for (int32_t strip; (strip = SHARED(int32_t, next_strip)) < MARS_STRIPS;) {
        SHARED(int32_t, next_strip) = strip + 1;
        mars_paint_strip(painter, strip);
    }
}

static void prepare(easel_t *easel)
{
    static sight_t sight;
    interrupts_allow(false);
    sight_copy(&sight, &game.now, &game.setup);
    interrupts_allow(true);
    scene_t *scene = scene_place(easel->scene, &mars_detail);
    sight_build_scene(scene, &sight, &game.setup);
    easel->painter.vdp = &vdp;
    mars_prepare(&easel->painter, scene);
    easel->plain_tick = sight_plain_tick(&sight);
}

void slave_main(void)
{
    cache_empty();
    for (uint32_t *word = bss_start; word < bss_end; word++)
        *word = 0;
    pwm_make_waves();
    if (scene_bytes(&mars_detail) > SCENE_BYTES || !game_start(&game)) {
        for (;;)
            continue;
    }
    adapter.comm[COMM_STARTED] = STARTED;
    adapter.enables = OWNS_VIDEO | ENABLE_BLANK;
    for (uint32_t picture = 0;; picture++) {
        prepare(&easels[picture % 2]);
        publish(&prepared, picture + 1);
        if (picture == 0)
            continue;
        await(&grounded, picture);
        paint_strips(&easels[(picture - 1) % 2].painter);
        publish(&helped, picture);
        await(&shown, picture);
    }
}

void master_main(void)
{
    while (adapter.comm[COMM_STARTED] != STARTED)
        continue;
    cache_empty();
    mars_start(&vdp);
    pwm_start();
    interrupts_allow(true);
    for (uint32_t picture = 0, shown_frame = 0;; picture++) {
        easel_t *easel = &easels[picture % 2];
        await(&prepared, picture + 1);
        cache_empty();
        mars_paint_ground_and_sky(&easel->painter);
        SHARED(int32_t, next_strip) = 0;
        publish(&grounded, picture + 1);
        paint_strips(&easel->painter);
        await(&helped, picture + 1);
        await(&frames, shown_frame + LEAST_FRAMES - 1);
        shown_frame = SHARED(uint32_t, frames) + 1;
        await(&frames, shown_frame);
        mars_show(&easel->painter);
        mars_registers.mode = MODE_PACKED_PIXELS;
        telemetry.shown_tick = easel->plain_tick;
        publish(&shown, picture + 1);
    }
}
