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
    bytes_t tiles, occupants;
    bytes_t pieces; /* until they are packed, lane N's points count from N * MAX_LANE_POINTS */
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

/* How many cells a tile covers from west to east, and from north to south. */
static inline int32_t design_width(const design_t *design, const tile_t *tile)
{
    return tile->turns % 2 == 0 ? design->width : design->depth;
}

static inline int32_t design_depth(const design_t *design, const tile_t *tile)
{
    return tile->turns % 2 == 0 ? design->depth : design->width;
}

/* Which of a model's cells is so far east and south of a tile's north-west cell. */
int32_t design_cell(const design_t *design, const tile_t *tile, int32_t east, int32_t south);

/* Whether a cell of the grid is one that a tile covers, but has been cut out of it. */
bool site_omits(const site_t *site, size_t tile, int32_t x, int32_t z);

/* A passage's points count from 0, in the order that they are driven. */
static inline int32_t site_last_point(const site_t *site, passage_t passage)
{
    return (int32_t)COUNT_IN(site_lane(site, passage)->points, lane_point_t) - 1;
}

const lane_point_t *site_lane_point(const site_t *site, passage_t passage, int32_t point);
vector_t site_point(const site_t *site, passage_t passage, int32_t point);

vector_t design_origin(const design_t *design, const tile_t *tile);
port_t design_port(const design_t *design, const tile_t *tile, passage_t passage, bool is_exit);

static inline port_t site_port(const site_t *site, passage_t passage, bool is_exit)
{
    return design_port(site_design(site, passage.tile), site_tile(site, passage.tile), passage,
                       is_exit);
}

/* Whether it faces squarely out of a cell, where another tile could meet it. */
bool port_is_at_edge(const port_t *port);

/* Whether two ends that meet are of one kind, and banked alike. */
bool ports_fit(const port_t *exit, const port_t *entry);

/* Whether a passage ends as it began, near enough to be the run-up to a jump. */
bool design_runs_straight(const design_t *design, const tile_t *tile, passage_t passage);

/* Each returns what is wrong, or NULL. The first turns and moves a tile so that its first lane
 * carries on from a port, and the last adds it so. */
const char *design_follow(const design_t *design, tile_t *tile, bool is_reversed,
                          const port_t *port);
const char *site_add_tile(site_t *site, tile_t tile);
const char *site_add_after(site_t *site, tile_t tile, bool is_reversed, const port_t *port);

/* Moves everything to the east and the south, and enlarges the grid by as much. */
void site_shift(site_t *site, uint16_t cells);

/* Puts the occupants in order, and finds the tiles' floors. */
bool site_index(site_t *site);

/* The occupants of a cell, once they are in order. */
const occupant_t *site_cell(const site_t *site, int32_t x, int32_t z, size_t *count);
const occupant_t *site_cell_at(const site_t *site, vector_t at, size_t *count);

/* Says what is wrong at a tile. */
bool site_refuse(const site_t *site, size_t tile, const char *problem);

void site_free(site_t *site);

#endif
