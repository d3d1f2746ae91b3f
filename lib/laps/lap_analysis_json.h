/* An analysis as JSON. chicane-diff(1) gives the keys. */
#ifndef LIB_LAPS_LAP_ANALYSIS_JSON_H
#define LIB_LAPS_LAP_ANALYSIS_JSON_H

#include "formats/io/json.h"
#include "lib/laps/lap_analysis.h"

json_t *lap_analysis_json(const lap_analysis_t *analysis);

/* As `a` and `b` are in a corner. */
json_t *cornering_json(cornering_t cornering, millis_t time_ms);

#endif
