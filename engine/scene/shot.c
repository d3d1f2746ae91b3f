#include "engine/scene/hud_draw.h"
#include "engine/scene/parts.h"
#include "engine/vista/parts.h"

enum { SKY_BLEND = 256 * METRE };

body_t shot_body(const shot_t *shot, const body_t *before, const body_t *after)
{
    if (shot->share == 0)
        return *before;
    body_t body = *before;
    const gap_t gap = course_gap(shot->setup, before, after);
    if (gap.parted || gap.along < 0 || gap.along > SEGMENT_LENGTH)
        return body;
    body.speed = fixed_mix(before->speed, after->speed, shot->share);
    body.side_speed = fixed_mix(before->side_speed, after->side_speed, shot->share);
    body.offset += fixed_scale(gap.across, shot->share);
    course_advance(shot->setup, &body, fixed_scale(gap.along, shot->share));
    return body;
}

static void choose_sky(scene_t *scene, const setup_t *setup, const body_t *body)
{
    const stage_t *stage = course_stage(setup, body);
    const length_t blend = min32(SKY_BLEND, stage_length(stage));
    scene_set_sky(
        scene,
        (theme_blend_t){&setup->track.stages[body->from_stage].theme, &stage->theme,
                        fixed_smooth(fixed_share(body->distance - course_entry(body), blend))});
}

/* They arrive nearly in order, which suits an insertion sort. */
static void sort_sprites(scene_t *scene)
{
    const sprite_t *sprite = scene->sprites;
    length_t furthest = INT32_MIN;
    for (int32_t i = 0; i < scene->sprite_count; i++, sprite++) {
        uint16_t *at = &scene->sprite_order[i];
        for (; sprite->order < furthest && at > scene->sprite_order &&
               scene_sprite(scene, at[-1])->order > sprite->order;
             at--)
            at[0] = at[-1];
        *at = (uint16_t)i;
        furthest = max32(furthest, sprite->order);
    }
}

static void build_road(scene_t *scene, const shot_t *shot)
{
    const road_car_t *before = &shot->before->road.cars[shot->car];
    const road_car_t *after = &shot->after->road.cars[shot->car];
    ribbon_t ribbon;
    ribbon.setup = shot->setup;
    ribbon.scene = scene;
    ribbon.body = shot_body(shot, &before->body, &after->body);
    const rig_t rig = shot_rig(shot, scene->detail, &ribbon.body);
    ribbon.camera = rig.camera;
    scene->focal_length = rig.focal_length;
    scene->horizon = rig.horizon;
    scene->heading = angle_between(before->handling.heading, after->handling.heading, shot->share);

    choose_sky(scene, shot->setup, &ribbon.body);
    ribbon_trace(&ribbon);
    scene->sprite_room =
        scene->detail->sprites - fixed_mul(scene->forked_slices, scene->detail->fork_toll);
    if (rig.is_inside)
        scene_add_cockpit(scene, shot);
    scene_add_vehicles(&ribbon, shot, rig.is_inside);
    scene_add_roadside(&ribbon, shot);
    if (scene->detail->backdrop_sprites != 0)
        scene_add_backdrop(scene);
}

void scene_build(scene_t *scene, const shot_t *shot)
{
    scene->subject_paint = (colour_t)shot->setup->entrants[shot->car].trim.paint;
    scene->hud_count = scene->sprite_count = scene->backdrop_count = scene->sprites_left_out = 0;
    scene->vista = setup_is_stunt(shot->setup) ? scene->room_for_vista : NULL;
    (setup_is_stunt(shot->setup) ? vista_build : build_road)(scene, shot);
    sort_sprites(scene);
    if (shot->caption != NULL)
        hud_text(scene, HUD_MIDDLE, 0, 220, 6, INK_WHITE, shot->caption);
    scene_add_hud(scene, shot);
}
