/* The faces of a plan's roads and of the land under them. */
#ifndef LIB_STAGING_ROAD_MESH_H
#define LIB_STAGING_ROAD_MESH_H

#include "lib/staging/road_plan.h"
#include "lib/staging/terrain.h"
#include "lib/staging/world_builder.h"

#define ROAD_LIFT_M 0.06 /* of the tarmac over its stations, which keeps it off the plain */

/* Tarmac, kerbs and banks. The step from each of two stations is chequered; they may be the same. A
 * `coarseness` over 1 makes fewer and longer faces. */
void road_mesh_add(world_builder_t *builder, const road_plan_t *plan, const terrain_t *terrain,
                   const size_t lines[2], size_t coarseness);

/* Over the start line or just before it, if there is room. The road must run north there. */
void road_mesh_add_gantry(world_builder_t *builder, const road_plan_t *plan, size_t line);

void terrain_mesh_add(world_builder_t *builder, const terrain_t *terrain);

#endif
