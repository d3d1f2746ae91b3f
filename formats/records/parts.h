/* The steps of records_enter, which holds the lock. */
#ifndef FORMATS_RECORDS_PARTS_H
#define FORMATS_RECORDS_PARTS_H

#include "formats/records/records.h"

bool records_enter_time(standing_t *standing, const setup_t *setup, const timing_t *timing,
                        const bytes_t *inputs, fault_t *fault);
bool records_enter_score(standing_t *standing, const setup_t *setup, const timing_t *timing,
                         fault_t *fault);

/* Keeps a file that cannot be read under another name, so that a new one can take its place. */
void records_set_aside(const char *path);

#endif
