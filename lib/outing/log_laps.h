/* Divides a log's outing into laps. */
#ifndef LIB_OUTING_LOG_LAPS_H
#define LIB_OUTING_LOG_LAPS_H

#include "lib/outing/lap_boundaries.h"
#include "lib/outing/outing_set.h"

/* By the file's own marks, else its start line, else the user's, else one found from the path. */
bool log_laps_find(outing_t *outing, const counters_t *counters, const lap_settings_t *settings,
                   fault_t *fault);

/* Divides it again, at another file's line. Fails, and changes nothing, if it never crosses that.
 */
bool log_laps_move_line(outing_t *outing, const gate_t *line);

#endif
