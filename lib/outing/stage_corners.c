#include "lib/outing/stage_corners.h"

#include "engine/race/geometry.h"

enum { LEAST_CURVATURE = CURVATURE_ONE / 2000 };

/* Goes along a stage a segment at a time. */
typedef struct {
    const track_t *track;
    const geometry_t *geometry;
    int32_t stage;
    track_cursor_t along;
} stage_cursor_t;

static int32_t curvature_at(stage_cursor_t *cursor, int32_t segment)
{
    return cursor->geometry->curvature(&cursor->along, cursor->track, cursor->stage, segment);
}

bool stage_corner_next(stage_corner_t *corner, const track_t *track, int32_t stage)
{
    stage_cursor_t cursor = {track, geometry_of(track_simulation(track)), .stage = stage};
    const int32_t count = cursor.geometry->segment_count(track, stage);
    int32_t first = corner->exit / SEGMENT_LENGTH;
    while (first < count && abs32(curvature_at(&cursor, first)) < LEAST_CURVATURE)
        first++;
    if (first == count)
        return false;
    int32_t tightest = curvature_at(&cursor, first);
    const int32_t side = side_of(tightest);
    int32_t end = first + 1;
    for (tightest *= side; end < count && side * curvature_at(&cursor, end) >= LEAST_CURVATURE;
         end++)
        tightest = max32(tightest, side * curvature_at(&cursor, end));
    *corner = (stage_corner_t){corner->number + 1, side,
                               (CURVATURE_ONE + tightest / 2) / max32(tightest, 1),
                               first * SEGMENT_LENGTH, end * SEGMENT_LENGTH};
    return true;
}
