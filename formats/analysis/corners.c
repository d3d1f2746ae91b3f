#include "formats/analysis/corners.h"

#include "engine/math/fixed.h"

enum { LEAST_CURVATURE = CURVATURE_ONE / 2000 };

bool corner_next(corner_t *corner, const road_track_t *track, int32_t stage)
{
    const segment_t *segments = &track->segments[track->stages[stage].first_segment];
    const int32_t count = track->stages[stage].segment_count;
    int32_t first = corner->exit / SEGMENT_LENGTH;
    while (first < count && abs32(segments[first].curvature) < LEAST_CURVATURE)
        first++;
    if (first == count)
        return false;
    const int32_t side = side_of(segments[first].curvature);
    int32_t tightest = LEAST_CURVATURE;
    int32_t end = first;
    for (; end < count && side * segments[end].curvature >= LEAST_CURVATURE; end++)
        tightest = max32(tightest, side * segments[end].curvature);
    *corner = (corner_t){corner->number + 1, side, (CURVATURE_ONE + tightest / 2) / tightest,
                         first * SEGMENT_LENGTH, end * SEGMENT_LENGTH};
    return true;
}
