/* The properties of one section in a road track's YAML tree, as rows of the editor. */
#ifndef LIB_EDITOR_SECTION_ROWS_H
#define LIB_EDITOR_SECTION_ROWS_H

#include "lib/editor/panel_row.h"

#include <jansson.h>

typedef enum {
    PROPERTY_SHAPE,
    PROPERTY_LENGTH,
    PROPERTY_RADIUS,
    PROPERTY_CLIMB,
    PROPERTY_HUMP,
    PROPERTY_WIDTH,
    PROPERTY_SCENERY, /* this and the rest are of the section's first row of scenery */
    PROPERTY_SIDE,
    PROPERTY_EVERY,
    PROPERTY_OFFSET,
    PROPERTY_COUNT
} section_property_t;

typedef struct {
    const json_t *track, *road;
    size_t index;
} section_ref_t;

json_t *section_new(void);
double section_metres(const json_t *section);

panel_row_t section_property_row(section_ref_t place, section_property_t property);
void section_property_cycle(section_ref_t place, section_property_t property, int32_t direction);

#endif
