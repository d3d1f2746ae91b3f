/* A .track file of Ultimate Stunts, as it is written: layers of tiles, and routes through them. */
#ifndef FORMATS_ULTIMATE_STUNTS_TRACK_READER_H
#define FORMATS_ULTIMATE_STUNTS_TRACK_READER_H

#include "formats/tiles/parsed_model.h"
#include "formats/ultimate_stunts/tile_kinds.h"

#define ULTIMATE_TRACK_MAGIC "TRACKFILE"

enum { MAX_ROUTE_TILES = 8000 };

typedef struct {
    uint16_t model;
    uint8_t turns; /* clockwise, where the file's are anticlockwise */
    int16_t level; /* the lowest land is at 0 */
} ultimate_tile_t;

/* A line of a route. */
typedef struct {
    int32_t x, z, layer;
    size_t line;
    bool is_last;
} route_stop_t;

/* Zero it to begin. */
typedef struct {
    const char *name; /* for messages */
    int32_t width, depth, layers;
    char horizon[64];
    bool is_night;
    int32_t lift;        /* levels that were added to the file's heights */
    size_t skipped_line; /* the first that looks like part of a route, but is none; or 0 */
    size_t unread_line;  /* where a section begins after the routes; or 0 */
    bytes_t models, tiles, stops;
} ultimate_track_t;

bool ultimate_track_read(ultimate_track_t *track, const bytes_t *contents, const char *name,
                         fault_t *fault);
void ultimate_track_free(ultimate_track_t *track);

static inline bool ultimate_has_cell(const ultimate_track_t *track, int32_t x, int32_t z)
{
    return x >= 0 && x < track->width && z >= 0 && z < track->depth;
}

static inline size_t ultimate_index(const ultimate_track_t *track, int32_t x, int32_t z,
                                    int32_t layer)
{
    return ((size_t)layer * (size_t)track->depth + (size_t)z) * (size_t)track->width + (size_t)x;
}

static inline const ultimate_tile_t *ultimate_tile(const ultimate_track_t *track, int32_t x,
                                                   int32_t z, int32_t layer)
{
    return &ITEMS_IN(track->tiles, ultimate_tile_t)[ultimate_index(track, x, z, layer)];
}

static inline const ultimate_model_t *ultimate_model(const ultimate_track_t *track,
                                                     const ultimate_tile_t *tile)
{
    return &ITEMS_IN(track->models, ultimate_model_t)[tile->model];
}

#endif
