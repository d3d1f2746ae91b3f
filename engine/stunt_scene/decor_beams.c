/* Supports, as facets. */
#include "engine/stunt_scene/decor_view.h"

static void add_beam_side(const decor_viewer_t *viewer, beam_kind_t kind, const vector_t ends[2],
                          vector_t normal, vector_t across, length_t depth, length_t half_width)
{
    const stunt_scene_t *stunt = viewer->scene->stunt;
    /* A console sorts land furthest back, as a cap must be, and a leg seen from above its deck. */
    const bool is_behind_deck = viewer->scene->detail->is_narrow &&
                                (kind == BEAM_CAP || vector_product(viewer->up, ends[0]) < 0);
    if (vector_product(normal, ends[0]) > 0)
        normal = vector_negate(normal);
    const vector_t out = vector_scale(normal, depth);
    const vector_t left = vector_move(out, across, -half_width);
    const vector_t right = vector_move(out, across, half_width);
    facet_t facet = {{vector_add(ends[0], left), vector_add(ends[0], right),
                      vector_add(ends[1], right), vector_add(ends[1], left)},
                     normal,
                     .brightness = stunt_scene_brightness(basis_to_world(&stunt->camera, normal)),
                     .surface = SURFACE_PAINTED,
                     .layer = (uint8_t)(is_behind_deck ? LAYER_LAND : LAYER_BUILT)};
    facet.colour = stunt_scene_shade(colour_under(viewer->landscape->steel, viewer->scene->light),
                                     facet.brightness);
    if (vector_product(normal, facet.corners[0]) < 0)
        stunt_scene_add_facet(viewer->scene, &facet);
}

/* A facet cannot fade, so a beam grows thinner instead: in the distance, right by the camera, and
 * in front of the followed car. `ends` are from the camera. */
static length_t half_width_of(const decor_viewer_t *viewer, const vector_t ends[2],
                              length_t half_width, length_t range)
{
    enum { MOST_SHARE_OF_PICTURE = 24 };
    const scene_t *scene = viewer->scene;
    if (!vector_is_within(ends[0], range / 4 * 3))
        return fixed_scale(half_width, distance_fade(vector_length(ends[0]), range));
    if (!vector_is_within(ends[0], 200 * METRE))
        return half_width;
    const vector_t span = vector_sub(ends[1], ends[0]);
    const vector_t sight = basis_from_world(&scene->stunt->camera, viewer->sight);
    const vector_t nearest =
        vector_move(ends[0], span, vector_share_along(vector_negate(ends[0]), span));
    const vector_t seen = vector_scale(sight, vector_share_along(nearest, sight));
    const vector_t gap = vector_from_span(vector_sub(seen, ends[0]), span);
    const ratio_t clear =
        max32(fixed_share(vector_length(gap), 4 * METRE),
              ONE - fixed_share(vector_length(vector_sub(sight, seen)), 8 * METRE));
    return min32(fixed_scale(half_width, fixed_mix(SEEN_THROUGH, ONE, clear)),
                 scale_by(vector_length(nearest), ONE,
                          (int64_t)MOST_SHARE_OF_PICTURE * max32(scene->focal_length, ONE)));
}

/* Closes the nearer end of a cap, which is all of it that a driver sees. */
static void add_beam_end(const decor_viewer_t *viewer, const vector_t ends[2],
                         const vector_t sides[2], length_t half_width)
{
    const vector_t along = vector_cross(sides[0], sides[1]);
    const vector_t end =
        ends[abs32(vector_dot(ends[1], along)) < abs32(vector_dot(ends[0], along))];
    const vector_t edges[2] = {vector_move(end, sides[0], -half_width),
                               vector_move(end, sides[0], half_width)};
    add_beam_side(viewer, BEAM_CAP, edges, along, sides[1], 0, half_width);
}

/* A console has no room for braces, and gives any other beam one facet. */
void decor_show_beam(const decor_viewer_t *viewer, const decor_beam_t *beam)
{
    static const struct {
        length_t half_width;
        ratio_t range;
    } kinds[] = {[BEAM_LEG] = {CENTIMETRES(46), ONE},
                 [BEAM_CAP] = {CENTIMETRES(52), PERCENT(50)},
                 [BEAM_BRACE] = {CENTIMETRES(20), PERCENT(50)}};
    const stunt_scene_t *stunt = viewer->scene->stunt;
    const bool is_plain = viewer->scene->detail->is_narrow;
    const length_t range = fixed_scale(viewer->range, kinds[beam->kind].range);
    if ((is_plain && beam->kind == BEAM_BRACE) ||
        !vector_is_within(vector_sub(beam->ends[0], stunt->eye), range))
        return;
    const vector_t ends[2] = {stunt_scene_view(stunt, beam->ends[0]),
                              stunt_scene_view(stunt, beam->ends[1])};
    const length_t half_width =
        fixed_scale(half_width_of(viewer, ends, kinds[beam->kind].half_width, range),
                    decor_room_left(stunt->facet_count, viewer->scene->detail->facets));
    const vector_t sides[2] = {basis_from_world(&stunt->camera, vector_of(beam->sides[0])),
                               basis_from_world(&stunt->camera, vector_of(beam->sides[1]))};
    if (is_plain || beam->kind == BEAM_BRACE) {
        const vector_t facing = vector_unit(
            (vector_t){vector_dot(ends[0], sides[0]), vector_dot(ends[0], sides[1]), 0});
        add_beam_side(viewer, beam->kind, ends,
                      vector_move(vector_scale(sides[0], facing.x), sides[1], facing.y),
                      vector_move(vector_scale(sides[0], facing.y), sides[1], -facing.x), 0,
                      half_width);
        return;
    }
    for (size_t i = 0; i < 2; i++)
        add_beam_side(viewer, beam->kind, ends, sides[i], sides[1 - i], half_width, half_width);
    if (beam->kind == BEAM_CAP)
        add_beam_end(viewer, ends, sides, half_width);
}
