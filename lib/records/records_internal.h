/* The steps of records_enter, which holds the lock. */
#ifndef LIB_RECORDS_RECORDS_INTERNAL_H
#define LIB_RECORDS_RECORDS_INTERNAL_H

#include "lib/records/records.h"

bool records_enter_time(record_result_t *result, const setup_t *setup, const timing_t *timing,
                        const bytes_t *inputs, fault_t *fault);
bool records_enter_score(record_result_t *result, const setup_t *setup, const timing_t *timing,
                         fault_t *fault);

/* Keeps a file that cannot be read under another name, so that a new one can take its place. */
void records_set_aside(const char *path);

#endif
