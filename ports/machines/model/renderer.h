/* The three machines behind one interface, for programs that draw on any of them. */
#ifndef PORTS_MACHINES_MODEL_RENDERER_H
#define PORTS_MACHINES_MODEL_RENDERER_H

#include "engine/art/picture_buffer.h"
#include "engine/frame/frame.h"
#include "ports/common/model/console_timing.h"
#include "ports/common/model/sound_fidelity.h"
#include "ports/pc/model/pc.h"

/* Tapes store these. */
typedef enum { MACHINE_PC, MACHINE_32X, MACHINE_MEGACD, MACHINE_COUNT } machine_t;

typedef struct {
    machine_t machine;
    scene_t *scene;
    void *memory;                /* the machine's own */
    const pc_kernels_t *kernels; /* the scalar ones, unless the caller puts faster ones here */
} renderer_t;

/* The size matters only to the PC: a console's picture is CONSOLE_WIDTH by CONSOLE_HEIGHT. */
size_t renderer_bytes(machine_t machine, int32_t width, int32_t height);

/* Starts a machine in that much memory, which is aligned as malloc aligns and needs no clearing. */
renderer_t renderer_start(machine_t machine, void *memory);

/* The pixels depend on `spec` alone. The cost can also depend on the picture before, since a
 * console caches what it can use again. A PC's is not counted. */
budget_t renderer_draw(const renderer_t *renderer, const frame_spec_t *spec,
                       const picture_t *picture, const television_t *television);

fidelity_t machine_fidelity(machine_t machine);

#endif
