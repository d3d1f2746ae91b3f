#include "formats/analysis/corners.h"

#include "engine/stunt/route.h"

enum {
    LEAST_CURVATURE = CURVATURE_ONE / 2000,
    LEAST_STUNT_CURVATURE = CURVATURE_ONE / 130, /* any less is the way into a loop, or the like */
    BOW = 2 * SEGMENT_LENGTH,
};

/* Goes along a stage a segment at a time. */
typedef struct {
    const track_t *track;
    const stage_t *stage;
    route_mark_t mark;
} scout_t;

/* From how far the route bows, seen from above. Where the car is on its side, there is none. */
static int32_t route_curvature(scout_t *scout, length_t distance)
{
    const world_t *world = &scout->track->world;
    const waypoint_t before = route_seek(world, &scout->mark, max32(distance - BOW, 0));
    route_mark_t mark = scout->mark;
    const waypoint_t here = route_seek(world, &mark, distance);
    const waypoint_t after =
        route_seek(world, &mark, min32(distance + BOW, route_lap_length(world) - 1));
    const vector_t chord = vector_limit(vector_sub(after.at, before.at), 4 * BOW);
    const length_t length = vector_length((vector_t){chord.x, 0, chord.z});
    const length_t bow = vector_dot(vector_limit(vector_sub(before.at, here.at), 4 * BOW),
                                    vector_unit(vector_cross(chord, VECTOR_UP)));
    if (min32(before.up.y, after.up.y) < ONE * 3 / 4 || length < BOW)
        return 0;
    const int32_t curvature = scale_by(bow, 8 * (int64_t)CURVATURE_ONE * METRE / length, length);
    return abs32(curvature) >= LEAST_STUNT_CURVATURE ? curvature : 0;
}

static int32_t curvature_at(scout_t *scout, int32_t segment)
{
    if (track_is_stunt(scout->track))
        return route_curvature(scout, segment * SEGMENT_LENGTH + SEGMENT_LENGTH / 2);
    return scout->track->segments[scout->stage->first_segment + segment].curvature;
}

bool corner_next(corner_t *corner, const track_t *track, int32_t stage)
{
    const bool is_stunt = track_is_stunt(track);
    scout_t scout = {track, &track->stages[stage],
                     is_stunt ? route_start(&track->world) : (route_mark_t){0}};
    const int32_t count =
        is_stunt ? route_lap_length(&track->world) / SEGMENT_LENGTH : scout.stage->segment_count;
    int32_t first = corner->exit / SEGMENT_LENGTH;
    while (first < count && abs32(curvature_at(&scout, first)) < LEAST_CURVATURE)
        first++;
    if (first == count)
        return false;
    int32_t tightest = curvature_at(&scout, first);
    const int32_t side = side_of(tightest);
    int32_t end = first + 1;
    for (tightest *= side; end < count && side * curvature_at(&scout, end) >= LEAST_CURVATURE;
         end++)
        tightest = max32(tightest, side * curvature_at(&scout, end));
    *corner =
        (corner_t){corner->number + 1, side, (CURVATURE_ONE + tightest / 2) / max32(tightest, 1),
                   first * SEGMENT_LENGTH, end * SEGMENT_LENGTH};
    return true;
}
