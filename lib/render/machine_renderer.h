/* Runs one machine's renderer model: owns its memory and picture, and keeps its frame rate. */
#ifndef LIB_RENDER_MACHINE_RENDERER_H
#define LIB_RENDER_MACHINE_RENDERER_H

#include "lib/ghosts/field_builder.h"
#include "ports/machines/model/renderer.h"

typedef struct {
    renderer_t renderer;
    television_t television;
    const ghost_set_t *ghosts;
    field_builder_t *field_builder;
    typesetter_t *typesetter;
    void *memory;
    picture_t picture;
    budget_t budget;      /* of that picture */
    ticks_t tick;         /* likewise */
    uint64_t stages_hash; /* likewise */

    /* The second being paced, and the video frame in it at which the next picture is due. */
    bool is_pacing;
    ticks_t first_tick;
    int32_t due_frame;
} machine_renderer_t;

/* The size is for a PC; a console has its own. The ghosts, if any, appear in every frame. */
machine_renderer_t machine_renderer_open(machine_t machine, int32_t width, int32_t height,
                                         television_t television, const ghost_set_t *ghosts);
void machine_renderer_close(machine_renderer_t *model);

void machine_renderer_draw(machine_renderer_t *model, const frame_spec_t *spec);

/* Draws the picture that the machine would show at a tick, and returns whether it is new. `second`
 * holds the states up to that tick, each at its tick modulo TICKS_PER_SECOND. Pacing restarts each
 * second, so any range can be drawn on its own. */
bool machine_renderer_draw_paced(machine_renderer_t *model, frame_spec_t spec,
                                 const state_t second[], ticks_t tick);

#endif
