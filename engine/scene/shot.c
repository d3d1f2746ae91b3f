#include "engine/scene/hud_draw.h"
#include "engine/scene/parts.h"

enum {
    SKY_BLEND = 256 * METRE,
    /* The camera trails the car across the road, so that steering moves the car in the picture. */
    CAMERA_LAG_TICKS = 2,
    CAMERA_SWING = CENTIMETRES(35),
};

typedef struct {
    camera_t camera;
    ratio_t focal_length, horizon;
} rig_t;

static const rig_t rigs[VIEW_COUNT] = {
    [VIEW_CHASE] = {{CENTIMETRES(740), CENTIMETRES(235), 0, PERCENT(75)},
                    PERCENT(108),
                    PERCENT(47)},
    [VIEW_RAISED] = {{CENTIMETRES(1350), CENTIMETRES(620), 0, PERCENT(70)},
                     PERCENT(108),
                     PERCENT(33)},
    [VIEW_COCKPIT] = {{0, CENTIMETRES(135), 0, ONE}, PERCENT(100), PERCENT(46)},
};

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
    scene->sky =
        (theme_blend_t){&setup->track.stages[body->from_stage].theme, &stage->theme,
                        fixed_smooth(fixed_share(body->distance - course_entry(body), blend))};
    scene->light = theme_blend_colour(&scene->sky, THEME_LIGHT);
    scene->night = scene_night(&scene->sky);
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

void scene_build(scene_t *scene, const shot_t *shot)
{
    const road_car_t *before = &shot->before->road.cars[shot->car];
    const road_car_t *after = &shot->after->road.cars[shot->car];
    /* A ribbon cannot turn about the driver, so a spin or a tumble is watched from outside. */
    const bool is_thrown =
        before->handling.incident == INCIDENT_SPIN || before->handling.incident == INCIDENT_TUMBLE;
    const view_t view = shot->view == VIEW_COCKPIT && is_thrown ? VIEW_CHASE : shot->view;

    ribbon_t ribbon;
    ribbon.setup = shot->setup;
    ribbon.scene = scene;
    ribbon.body = shot_body(shot, &before->body, &after->body);
    ribbon.camera = rigs[view].camera;
    ribbon.camera.offset = ribbon.body.offset;
    if (view != VIEW_COCKPIT) {
        const ratio_t lock = fixed_mix(before->handling.lock, after->handling.lock, shot->share);
        ribbon.camera.offset -=
            ribbon.body.side_speed * CAMERA_LAG_TICKS +
            fixed_mul(fixed_mul(CAMERA_SWING, lock), min32(ribbon.body.speed, ONE));
    }
    scene->focal_length = rigs[view].focal_length;
    scene->horizon = rigs[view].horizon;
    scene->heading = angle_between(before->handling.heading, after->handling.heading, shot->share);
    scene->subject_paint = (colour_t)shot->setup->entrants[shot->car].trim.paint;
    scene->hud_count = scene->sprite_count = scene->backdrop_count = scene->sprites_left_out = 0;

    choose_sky(scene, shot->setup, &ribbon.body);
    ribbon_trace(&ribbon);
    scene->sprite_room =
        scene->detail->sprites - fixed_mul(scene->forked_slices, scene->detail->fork_toll);
    if (view == VIEW_COCKPIT)
        scene_add_cockpit(scene, shot);
    scene_add_vehicles(&ribbon, shot, view == VIEW_COCKPIT);
    scene_add_roadside(&ribbon, shot);
    sort_sprites(scene);
    if (scene->detail->backdrop_sprites != 0)
        scene_add_backdrop(scene);
    if (shot->caption != NULL)
        hud_text(scene, HUD_MIDDLE, 0, 220, 6, INK_WHITE, shot->caption);
    if (!shot->hides_hud)
        scene_add_hud(scene, shot);
}
