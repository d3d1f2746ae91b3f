/* Gaussian smoothing of evenly spaced values. */
#ifndef LIB_STAGING_SMOOTHING_H
#define LIB_STAGING_SMOOTHING_H

#include "formats/tiles/parsed_model.h"

/* `spread` is the standard deviation, in values. The ends of what is no loop stay where they are.
 */
void smooth_values(double values[], size_t count, double spread, bool is_loop);

/* The same, but it then puts back what smoothing takes off a bend, so a corner keeps its radius. */
void smooth_points(dvec3_t points[], size_t count, double spread, bool is_loop);

#endif
