/* Draws the scenario as a Mega-CD's sub 68000 would, and tells count.lua what the model says that
 * each picture costs. A Mega Drive has no ASIC and no Word RAM, but the 68000's time does not
 * depend on what is in them: so the one does nothing, and the other is ROM. */
#include "engine/frame/frame.h"
#include "ports/megacd/model/mcd.h"
#include "tests/cycles/cartridge.h"

enum { PICTURE_TICKS = 4, SAMPLE_TICKS = 100, SCENE_BYTES = 10 << 10 };

/* Placed by cartridge.ld. */
extern uint16_t spare_rom[];
extern volatile int32_t signal_estimate;

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void asic_run(uint16_t *memory, const asic_job_t *job)
{
    (void)memory;
    (void)job;
}

bool asic_is_busy(void)
{
    return false;
}

void display_list_submit(display_list_t *list, mcd_command_t *end)
{
    list->end = end;
    display_list_run(list);
}

bool cartridge_play(const setup_t *setup, state_t *state)
{
    _Alignas(max_align_t) uint8_t memory[SCENE_BYTES];
    mcd_painter_t painter;
    if (scene_bytes(&mcd_detail) > sizeof memory)
        return false;
    scene_t *scene = scene_place(memory, &mcd_detail);
    mcd_load(&painter, spare_rom);
    for (ticks_t tick = 0; tick < scenario_ticks; tick++) {
        const input_t input = scenario_input(tick);
        /* The third of three pictures is timed, since each can use what those before have left. */
        const ticks_t phase = tick % SAMPLE_TICKS;
        if (phase % PICTURE_TICKS == 0 && phase <= 2 * PICTURE_TICKS) {
            const view_t view = (view_t)(tick / SAMPLE_TICKS % ROM_VIEW_COUNT);
            signal_word = SIGNAL_BEGIN;
            scene_build(scene, &(frame_spec_t){setup, state, state, .view = view});
            mcd_draw(&painter, scene);
            if (phase == 2 * PICTURE_TICKS) {
                signal_word = SIGNAL_END;
                signal_estimate = mcd_drawing_cycles(&painter);
            }
        }
        race_step(state, setup, &input);
    }
    return true;
}
