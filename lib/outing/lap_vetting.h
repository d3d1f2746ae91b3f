/* Tells which of an outing's laps are fit to be compared. */
#ifndef LIB_OUTING_LAP_VETTING_H
#define LIB_OUTING_LAP_VETTING_H

#include "lib/outing/outing.h"

/* A lap of a log that cannot have gone all the way round becomes a cut-off one. Beforehand is_pit
 * says that the source saw it in the pit lane; afterwards, that it lost time there or elsewhere. */
void laps_vet(outing_t *outing);

#endif
