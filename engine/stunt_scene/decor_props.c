/* Scenery, as sprites. */
#include "engine/art/catalogue.h"
#include "engine/stunt_scene/decor_view.h"

enum { PC_SCENERY_RANGE = 540 * METRE }; /* what a prop's own range goes with */

/* None when a point is within `berth` of a prop, and all when it is `margin` further off. */
static ratio_t opacity_beside(const decor_prop_t *prop, vector_t point, length_t berth,
                              length_t margin)
{
    const length_t spread = decor_prop_spread(prop) + berth;
    vector_t gap = vector_sub(point, prop->place);
    gap.y -= clamp32(gap.y, 0, decor_prop_radius(prop));
    return vector_is_within(gap, spread + margin) ? fixed_share(vector_length(gap) - spread, margin)
                                                  : ONE;
}

/* It cannot be hit, so it thins away before a car or the camera reaches it. */
static ratio_t opacity_of(const decor_viewer_t *viewer, const decor_prop_t *prop)
{
    const vector_t eye = viewer->scene->stunt->eye;
    /* A long lens makes what is close to it fill the picture. */
    const length_t too_close = 3 * max32(viewer->scene->focal_length - ONE, 0);
    ratio_t opacity =
        opacity_beside(prop, eye, too_close, too_close / 2 + (prop->is_solid ? 4 * METRE : METRE));
    for (int32_t i = 0; prop->is_solid && i < viewer->car_count; i++)
        opacity = min32(opacity, opacity_beside(prop, viewer->cars[i], 0, 9 * METRE));
    const ratio_t share =
        vector_share_along(vector_level(vector_sub(prop->place, eye)), vector_level(viewer->sight));
    const ratio_t clear = opacity_beside(prop, vector_move(eye, viewer->sight, share), 0,
                                         prop->is_solid ? 3 * METRE : METRE);
    return min32(opacity, fixed_mix(SEEN_THROUGH, ONE, clear));
}

/* Whether opacity_of could fade anything in a cell. */
static bool may_be_in_the_way(const decor_viewer_t *viewer, const decor_cell_t *cell)
{
    const length_t reach = cell->radius + 32 * METRE;
    const vector_t centre = vector_sub(cell->centre, viewer->scene->stunt->eye);
    bool is_near = vector_is_within(vector_from_span(centre, viewer->sight), reach);
    for (int32_t i = 0; i < viewer->car_count; i++)
        is_near |= vector_is_within(vector_sub(cell->centre, viewer->cars[i]), reach);
    return is_near;
}

static void add_prop(const decor_viewer_t *viewer, const decor_prop_t *prop, bool may_fade)
{
    static const colour_t paints[DECOR_PAINTS] = {0,        0xF03428, 0xFFD020,
                                                  0x20B8D8, 0xFF5CB0, 0xFF8A1E};
    scene_t *scene = viewer->scene;
    const detail_t *detail = scene->detail;
    const length_t range =
        min32(scale_by(prop->range_metres * METRE, detail->scenery_range, PC_SCENERY_RANGE),
              viewer->range);
    const vector_t gap = vector_sub(prop->place, scene->stunt->eye);
    if (!vector_is_within(gap, range) || prop->serial % max32(detail->distant_spacing / 2, 1) != 0)
        return;
    const bool needs_stand_in = detail->is_narrow && art_is_fairground(prop->art);
    const length_t radius = decor_prop_radius(prop);
    if (!stunt_scene_may_show(scene, basis_from_world(&scene->stunt->camera, gap), radius) ||
        stunt_scene_must_hide(scene, viewer->world,
                              vector_move(prop->place, VECTOR_UP, radius / 2)))
        return;
    const ratio_t opacity =
        fixed_mul(may_fade ? opacity_of(viewer, prop) : ONE,
                  decor_room_left(scene->sprite_count, detail_scenery_limit(detail)));
    const basis_t basis = {
        {prop->cosine, 0, prop->sine}, VECTOR_UP, {prop->sine, 0, -prop->cosine}};
    const stunt_prop_t placed = {needs_stand_in ? ART_WINDMILL : prop->art,
                                 prop->size_percent,
                                 prop->place,
                                 &basis,
                                 vector_of(prop->ground_normal),
                                 opacity};
    sprite_t *sprite = opacity > 0 ? stunt_scene_add_prop(scene, &placed, range) : NULL;
    if (sprite == NULL)
        return;
    sprite->scale[0] = toward(prop->is_mirrored ? -1 : 1, sprite->scale[0]);
    sprite->paint = prop->paint != 0 ? paints[prop->paint] : sprite->paint;
}

void decor_show_props(const decor_viewer_t *viewer, const decor_cell_t *cell)
{
    const bool may_fade = may_be_in_the_way(viewer, cell);
    for (size_t i = 0; i < cell->prop_count; i++)
        add_prop(viewer, &cell->props[i], may_fade);
}
