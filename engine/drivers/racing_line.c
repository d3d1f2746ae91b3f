/* The next few hundred metres of a stunt route, at even spacing, along the line to be driven. */
#include "engine/drivers/stunt_ai.h"
#include "engine/stunt/collision_query.h"

enum {
    SMOOTHING_POINTS = 7,        /* to each side */
    NARROWING = CENTIMETRES(25), /* of the room, from one point to the next */
    MOST_HEADROOM = 40 * METRE,
};

/* Past the end of a course, it goes straight on. */
static void place_points(line_point_t points[], const world_t *world, route_mark_t mark)
{
    for (length_t back = 0;
         back < LINE_POINTS_BEHIND * POINT_SPACING && route_retreat(world, &mark);)
        back += max32(route_step(world, mark).length, METRE / 4);
    route_step_t step = route_step(world, mark);
    length_t along = 0;
    for (line_point_t *point = points; point < points + RACING_LINE_POINTS;
         point++, along += POINT_SPACING) {
        while (along >= step.length && route_advance(world, &mark, 0)) {
            along -= max32(step.length, METRE / 4);
            step = route_step(world, mark);
        }
        *point = (line_point_t){
            vector_move(step.from.at, step.direction, along),
            .up = vector_mix(step.from.up, step.to.up, fixed_share(along, step.length)),
            .rooms = {step.from.room, step.from.room}, .is_gap = step.is_gap && along > 0,
            .paving = (surface_kind_t)world->tiles[world->pieces[mark.piece].tile].paving};
    }
}

static vector_t from_point(const line_point_t points[], int32_t index, int32_t other)
{
    const vector_t to = points[clamp32(other, 0, RACING_LINE_POINTS - 1)].at;
    return vector_limit(vector_sub(to, points[index].at), 1000 * METRE);
}

static void find_axes(line_point_t points[])
{
    for (int32_t i = 0; i < RACING_LINE_POINTS; i++) {
        points[i].along =
            vector_unit(vector_sub(from_point(points, i, i + 1), from_point(points, i, i - 1)));
        points[i].right = vector_unit(vector_cross(points[i].along, points[i].up));
        points[i].up = vector_cross(points[i].right, points[i].along);
    }
}

/* The line is the mean of the middle of the road, which cuts corners and eases into them. */
static void choose_line(line_point_t points[])
{
    length_t rooms[RACING_LINE_POINTS];
    length_t offsets[RACING_LINE_POINTS];
    for (int32_t i = 0; i < RACING_LINE_POINTS; i++)
        rooms[i] = min32(points[i].rooms[0], i > 0 ? rooms[i - 1] + NARROWING : INT32_MAX);
    for (int32_t i = RACING_LINE_POINTS - 2; i >= 0; i--)
        rooms[i] = min32(rooms[i], rooms[i + 1] + NARROWING);
    for (int32_t i = 0; i < RACING_LINE_POINTS; i++) {
        length_t sum = 0;
        for (int32_t other = i - SMOOTHING_POINTS; other <= i + SMOOTHING_POINTS; other++)
            sum += vector_dot(from_point(points, i, other), points[i].right);
        const length_t mean = sum / (2 * SMOOTHING_POINTS + 1);
        /* It nears the edge of its room ever more slowly, so the line has no corner there. */
        offsets[i] = scale_by(mean, rooms[i], abs32(mean) + rooms[i] * 2 / 3 + 1);
    }
    for (int32_t i = 0; i < RACING_LINE_POINTS; i++) {
        points[i].at = vector_move(points[i].at, points[i].right, offsets[i]);
        points[i].rooms[0] = rooms[i] + offsets[i];
        points[i].rooms[1] = rooms[i] - offsets[i];
    }
}

static vector_t curvature_at(const line_point_t points[], int32_t index, int32_t reach)
{
    if (index < reach || index + reach >= RACING_LINE_POINTS)
        return (vector_t){0};
    return vector_times(vector_add(from_point(points, index, index - reach),
                                   from_point(points, index, index + reach)),
                        1, (int64_t)reach * reach * LINE_POINT_METRES * LINE_POINT_METRES);
}

void racing_line_plan(racing_line_t *line, const world_t *world, route_mark_t mark)
{
    line_point_t *points = line->points;
    place_points(points, world, mark);
    find_axes(points);
    choose_line(points);
    find_axes(points);
    for (int32_t i = 0; i < RACING_LINE_POINTS; i++) {
        line_point_t *point = &points[i];
        point->bend = vector_dot(curvature_at(points, i, 2), point->right);
        point->dip =
            vector_dot(curvature_at(points, i, point->up.y > ONE * 3 / 4 ? 1 : 2), point->up);
        const vector_t above = vector_move(point->at, VECTOR_UP, 2 * METRE);
        surface_hit_t roof;
        point->headroom =
            world_cast(&roof, world, above, VECTOR_UP, MOST_HEADROOM) ? roof.distance : INT32_MAX;
    }
}
