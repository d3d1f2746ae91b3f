/* The corners of a stage, which are found from its curvature. */
#ifndef LIB_OUTING_STAGE_CORNERS_H
#define LIB_OUTING_STAGE_CORNERS_H

#include "engine/track/track.h"

typedef struct {
    int32_t number;   /* from 1 */
    int32_t side;     /* -1 for a left-hander */
    int32_t radius_m; /* at its tightest */
    length_t entry, exit;
} stage_corner_t;

/* Moves to the next corner, if there is one. Zero the corner to begin. */
bool stage_corner_next(stage_corner_t *corner, const track_t *track, int32_t stage);

#endif
