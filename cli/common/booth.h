/* One machine at work for a PC: its renderer, and the pictures that it has time to draw. */
#ifndef CLI_COMMON_BOOTH_H
#define CLI_COMMON_BOOTH_H

#include "formats/ghost/pack.h"
#include "ports/common/model/renderer.h"

typedef struct {
    renderer_t renderer;
    television_t television;
    const pack_t *pack;
    void *memory;
    picture_t picture;
    budget_t budget; /* of that picture */
    ticks_t tick;    /* likewise */

    /* The second that is being paced, and the video frame in it at which the next picture
     * is due. */
    bool is_pacing;
    ticks_t first_tick;
    int32_t due_frame;
} booth_t;

/* The size is for a PC; a console has its own. The pack, if any, joins every shot. */
booth_t booth_open(machine_t machine, int32_t width, int32_t height, television_t television,
                   const pack_t *pack);
void booth_close(booth_t *booth);

void booth_draw(booth_t *booth, const shot_t *shot);

/* Leaves the picture that the machine would be showing at a tick, and returns whether it is new.
 * `second` holds the states up to that tick, each at its tick modulo TICKS_PER_SECOND. Pacing
 * starts afresh with each second, so any stretch can be drawn alone. */
bool booth_pace(booth_t *booth, shot_t shot, const state_t second[], ticks_t tick);

#endif
