/* Cars and ghosts on a stunt track, with their shadows, smoke and dust. */
#include "engine/math/random.h"
#include "engine/stunt/collision_query.h"
#include "engine/stunt/rigid_body.h"
#include "engine/stunt_scene/build.h"

enum { PUFF_LIFE_TICKS = 16, SHADOW_REACH = 60 * METRE };

static sprite_t *add_body(scene_t *scene, const car_placement_t *pose, const trim_t *trim,
                          number_t brake)
{
    sprite_t *car = stunt_scene_add_sprite(scene, art_of_body(trim->body),
                                           vector_move(pose->place, pose->basis.up, -RIDE_HEIGHT),
                                           &pose->basis, scene->detail->vehicle_range);
    if (car != NULL) {
        car->paint = (colour_t)trim->paint;
        car->lamps = max32(scene->night / 2, input_pedal_share(brake));
    }
    return car;
}

/* It lies under the wheels, even upside down; and in flight, on what is below. */
static void add_shadow(scene_t *scene, const world_t *world, const car_placement_t *pose,
                       const sprite_t *car)
{
    surface_hit_t ground;
    vector_t down = vector_negate(pose->basis.up);
    if (!world_cast(&ground, world, pose->place, down, 2 * RIDE_HEIGHT)) {
        down = vector_negate(VECTOR_UP);
        if (!world_cast(&ground, world, pose->place, down, SHADOW_REACH))
            return;
    }
    const basis_t basis =
        basis_facing(vector_flatten(pose->basis.ahead, ground.normal), ground.normal);
    sprite_t *shadow = stunt_scene_add_sprite(scene, ART_SQUARE_SHADOW,
                                              vector_move(pose->place, down, ground.distance),
                                              &basis, scene->detail->vehicle_range);
    if (shadow == NULL)
        return;
    shadow->scale[0] = CENTIMETRES(112);
    shadow->scale[2] = CENTIMETRES(210);
    shadow->paint = SHADOW_COLOUR;
    shadow->opacity = fixed_mul(fixed_mul(car->opacity, VEHICLE_SHADOW_OPACITY),
                                ONE - fixed_share(ground.distance, SHADOW_REACH));
    shadow->order = max32(shadow->order, car->order + 1);
}

void stunt_scene_add_puffs(scene_t *scene, const frame_spec_t *spec, const car_placement_t *pose,
                           ratio_t strength, colour_t colour)
{
    const int32_t now = mul16(spec->before->race.tick % 1024, ONE / PUFF_LIFE_TICKS) +
                        spec->share / PUFF_LIFE_TICKS;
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
        sprite_t *puff = stunt_scene_add_sprite(
            scene, ART_PUFF, vector_add(pose->place, basis_to_world(&pose->basis, at)),
            &scene->stunt->camera, scene->detail->minor_range);
        if (puff == NULL)
            continue;
        puff->scale[0] = puff->scale[1] = size;
        puff->paint = colour_under(colour, scene->light);
        puff->opacity = fixed_mul(fixed_mul(puff->opacity, min32(ONE, 2 * strength)),
                                  ONE - fixed_mul(age, age));
        puff->grain = (int16_t)(i + 1);
    }
}

static void add_car(scene_t *scene, const frame_spec_t *spec, int32_t index)
{
    const stunt_car_t *own = &spec->before->stunt.cars[index];
    const ride_t *ride = &own->ride;
    car_placement_t pose = car_placement_between(own, &spec->after->stunt.cars[index], spec->share);
    if (index != spec->car && stunt_scene_must_hide(scene, &spec->setup->track.world, pose.place))
        return;
    sprite_t *car = add_body(scene, &pose, &spec->setup->entrants[index].trim,
                             spec->before->cars[index].controls.brake);
    if (car == NULL)
        return;
    car->is_subject = index == spec->car;
    /* A level camera banks with the car by shearing the ground. */
    if (scene->detail->keeps_level && car->is_subject && spec->view != VIEW_TV &&
        pose.basis.up.y > PERCENT(70))
        car->roll = 0;
    if (ride->condition == CONDITION_RESTARTING)
        car->opacity = fixed_mul(car->opacity, PERCENT(70));
    if (ride->condition == CONDITION_SUNK)
        car->opacity = fixed_mul(car->opacity, ONE - fixed_share(ride->condition_age, SECONDS(2)));
    /* One that is about to run through the camera thins out first. */
    if (!car->is_subject)
        car->opacity = fixed_mul(car->opacity, fixed_share(car->order - 2 * METRE, 2 * METRE));
    if (!scene->detail->keeps_level)
        add_shadow(scene, &spec->setup->track.world, &pose, car);
    if (ride->condition == CONDITION_SUNK)
        stunt_scene_add_puffs(scene, spec, &pose, ONE,
                              colour_shade(theme_colour(scene->sky.to, THEME_WATER), PERCENT(160)));
    else if (ride->condition == CONDITION_WRECKED)
        stunt_scene_add_puffs(scene, spec, &pose, ONE, 0x50505C);
    else if (ride->dust > 0)
        stunt_scene_add_puffs(
            scene, spec, &pose, ride->dust,
            colour_shade(theme_colour(scene->sky.to, THEME_SHOULDER), PERCENT(125)));
    else if (ride->slide > 0)
        stunt_scene_add_puffs(scene, spec, &pose, ride->slide, SMOKE_COLOUR);
}

typedef struct {
    scene_t *scene;
    ratio_t share;
} ghost_context_t;

static sprite_t *place_ghost(const void *context, const ghost_frame_t *ghost)
{
    const ghost_context_t *own = context;
    const car_placement_t pose =
        car_placement_between(&ghost->stunt_before, &ghost->stunt_after, own->share);
    return add_body(own->scene, &pose, &ghost->trim, ghost->brake);
}

void stunt_scene_add_cars(scene_t *scene, const frame_spec_t *spec, bool hides_own)
{
    /* The followed car comes first, so that there is always room for it. */
    if (!hides_own)
        add_car(scene, spec, spec->car);
    for (int32_t car = 0; car < spec->setup->event.cars; car++) {
        if (car != spec->car)
            add_car(scene, spec, car);
    }
    scene_add_ghosts(scene, spec->ghosts, place_ghost, &(ghost_context_t){scene, spec->share});
}
