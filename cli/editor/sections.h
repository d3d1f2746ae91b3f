/* The traits of one section of a road track's outline, as rows of the editor. */
#ifndef CLI_EDITOR_SECTIONS_H
#define CLI_EDITOR_SECTIONS_H

#include "cli/common/line.h"

#include <jansson.h>

typedef enum {
    TRAIT_SHAPE,
    TRAIT_LENGTH,
    TRAIT_RADIUS,
    TRAIT_CLIMB,
    TRAIT_HUMP,
    TRAIT_WIDTH,
    TRAIT_SCENERY, /* this and the rest are of the section's first row of scenery */
    TRAIT_SIDE,
    TRAIT_EVERY,
    TRAIT_OFFSET,
    TRAIT_COUNT
} trait_t;

typedef struct {
    const json_t *track, *road;
    size_t index;
} section_place_t;

json_t *section_new(void);
double section_metres(const json_t *section);

line_t section_line(section_place_t place, trait_t trait);
void section_turn(section_place_t place, trait_t trait, int32_t way);

#endif
