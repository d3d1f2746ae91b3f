/* What can be said of any one file: a replay, a ghost, an import or a log. */
#ifndef LIB_DESCRIBE_DESCRIPTION_H
#define LIB_DESCRIBE_DESCRIPTION_H

#include "lib/describe/lap_facts.h"

/* An import has both a series and, if it has times, an outing. */
typedef struct {
    series_t *series;   /* read to its end; NULL for a log */
    summary_t gathered; /* of a ghost or an import; a replay keeps its own */
    outing_set_t set;
    const outing_t *outing; /* of another program's drive, or NULL */
    lap_facts_t facts;
} description_t;

/* Free it whatever the fault. */
void description_read(description_t *description, const char *path, const lap_settings_t *settings,
                      fault_t *fault);
void description_free(description_t *description);

/* With the keys of `replay info`. */
json_t *description_json(const description_t *description, const char *path, const fault_t *fault);

#endif
