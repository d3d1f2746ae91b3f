/* Gathers faces, props and a route, anywhere in a world, into the tiles of a stunt track. */
#ifndef LIB_STAGING_WORLD_BUILDER_H
#define LIB_STAGING_WORLD_BUILDER_H

#include "engine/track/track.h"
#include "lib/staging/smoothing.h"

/* Zero it, and give it a size. Nothing may come within two cells of its edge. */
typedef struct {
    int32_t width, depth; /* in cells */
    uint32_t *cells;      /* the tile of each, from 1 */
    struct built_tile *tiles;
    size_t tile_count, tile_capacity;
    bytes_t points, pieces;
    bool is_full;
} world_builder_t;

/* A convex polygon of up to four corners, no more than a cell across. `mesh` may be EVERY_MESH. */
void world_builder_add_face(world_builder_t *builder, int mesh, const dvec3_t corners[],
                            size_t count, surface_kind_t surface);

/* It faces a car that is going north. */
void world_builder_add_prop(world_builder_t *builder, uint16_t art, uint16_t size_percent,
                            dvec3_t at);

/* Road that is high above the land here is to have trestles and a shadow. */
void world_builder_add_bridge(world_builder_t *builder, dvec3_t foot);

typedef struct {
    dvec3_t at, up;
    double room_m;
} route_post_t;

/* The route's next piece, from evenly spaced posts. The first piece ends at the line. */
void world_builder_add_piece(world_builder_t *builder, const route_post_t posts[], size_t count,
                             double from_m, double to_m);

/* With no loop, the last piece lies past the finish. Returns false if it is more than a track can
 * hold. It releases the builder either way. */
bool world_builder_finish(world_builder_t *builder, track_t *track, const stage_t *stage,
                          bool is_loop);

#endif
