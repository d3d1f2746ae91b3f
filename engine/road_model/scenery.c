/* The scenery beside the road, for a free camera. */
#include "engine/art/mesh.h"
#include "engine/road_model/road_model.h"
#include "engine/road_scene/road_scene.h"
#include "engine/stunt_scene/build.h"

enum { THINNING = 2 * METRE, HEADROOM = 4 * METRE };

static basis_t upright(const basis_t *basis)
{
    return basis_facing(vector_level(basis->ahead), VECTOR_UP);
}

/* An object thins out as it comes between the camera and its target, so that the camera is never
 * inside one. A small one matters only at the camera. */
static ratio_t clearness(const scene_t *scene, const sprite_t *sprite, const scenery_row_t *row,
                         vector_t place, vector_t target)
{
    const vector_t eye = scene->stunt->eye;
    const length_t radius =
        max32(max32(row->half_width, row->half_depth) * TRACK_UNIT,
              CENTIMETRES(track_art(scene->track, row->art)->shadow_cm) / 200 * row->size_percent);
    if (scenery_is_small(row))
        return row->collider == COLLIDER_BARRIER ? ONE
                                                 : fixed_share(sprite->order - radius, THINNING);
    const vector_t way = vector_level(vector_sub(target, eye));
    const length_t length = vector_length(way);
    /* What stands right beside the target stays, or a car would seem to hit nothing. */
    const length_t along = clamp32(vector_dot(vector_sub(place, eye), vector_unit(way)), 0,
                                   max32(length - radius - 2 * THINNING, 0));
    const vector_t nearest = vector_mix(eye, target, fixed_share(along, length + 1));
    const length_t top =
        place.y + scale_by(track_mesh(scene->track, sprite->art)->radius, sprite->scale[1], ONE);
    const length_t aside = vector_length(vector_level(vector_sub(place, nearest)));
    return fixed_share(max32(aside - radius, nearest.y - top), THINNING);
}

static void add_span(scene_t *scene, const station_t *station, const prop_t *prop, int32_t art)
{
    const road_pose_t pose = road_layout_pose(station, prop->distance - station->mark.distance, 0);
    const basis_t basis = upright(&pose.basis);
    sprite_t *sprite =
        stunt_scene_add_sprite(scene, art, pose.place, &basis, scene->detail->scenery_range);
    if (sprite == NULL)
        return;
    const length_t half_span = station->road.half_width + prop->reach;
    const length_t half_depth = prop->row->half_depth * TRACK_UNIT;
    sprite->scale[0] = half_span / ART_SPAN_METRES;
    sprite->scale[1] = sprite->scale[2] = PERCENT(prop->row->size_percent);
    /* It thins out round a camera that would pass through it, and not under it. */
    const vector_t eye = basis_from_world(&basis, vector_sub(scene->stunt->eye, pose.place));
    const length_t inside = min32(station->road.half_width - abs32(eye.x), HEADROOM - eye.y);
    const length_t over =
        eye.y - scale_by(track_mesh(scene->track, art)->radius, sprite->scale[1], ONE);
    const length_t clear = max32(max32(abs32(eye.z) - half_depth, inside + THINNING), over);
    sprite->opacity = fixed_mul(sprite->opacity, fixed_share(clear, THINNING));
    if (art == prop->row->art)
        road_model_add_shadow(scene, sprite, ART_SQUARE_SHADOW, &pose, half_span,
                              half_depth + METRE);
}

static void add_prop(scene_t *scene, const road_layout_t *layout, const station_t *station,
                     const prop_t *prop, vector_t target)
{
    const scenery_row_t *row = prop->row;
    const roadside_land_t *land = &station->sides[prop->side > 0];
    const length_t out = station->road.half_width + prop->reach;
    const theme_t *theme = &course_stage(layout->setup, &station->mark)->theme;
    const bool is_aground =
        row->art == ART_BOAT && ((theme->water_sides & scenery_side_bit(prop->side)) == 0 ||
                                 road_shore_at(layout->setup, &station->mark, ONE) > prop->reach);
    if (is_aground || (out > land->width && row->art != ART_FORK_SIGN))
        return;
    road_pose_t pose = road_layout_pose(station, prop->distance - station->mark.distance,
                                        prop->side * (station->road.split + out));
    if (out <= land->width)
        pose.place.y = roadside_land_height(land, pose.place.y, out);
    sprite_t style = {.art = row->art};
    scene_style_prop(&style, scene->track, prop);
    const basis_t base = row->collider == COLLIDER_BARRIER || row->art == ART_FLOWERS
                             ? pose.basis
                             : upright(&pose.basis);
    const basis_t basis = basis_yawed(&base, style.yaw);
    const length_t range =
        scenery_is_small(row) ? scene->detail->minor_range : scene->detail->scenery_range;
    sprite_t *sprite = stunt_scene_add_sprite(scene, row->art, pose.place, &basis, range);
    if (sprite == NULL)
        return;
    for (size_t axis = 0; axis < 3; axis++)
        sprite->scale[axis] = style.scale[axis];
    sprite->paint = style.paint;
    sprite->theme = theme;
    sprite->opacity =
        fixed_mul(fixed_mul(sprite->opacity, distance_fade(abs32(station->along), layout->range)),
                  clearness(scene, sprite, row, pose.place, target));
    const length_t radius =
        CENTIMETRES(track_art(scene->track, row->art)->shadow_cm) / 100 * row->size_percent;
    if (radius != 0 && layout->has_hills && out <= land->level)
        road_model_add_shadow(scene, sprite, ART_ROUND_SHADOW, &pose, radius, radius);
}

void road_model_add_scenery(scene_t *scene, const road_layout_t *layout, const station_t *station,
                            vector_t target)
{
    const int32_t index = course_segment_index(station->mark.distance);
    const scenery_filter_t filter = {SIDE_BOTH, scene->detail->spacing, false, INT32_MAX, 0};
    scenery_match_t matches[MAX_SCENERY_MATCHES];
    const int32_t count = scenery_beside(matches, layout->setup, &station->mark, index, &filter);
    for (int32_t i = 0; i < count; i++) {
        const scenery_row_t *row = matches[i].row;
        for (int32_t side = -1; side <= 1 && track_has_art(scene->track, row->art); side += 2) {
            if ((matches[i].sides & scenery_side_bit(side)) == 0)
                continue;
            const prop_t prop = scenery_place(row, index, side);
            const bool spans = row->sides == 0 && row->art != ART_FORK_SIGN;
            if (!spans)
                add_prop(scene, layout, station, &prop, target);
            if (spans && side > 0 && row->art == ART_GANTRY)
                add_span(scene, station, &prop,
                         road_banner_at(&layout->setup->event, &station->mark, station->legs));
            if (spans && side > 0)
                add_span(scene, station, &prop, row->art);
        }
    }
}
