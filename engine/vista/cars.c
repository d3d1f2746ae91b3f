/* Cars and ghosts on a stunt track, with their shadows, smoke and dust. */
#include "engine/art/catalogue.h"
#include "engine/math/random.h"
#include "engine/scene/hud_draw.h"
#include "engine/scene/parts.h"
#include "engine/stunt/nearby.h"
#include "engine/stunt/rigid.h"
#include "engine/vista/parts.h"

enum { PUFF_LIFE_TICKS = 16, SHADOW_REACH = 60 * METRE };

static sprite_t *add_body(scene_t *scene, const stance_t *stance, const trim_t *trim,
                          number_t brake)
{
    sprite_t *car = vista_add_sprite(scene, art_of_body(trim->body),
                                     vector_move(stance->place, stance->basis.up, -RIDE_HEIGHT),
                                     &stance->basis, scene->detail->vehicle_range);
    if (car != NULL) {
        car->paint = (colour_t)trim->paint;
        car->lamps = max32(scene->night / 2, input_pedal_share(brake));
    }
    return car;
}

/* It lies under the wheels, even upside down; and in flight, on what is below. */
static void add_shadow(scene_t *scene, const world_t *world, const stance_t *stance,
                       const sprite_t *car)
{
    touch_t ground;
    vector_t down = vector_negate(stance->basis.up);
    if (!world_cast(&ground, world, stance->place, down, 2 * RIDE_HEIGHT)) {
        down = vector_negate(VECTOR_UP);
        if (!world_cast(&ground, world, stance->place, down, SHADOW_REACH))
            return;
    }
    const basis_t basis =
        basis_facing(vector_flatten(stance->basis.ahead, ground.normal), ground.normal);
    sprite_t *shadow = vista_add_sprite(scene, ART_SQUARE_SHADOW,
                                        vector_move(stance->place, down, ground.distance), &basis,
                                        scene->detail->vehicle_range);
    if (shadow == NULL)
        return;
    shadow->scale[0] = CENTIMETRES(112);
    shadow->scale[2] = CENTIMETRES(210);
    shadow->paint = SHADOW_COLOUR;
    shadow->opacity = fixed_mul(fixed_mul(car->opacity, VEHICLE_SHADOW_OPACITY),
                                ONE - fixed_share(ground.distance, SHADOW_REACH));
    shadow->order = max32(shadow->order, car->order + 1);
}

static void add_puffs(scene_t *scene, const shot_t *shot, const stance_t *stance, ratio_t strength,
                      colour_t colour)
{
    const int32_t now = mul16(shot->before->race.tick % 1024, ONE / PUFF_LIFE_TICKS) +
                        shot->share / PUFF_LIFE_TICKS;
    const int32_t count = 2 * scene->detail->puffs_per_wheel;
    for (int32_t i = 0; i < count; i++) {
        const int32_t clock = now + i * ONE / count;
        const ratio_t age = clock % ONE;
        const ratio_t chance = random_at(clock / ONE, i);
        const ratio_t size = fixed_mul(PERCENT(16) + fixed_mul(age, PERCENT(34) + chance / 8),
                                       ONE / 2 + strength / 2);
        const vector_t at = {
            toward(i % 2 * 2 - 1, CENTIMETRES(95) + fixed_mul(age, CENTIMETRES(25) + chance / 2)),
            size / 2 + fixed_mul(age, chance / 4) - RIDE_HEIGHT,
            -CENTIMETRES(160) - fixed_mul(age, CENTIMETRES(150))};
        sprite_t *puff = vista_add_sprite(
            scene, ART_PUFF, vector_add(stance->place, basis_to_world(&stance->basis, at)),
            &scene->vista->camera, scene->detail->minor_range);
        if (puff == NULL)
            continue;
        puff->scale[0] = puff->scale[1] = size;
        puff->paint = colour_under(colour, scene->light);
        puff->opacity = fixed_mul(fixed_mul(puff->opacity, min32(ONE, 2 * strength)),
                                  ONE - fixed_mul(age, age));
        puff->grain = (int16_t)(i + 1);
    }
}

static void add_car(scene_t *scene, const shot_t *shot, int32_t index)
{
    const stunt_car_t *own = &shot->before->stunt.cars[index];
    const ride_t *ride = &own->ride;
    stance_t stance = stance_between(own, &shot->after->stunt.cars[index], shot->share);
    if (index != shot->car && vista_must_hide(scene, &shot->setup->track.world, stance.place))
        return;
    sprite_t *car = add_body(scene, &stance, &shot->setup->entrants[index].trim,
                             shot->before->cars[index].controls.brake);
    if (car == NULL)
        return;
    car->is_subject = index == shot->car;
    /* A level camera banks with the car by shearing the ground. */
    if (scene->detail->keeps_level && car->is_subject && shot->view != VIEW_TV &&
        stance.basis.up.y > PERCENT(70))
        car->roll = 0;
    if (ride->condition == CONDITION_RESTARTING)
        car->opacity = fixed_mul(car->opacity, PERCENT(70));
    if (ride->condition == CONDITION_SUNK)
        car->opacity = fixed_mul(car->opacity, ONE - fixed_share(ride->condition_age, SECONDS(2)));
    /* One that is about to run through the camera thins out first. */
    if (!car->is_subject)
        car->opacity = fixed_mul(car->opacity, fixed_share(car->order - 2 * METRE, 2 * METRE));
    if (!scene->detail->keeps_level)
        add_shadow(scene, &shot->setup->track.world, &stance, car);
    if (ride->condition == CONDITION_SUNK)
        add_puffs(scene, shot, &stance, ONE,
                  colour_shade(theme_colour(scene->sky.to, THEME_WATER), PERCENT(160)));
    else if (ride->condition == CONDITION_WRECKED)
        add_puffs(scene, shot, &stance, ONE, 0x50505C);
    else if (ride->dust > 0)
        add_puffs(scene, shot, &stance, ride->dust,
                  colour_shade(theme_colour(scene->sky.to, THEME_SHOULDER), PERCENT(125)));
    else if (ride->slide > 0)
        add_puffs(scene, shot, &stance, ride->slide, SMOKE_COLOUR);
}

static void add_ghost(scene_t *scene, const shot_t *shot, const phantom_t *phantom)
{
    if (!phantom->is_present)
        return;
    const stance_t stance =
        stance_between(&phantom->stunt_before, &phantom->stunt_after, shot->share);
    sprite_t *car = add_body(scene, &stance, &phantom->trim, phantom->brake);
    if (car == NULL)
        return;
    car->opacity = fixed_mul(fixed_mul(car->opacity, GHOST_OPACITY),
                             fixed_share(car->order - 3 * METRE, 4 * METRE));
    car->order += 2 * METRE;
    car->is_ghost = true;
    const bool is_apart = !vector_is_within(
        vector_sub(stance.place, stunt_place(&shot->before->stunt.cars[shot->car])), 5 * METRE);
    if (scene->detail->has_name_tags && !shot->hud.is_hidden && is_apart && car->z > 10 * METRE)
        hud_add_name_tag(scene, phantom, car);
}

void vista_add_cars(scene_t *scene, const shot_t *shot, bool hides_own)
{
    /* The followed car comes first, so that there is always room for it. */
    if (!hides_own)
        add_car(scene, shot, shot->car);
    for (int32_t car = 0; car < shot->setup->event.cars; car++) {
        if (car != shot->car)
            add_car(scene, shot, car);
    }
    for (int32_t i = 0; i < shot->phantom_count; i++)
        add_ghost(scene, shot, &shot->phantoms[i]);
}
