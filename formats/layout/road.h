/* Turns the segments of a LayOut stage into the sections of a road track. */
#ifndef FORMATS_LAYOUT_ROAD_H
#define FORMATS_LAYOUT_ROAD_H

#include "formats/content/outline.h"
#include "formats/layout/survey.h"

/* What had to give. */
typedef struct {
    int32_t eased_bends, lowered_hills, joined_roads;
} layout_tally_t;

json_t *layout_road(const layout_survey_t *survey, int32_t stage, layout_tally_t *tally);

double layout_width_metres(int32_t width);

#endif
