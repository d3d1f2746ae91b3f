/* What `replay info` says of a log's laps. */
#ifndef LIB_DESCRIBE_LAP_FACTS_H
#define LIB_DESCRIBE_LAP_FACTS_H

#include "formats/replay/lap_tally.h"
#include "lib/outing/outing_set.h"

/* Of a measured set of one outing. */
lap_facts_t lap_facts_of_outing(const outing_set_t *set);

/* What chicane-replay(1) gives of a log: its origin, laps and channels. */
void outing_add_json(json_t *object, const outing_t *outing);

#endif
