/* Lines across the track, and when a path crossed them. */
#ifndef LIB_OUTING_GATES_H
#define LIB_OUTING_GATES_H

#include "lib/outing/numbers.h"
#include "lib/outing/outing.h"

/* These are for an outing that has positions. */

/* Adds the times at which it was crossed, interpolated. */
void gate_crossings(number_list_t *times_s, const gate_t *gate, const outing_t *outing);

/* Across the path where it was at these times, on average. */
gate_t gate_at_times(const outing_t *outing, const double times_s[], size_t count);

/* The gate that a line on the Earth stands for; or none, if the path does not cross it. */
gate_t gate_of_line(const outing_t *outing, const geo_line_t *line);

/* Where the most laps can be timed, and of those places the fastest; or none, if the path never
 * comes round again. */
gate_t gate_from_path(const outing_t *outing);

/* How near the path comes to a point on the Earth. */
double path_distance_from(const outing_t *outing, geo_point_t point);

#endif
