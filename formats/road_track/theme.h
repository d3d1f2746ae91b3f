/* The theme and the scenery rows of a stage in a track file. */
#ifndef FORMATS_ROAD_TRACK_THEME_H
#define FORMATS_ROAD_TRACK_THEME_H

#include "engine/track/track.h"
#include "formats/yaml/reader.h"

#define DEFAULT_THEME "meadow"

enum { DEFAULT_VERGE_METRES = 12 };

typedef struct {
    size_t count;
    scenery_row_t rows[MAX_SCENERY_ROWS];
} scenery_t;

typedef struct {
    theme_t theme;
    int32_t verge; /* in track units */
    scenery_t scenery;
} stage_theme_t;

/* Reads a built-in theme's name, or a mapping that changes one. */
bool stage_theme_read(stage_theme_t *style, value_t theme);

/* The same for a road, whose rows may name the track's own objects. */
bool road_theme_read(stage_theme_t *style, value_t theme, const own_objects_t *objects);

/* Adds a list's rows, always leaving room for one more: the signs in a bend. `objects` may be NULL.
 */
bool scenery_read(scenery_t *scenery, value_t list, const own_objects_t *objects);

bool art_is_scenery(int32_t id);

/* A row of one object, with the collider that the catalogue gives it at this size. */
scenery_row_t scenery_row(uint16_t art, uint16_t size_percent);

#endif
