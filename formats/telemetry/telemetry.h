/* A race as telemetry: a row for each tick and car. A row is a stamp (tick, car and time_s), a
 * sample and, if asked for, the whole state as it is stored. */
#ifndef FORMATS_TELEMETRY_TELEMETRY_H
#define FORMATS_TELEMETRY_TELEMETRY_H

#include "formats/telemetry/sample.h"

enum { STAMP_VALUES = 3, MAX_TELEMETRY_VALUES = STAMP_VALUES + SAMPLE_VALUES + MAX_SLOTS };

void stamp_add_columns(table_t *table);
void stamp_take(int64_t row[STAMP_VALUES], int64_t tick, int32_t car);

typedef struct {
    const setup_t *setup;
    const layout_t *raw; /* or NULL */
    survey_t surveys[MAX_CARS];
    int64_t row[MAX_TELEMETRY_VALUES];
} telemetry_t;

void telemetry_add_columns(table_t *table, const telemetry_t *telemetry);

/* Returns a row that lasts until the next call. States must come in order. */
const int64_t *telemetry_take(telemetry_t *telemetry, const state_t *state, int32_t car);

#endif
