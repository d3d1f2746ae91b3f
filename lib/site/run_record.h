/* All that is learnt from simulating a replay, as JSON, so that a later run need not do it again.
 */
#ifndef LIB_SITE_RUN_RECORD_H
#define LIB_SITE_RUN_RECORD_H

#include "lib/ranking/fairness_audit.h"

#include <jansson.h>

/* Verifies a replay that is at tick 0, and times each player's drive. Returns NULL on a fault. */
json_t *run_record_make(replay_t *replay, fault_t *fault);

/* Free the summary. */
audit_t run_record_unpack(const json_t *record, summary_t *summary);

/* A player's, or NULL if the race is too long to analyse. It has:
 *
 *     laps    each with stage, time_ms and sectors_ms
 *     stages  each with stage, laps and corners; a corner has side, radius_m, time_ms, which is
 *             over all laps and includes the straight after it, and lowest_kmh, their mean */
const json_t *run_record_timing(const json_t *record, int32_t car);

static inline int64_t json_number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

#endif
