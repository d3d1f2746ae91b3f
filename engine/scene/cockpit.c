/* The inside of the followed car. */
#include "engine/race/race.h"
#include "engine/scene/builder.h"

/* The art is modelled ten times too large; seen from ten times as far, it looks the same. */
enum { EYE_HEIGHT = CENTIMETRES(1150), DIAL_SWEEP = DEGREES(240), WHEEL_SWEEP = DEGREES(75) };

static void add_part(scene_t *scene, length_t lift, int32_t art, const length_t at[3], angle_t roll)
{
    scene->sprites[scene->sprite_count] = (sprite_t){
        .art = art,
        .x = at[0],
        .y = at[1] - EYE_HEIGHT - min32(lift, CENTIMETRES(7)) * 2,
        .z = at[2],
        .scale = {ONE, ONE, ONE},
        .roll = roll,
        .paint = scene->subject_paint,
        .theme = scene->sky.to,
        .opacity = ONE,
        .slice = -1,
        .order = INT32_MIN + scene->sprite_count,
    };
    scene->sprite_count++;
}

void scene_add_cockpit(scene_t *scene, const frame_spec_t *spec, length_t lift)
{
    static const length_t hub[3] = {0, CENTIMETRES(820), CENTIMETRES(600)};
    static const length_t dials[2][3] = {{CENTIMETRES(-78), CENTIMETRES(868), CENTIMETRES(715)},
                                         {CENTIMETRES(78), CENTIMETRES(868), CENTIMETRES(715)}};
    static const length_t origin[3] = {0};
    const motion_t motion = race_motion(spec->before, spec->setup, spec->car);
    const ratio_t readings[2] = {fixed_share(motion.speed, KMH(330)),
                                 spec->before->cars[spec->car].drivetrain.revs};
    add_part(scene, lift, ART_STEERING_WHEEL, hub, fixed_mul(WHEEL_SWEEP, motion.lock));
    for (size_t i = 0; i < 2; i++)
        add_part(scene, lift, ART_NEEDLE, dials[i], fixed_scale(DIAL_SWEEP, readings[i] - ONE / 2));
    add_part(scene, lift, ART_COCKPIT, origin, 0);
}
