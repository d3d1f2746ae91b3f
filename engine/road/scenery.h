/* Where the objects beside the road stand. The simulation and the scene both ask here, so what is
 * seen is what can be hit. */
#ifndef ENGINE_ROAD_SCENERY_H
#define ENGINE_ROAD_SCENERY_H

#include "engine/road/course.h"

typedef struct {
    const scenery_row_t *row;
    length_t distance;
    length_t reach; /* from the edge of the road to the object's centre */
    int32_t side;
    ratio_t chance; /* differs from object to object, to vary their looks */
} prop_t;

/* A row that has an object beside a segment, and on which sides. */
typedef struct {
    const scenery_row_t *row;
    uint16_t sides;
} scenery_match_t;

/* The landmarks are the gantry at segment 0, and the signs on the nose of a fork's wedge. */
enum { PERIOD_OF_LANDMARK = UINT16_MAX, NOSE_SEGMENT = -FORK_PARTING / SEGMENT_LENGTH + 1 };

enum { MAX_SCENERY_MATCHES = MAX_SCENERY_ROWS + 1 };

/* Rows that cannot matter to the caller, to be left out. Lengths are in track units. */
typedef struct {
    uint16_t sides;
    uint16_t spacing; /* see scenery_is_spaced */
    bool leaves_out_small;
    int32_t furthest_offset, least_half_depth;
} scenery_filter_t;

static inline uint16_t scenery_side_bit(int32_t side)
{
    return side < 0 ? SIDE_LEFT : SIDE_RIGHT;
}

static inline bool scenery_is_small(const scenery_row_t *row)
{
    return row->collider == COLLIDER_SOFT || row->collider == COLLIDER_BARRIER;
}

/* True for just one of a close row's objects in every `spacing` segments, a power of two. */
static inline bool scenery_is_spaced(const scenery_row_t *row, int32_t index, uint16_t spacing)
{
    return (uint16_t)((uint16_t)(index + row->art) & (uint16_t)(spacing - 1)) < row->period;
}

/* Lists what stands beside a segment of a body's stage. Returns how many rows that is. */
int32_t scenery_beside(scenery_match_t matches[MAX_SCENERY_MATCHES], const setup_t *setup,
                       const body_t *body, int32_t index, const scenery_filter_t *filter);

prop_t scenery_place(const scenery_row_t *row, int32_t index, int32_t side);

#endif
