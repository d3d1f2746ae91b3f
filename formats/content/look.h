/* The part of a track file that says how a stage looks: its theme and its scenery. */
#ifndef FORMATS_CONTENT_LOOK_H
#define FORMATS_CONTENT_LOOK_H

#include "engine/road/track.h"
#include "formats/content/yaml.h"

#define DEFAULT_THEME "meadow"

typedef struct {
    size_t count;
    scenery_row_t rows[MAX_SCENERY_ROWS];
} scenery_t;

typedef struct {
    theme_t theme;
    int32_t verge; /* in track units */
    scenery_t scenery;
} look_t;

/* Reads a built-in theme's name, or a mapping that changes one. */
bool look_read(look_t *look, value_t theme);

/* Adds a list's rows, always leaving room for one more: the signs in a bend. */
bool scenery_read(scenery_t *scenery, value_t list);

bool art_is_scenery(int32_t id);

/* A row of one object, with the collider that the catalogue gives it at this size. */
scenery_row_t scenery_row(uint16_t art, uint16_t size_percent);

#endif
