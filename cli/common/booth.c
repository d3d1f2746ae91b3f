#include "cli/common/booth.h"

#include "formats/io/memory.h"
#include "ports/pc/vector/vector.h"

#include <stdlib.h>

booth_t booth_open(machine_t machine, int32_t width, int32_t height, television_t television,
                   const pack_t *pack)
{
    booth_t booth = {
        .television = television, .pack = pack, .picture = {NULL, CONSOLE_WIDTH, CONSOLE_HEIGHT}};
    if (machine == MACHINE_PC)
        booth.picture = (picture_t){NULL, width, height};
    booth.picture.pixels = memory_for_pictures((size_t)booth.picture.width *
                                               (size_t)booth.picture.height * sizeof(colour_t));
    booth.memory = memory_for_pictures(renderer_bytes(machine, width, height));
    booth.renderer = renderer_start(machine, booth.memory);
    booth.renderer.tools = vector_toolkit();
    return booth;
}

void booth_close(booth_t *booth)
{
    free(booth->memory);
    free(booth->picture.pixels);
    *booth = (booth_t){0};
}

void booth_draw(booth_t *booth, const shot_t *shot)
{
    phantom_t phantoms[MAX_GHOSTS];
    shot_t joined = *shot;
    if (booth->pack != NULL)
        pack_join(booth->pack, &joined, phantoms);
    booth->budget = renderer_draw(&booth->renderer, &joined, &booth->picture, &booth->television);
    booth->tick = shot->before->race.tick;
}

static ticks_t due_tick(const booth_t *booth)
{
    return booth->first_tick +
           booth->due_frame * TICKS_PER_SECOND / booth->television.frames_per_second;
}

bool booth_pace(booth_t *booth, shot_t shot, const state_t second[], ticks_t tick)
{
    const ticks_t first_tick = tick - tick % TICKS_PER_SECOND;
    shot.share = 0;
    if (!booth->is_pacing || booth->first_tick != first_tick || tick < booth->tick) {
        booth->is_pacing = true;
        booth->first_tick = first_tick;
        booth->due_frame = 0;
        /* What a Mega-CD keeps from the picture before must not depend on where the range began. */
        shot.before = shot.after = &second[0];
        if (booth->renderer.machine == MACHINE_MEGACD)
            booth_draw(booth, &shot);
    }
    const bool is_new = due_tick(booth) <= tick;
    while (due_tick(booth) <= tick) {
        shot.before = shot.after = &second[due_tick(booth) - first_tick];
        booth_draw(booth, &shot);
        booth->due_frame += booth->budget.video_frames;
    }
    return is_new;
}
