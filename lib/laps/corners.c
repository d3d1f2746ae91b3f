#include "lib/laps/corners.h"

#include "engine/stunt/route.h"

enum {
    LEAST_CURVATURE = CURVATURE_ONE / 2000,
    LEAST_STUNT_CURVATURE = CURVATURE_ONE / 130, /* any less is the way into a loop, or the like */
    HALF_CHORD = 2 * SEGMENT_LENGTH,
};

/* Goes along a stage a segment at a time. */
typedef struct {
    const track_t *track;
    const stage_t *stage;
    route_mark_t mark;
} stage_cursor_t;

/* From how far the route departs from a chord, seen from above. It is 0 where the car is on its
 * side. */
static int32_t route_curvature(stage_cursor_t *cursor, length_t distance)
{
    const world_t *world = &cursor->track->world;
    const waypoint_t before = route_seek(world, &cursor->mark, max32(distance - HALF_CHORD, 0));
    route_mark_t mark = cursor->mark;
    const waypoint_t here = route_seek(world, &mark, distance);
    const waypoint_t after =
        route_seek(world, &mark, min32(distance + HALF_CHORD, route_lap_length(world) - 1));
    const vector_t chord = vector_limit(vector_sub(after.at, before.at), 4 * HALF_CHORD);
    const length_t length = vector_length((vector_t){chord.x, 0, chord.z});
    const length_t sagitta =
        vector_dot(vector_limit(vector_sub(before.at, here.at), 4 * HALF_CHORD),
                   vector_unit(vector_cross(chord, VECTOR_UP)));
    if (min32(before.up.y, after.up.y) < ONE * 3 / 4 || length < HALF_CHORD)
        return 0;
    const int32_t curvature =
        scale_by(sagitta, 8 * (int64_t)CURVATURE_ONE * METRE / length, length);
    return abs32(curvature) >= LEAST_STUNT_CURVATURE ? curvature : 0;
}

static int32_t curvature_at(stage_cursor_t *cursor, int32_t segment)
{
    if (track_is_stunt(cursor->track))
        return route_curvature(cursor, segment * SEGMENT_LENGTH + SEGMENT_LENGTH / 2);
    return cursor->track->segments[cursor->stage->first_segment + segment].curvature;
}

bool corner_next(corner_t *corner, const track_t *track, int32_t stage)
{
    const bool is_stunt = track_is_stunt(track);
    stage_cursor_t cursor = {track, &track->stages[stage],
                             is_stunt ? route_start(&track->world) : (route_mark_t){0}};
    const int32_t count =
        is_stunt ? route_lap_length(&track->world) / SEGMENT_LENGTH : cursor.stage->segment_count;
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
    *corner =
        (corner_t){corner->number + 1, side, (CURVATURE_ONE + tightest / 2) / max32(tightest, 1),
                   first * SEGMENT_LENGTH, end * SEGMENT_LENGTH};
    return true;
}
