/* Sends uploads from Word RAM to the VDP, on the main 68000. Each is planned as lists of register
 * writes, one for each blank, so that a blank's time goes on DMA. */
#ifndef PORTS_MEGACD_ROM_UPLOADER_H
#define PORTS_MEGACD_ROM_UPLOADER_H

#include "ports/megacd/rom/shared_memory.h"

void uploader_start(int32_t cars);

/* Waits for the sub's next picture, and plans its blanks. */
void uploader_plan(void);

/* From the blank's interrupt, once it has started so many transfers. Returns the raster for the
 * frame that follows. */
const void *uploader_end_blank(uint32_t transfers);

/* Hands Word RAM back if that blank was the last to need it. Returns true if a picture has waited
 * too long for uploader_plan to be given time. */
bool uploader_after_blank(void);

#endif
