/* Turns the segments of a LayOut stage into the sections of a road track. */
#ifndef FORMATS_CANNONBALL_ROAD_SECTIONS_H
#define FORMATS_CANNONBALL_ROAD_SECTIONS_H

#include "formats/cannonball/export_reader.h"
#include "formats/yaml/editable_tree.h"

/* How many things were changed to fit a road track's limits. */
typedef struct {
    int32_t eased_bends, lowered_hills, joined_roads;
} cannonball_adjustments_t;

json_t *cannonball_road_sections(const cannonball_export_t *parsed, int32_t stage,
                                 cannonball_adjustments_t *adjustments);

double cannonball_width_metres(int32_t width);

#endif
