/* Car files: see chicane-car(5). */
#ifndef FORMATS_CAR_CAR_FILE_H
#define FORMATS_CAR_CAR_FILE_H

#include "engine/state/setup.h"
#include "formats/io/fault.h"

/* Fills in all of an entrant but its driver and its choice of gearbox. */
bool car_file_load(entrant_t *entrant, const char *name_or_path, fault_t *fault);

#endif
