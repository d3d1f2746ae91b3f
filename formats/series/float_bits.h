/* Shows columns of hex as the floats or doubles whose bits they are. */
#ifndef FORMATS_SERIES_FLOAT_BITS_H
#define FORMATS_SERIES_FLOAT_BITS_H

#include "formats/series/series.h"

typedef struct {
    const char *glob;
    column_type_t type; /* COLUMN_FLOAT or COLUMN_DOUBLE */
    bool has_matched;
} float_rule_t;

/* Takes over a series at its first row, or NULL, and gives one in its place; or NULL, if that row
 * is not valid. Of the rules that match a column, the last counts. Only another engine's is
 * changed. */
series_t *series_show_floats(series_t *series, float_rule_t rules[], size_t rule_count,
                             fault_t *fault);

/* The same where each rule must match a column of this one series. */
series_t *series_show_floats_strictly(series_t *series, const float_rule_t rules[],
                                      size_t rule_count, fault_t *fault);

#endif
