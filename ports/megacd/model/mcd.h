/* The Mega-CD's drawing code. It asks no more of the machine than asic.h and vdp.h offer. */
#ifndef PORTS_MEGACD_MODEL_MCD_H
#define PORTS_MEGACD_MODEL_MCD_H

#include "engine/scene/frame_spec.h"
#include "ports/megacd/model/painter.h"

extern const detail_t mcd_detail;

/* The first two load what stays in Word RAM for good, and queue what stays in VRAM. The
 * third does both, sets up a model of the VDP, and sends that to it. */
void mcd_load_stamps(uint16_t *word_ram);
void mcd_load(mcd_painter_t *painter, uint16_t *word_ram);
void mcd_start(mcd_painter_t *painter, uint16_t *word_ram, mcd_vdp_t *vdp);

/* Leaves a display list and an upload in the painter, which must both be done before the next. */
void mcd_draw(mcd_painter_t *painter, const scene_t *scene);

/* What the last picture would have cost: to build its scene and draw it; and in all. */
int32_t mcd_drawing_cycles(const mcd_painter_t *painter);
budget_t mcd_budget(const mcd_painter_t *painter, const frame_spec_t *spec,
                    const television_t *television);

#endif
