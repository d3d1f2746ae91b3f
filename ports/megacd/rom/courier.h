/* Takes deliveries from Word RAM to the VDP, on the main 68000. Each is planned as scripts of
 * register writes, one for each blank, so that a blank's time goes on DMA. */
#ifndef PORTS_MEGACD_ROM_COURIER_H
#define PORTS_MEGACD_ROM_COURIER_H

#include "ports/megacd/rom/link.h"

/* Sets the VDP up, and clears it. */
void courier_start(void);

/* Returns once it has no more need of Word RAM. */
void courier_take(parcel_t *parcel);

/* From the blank's interrupt. Returns the raster for the frame that follows. */
const void *courier_use_blank(void);

#endif
