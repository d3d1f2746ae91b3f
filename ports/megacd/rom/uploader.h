/* Sends uploads from Word RAM to the VDP, on the main 68000. Each is planned as lists of register
 * writes, one for each blank, so that a blank's time goes on DMA. */
#ifndef PORTS_MEGACD_ROM_UPLOADER_H
#define PORTS_MEGACD_ROM_UPLOADER_H

#include "ports/megacd/rom/shared_memory.h"

/* Sets the VDP up, and clears it. */
void uploader_start(void);

/* Returns once it has no more need of Word RAM. */
void uploader_plan(mcd_shared_frame_t *frame);

/* From the blank's interrupt. Returns the raster for the frame that follows. */
const void *uploader_use_blank(void);

#endif
