/* Puts changed settings into a file that a person may have written. */
#ifndef FORMATS_SETTINGS_SETTINGS_WRITER_H
#define FORMATS_SETTINGS_SETTINGS_WRITER_H

#include "formats/settings/settings_file.h"

/* A device's feel, and the frame counter, are not among the changes that are written. */
typedef struct {
    const settings_t *before, *after;
    control_finder_t *find;
    control_namer_t *name;
} settings_change_t;

/* Reads the file afresh, and changes in it only what differs between `before` and `after`. It is
 * made if it is missing. On a fault it is as it was. */
bool settings_save(const char *path, const settings_change_t *change, fault_t *fault);

#endif
