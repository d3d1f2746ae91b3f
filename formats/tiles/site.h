/* A stunt track while it is built: its models, its tiles, and the ends of their lanes. */
#ifndef FORMATS_TILES_SITE_H
#define FORMATS_TILES_SITE_H

#include "formats/tiles/library.h"

enum { MAX_OCCUPANTS = 60000, LEVEL_LENGTH = LEVEL_METRES * METRE };

typedef struct {
    library_t library;
    const char *path;
    fault_t *fault;
    int32_t width, depth;
    bytes_t tiles, occupants, pieces;
    uint16_t goal;
    length_t lap_length;
} site_t;

/* One lane of one tile, driven one way. */
typedef struct {
    size_t tile, lane;
    bool is_reversed;
} passage_t;

/* An end of a passage, heading the way that it is driven. */
typedef struct {
    vector_t at, heading, up;
    int joint;
} port_t;

static inline tile_t *site_tile(const site_t *site, size_t index)
{
    return &ITEMS_IN(site->tiles, tile_t)[index];
}

static inline const design_t *site_design(const site_t *site, size_t tile)
{
    return &site->library.designs[site_tile(site, tile)->model];
}

static inline const lane_t *site_lane(const site_t *site, passage_t passage)
{
    return &site_design(site, passage.tile)->lanes[passage.lane];
}

vector_t design_origin(const design_t *design, const tile_t *tile);
port_t design_port(const design_t *design, const tile_t *tile, passage_t passage, bool is_exit);

static inline port_t site_port(const site_t *site, passage_t passage, bool is_exit)
{
    return design_port(site_design(site, passage.tile), site_tile(site, passage.tile), passage,
                       is_exit);
}

/* Whether it faces squarely out of a cell, where another tile could meet it. */
bool port_is_at_edge(const port_t *port);

/* Each returns what is wrong, or NULL. The second turns and moves a tile so that its first lane
 * carries on from a port. */
const char *site_add_tile(site_t *site, tile_t tile);
const char *site_add_after(site_t *site, tile_t tile, bool is_reversed, const port_t *port);

/* Puts the occupants in order, and finds the tiles' floors. */
bool site_index(site_t *site);

/* The occupants of a cell, once they are in order. */
const occupant_t *site_cell(const site_t *site, int32_t x, int32_t z, size_t *count);

/* Says what is wrong at a tile. */
bool site_refuse(const site_t *site, size_t tile, const char *problem);

void site_free(site_t *site);

#endif
