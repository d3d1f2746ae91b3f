#include "engine/drivers/outlook.h"

#include "engine/stunt/nearby.h"

enum {
    POST_LENGTH = POST_METRES * METRE,
    SMOOTHING_POSTS = 7,         /* to each side */
    NARROWING = CENTIMETRES(25), /* of the room, from one post to the next */
    MOST_HEADROOM = 40 * METRE,
};

static int32_t post_near(int32_t index)
{
    return clamp32(index, 0, OUTLOOK_POSTS - 1);
}

/* Past the end of a course, it goes straight on. */
static void set_out(post_t posts[], const world_t *world, route_mark_t mark)
{
    for (length_t back = 0; back < POSTS_BEHIND * POST_LENGTH && route_retreat(world, &mark);)
        back += max32(route_step(world, mark).length, METRE / 4);
    route_step_t step = route_step(world, mark);
    length_t along = 0;
    for (post_t *post = posts; post < posts + OUTLOOK_POSTS; post++, along += POST_LENGTH) {
        while (along >= step.length && route_advance(world, &mark, 0)) {
            along -= max32(step.length, METRE / 4);
            step = route_step(world, mark);
        }
        *post =
            (post_t){vector_move(step.from.at, step.direction, along),
                     .up = vector_mix(step.from.up, step.to.up, fixed_share(along, step.length)),
                     .rooms = {step.from.room, step.from.room}, .is_gap = step.is_gap && along > 0,
                     .paving = (surface_kind_t)world->tiles[world->pieces[mark.piece].tile].paving};
    }
}

static vector_t from_post(const post_t posts[], int32_t index, int32_t other)
{
    return vector_limit(vector_sub(posts[post_near(other)].at, posts[index].at), 1000 * METRE);
}

static void find_axes(post_t posts[])
{
    for (int32_t i = 0; i < OUTLOOK_POSTS; i++) {
        posts[i].along =
            vector_unit(vector_sub(from_post(posts, i, i + 1), from_post(posts, i, i - 1)));
        posts[i].right = vector_unit(vector_cross(posts[i].along, posts[i].up));
        posts[i].up = vector_cross(posts[i].right, posts[i].along);
    }
}

/* The line is the mean of the middle of the road, which cuts corners and eases into them. */
static void choose_line(post_t posts[])
{
    length_t rooms[OUTLOOK_POSTS];
    length_t offsets[OUTLOOK_POSTS];
    for (int32_t i = 0; i < OUTLOOK_POSTS; i++)
        rooms[i] = min32(posts[i].rooms[0], i > 0 ? rooms[i - 1] + NARROWING : INT32_MAX);
    for (int32_t i = OUTLOOK_POSTS - 2; i >= 0; i--)
        rooms[i] = min32(rooms[i], rooms[i + 1] + NARROWING);
    for (int32_t i = 0; i < OUTLOOK_POSTS; i++) {
        length_t sum = 0;
        for (int32_t other = i - SMOOTHING_POSTS; other <= i + SMOOTHING_POSTS; other++)
            sum += vector_dot(from_post(posts, i, other), posts[i].right);
        const length_t mean = sum / (2 * SMOOTHING_POSTS + 1);
        /* It nears the edge of its room ever more slowly, so the line has no corner there. */
        offsets[i] = scale_by(mean, rooms[i], abs32(mean) + rooms[i] * 2 / 3 + 1);
    }
    for (int32_t i = 0; i < OUTLOOK_POSTS; i++) {
        posts[i].at = vector_move(posts[i].at, posts[i].right, offsets[i]);
        posts[i].rooms[0] = rooms[i] + offsets[i];
        posts[i].rooms[1] = rooms[i] - offsets[i];
    }
}

static vector_t curvature_at(const post_t posts[], int32_t index, int32_t reach)
{
    if (index < reach || index + reach >= OUTLOOK_POSTS)
        return (vector_t){0};
    return vector_times(
        vector_add(from_post(posts, index, index - reach), from_post(posts, index, index + reach)),
        1, (int64_t)reach * reach * POST_METRES * POST_METRES);
}

void outlook_take(outlook_t *outlook, const world_t *world, route_mark_t mark)
{
    post_t *posts = outlook->posts;
    set_out(posts, world, mark);
    find_axes(posts);
    choose_line(posts);
    find_axes(posts);
    for (int32_t i = 0; i < OUTLOOK_POSTS; i++) {
        touch_t roof;
        posts[i].bend = vector_dot(curvature_at(posts, i, 2), posts[i].right);
        posts[i].dip =
            vector_dot(curvature_at(posts, i, posts[i].up.y > ONE * 3 / 4 ? 1 : 2), posts[i].up);
        posts[i].headroom = world_cast(&roof, world, vector_move(posts[i].at, VECTOR_UP, 2 * METRE),
                                       VECTOR_UP, MOST_HEADROOM)
                                ? roof.distance
                                : INT32_MAX;
    }
}
