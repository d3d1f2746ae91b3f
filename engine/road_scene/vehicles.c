/* Cars, ghosts and traffic in a scene, with their shadows, smoke and dust. */
#include "engine/math/random.h"
#include "engine/road/attitude.h"
#include "engine/road/vehicle_specs.h"
#include "engine/road_scene/road_scene.h"

enum {
    REAR_AXLE = CENTIMETRES(160),
    PUFF_LIFE_TICKS = 16,
};

/* Stands a vehicle on the road, or returns NULL if it is out of sight. */
static sprite_t *add_vehicle(const road_strip_t *strip, const body_t *body, int32_t art)
{
    const gap_t gap = course_gap(strip->setup, &strip->body, body);
    const length_t z = strip->camera.back + gap.along;
    const length_t range = strip->scene->detail->vehicle_range;
    if (z < -CAR_HALF_LENGTH ||
        z >= min32(range, strip->scene->slices[strip->scene->slice_count - 1].z))
        return NULL;
    road_point_t point = road_strip_point(strip, 0, z, strip->body.branch > 0);
    const body_t *marks = strip->slice_origins[point.slice].marks;
    const bool is_on_branch = marks[0].stage != marks[1].stage && body->branch != 0 &&
                              body->from_stage == marks[0].from_stage;
    if (gap.parted && !is_on_branch)
        return NULL;
    if (is_on_branch && point.road != (body->branch > 0))
        point = road_strip_point(strip, point.slice, z, body->branch > 0);
    /* Where the road widens for a fork, a vehicle follows its middle. */
    if (marks[0].stage == marks[1].stage && point.road_x != point.x)
        point.slope_x =
            (point.slope_x + road_strip_point(strip, point.slice, z, 1 - point.road).slope_x) / 2;
    const length_t x =
        is_on_branch ? point.road_x + body->offset : point.x + strip->body.offset + gap.across;
    sprite_t *sprite = road_strip_add_sprite(strip, art, x, &point);
    if (sprite == NULL)
        return NULL;
    sprite->opacity = fixed_mul(sprite->opacity, distance_fade(z, range));
    /* One that is about to run through the camera thins out first. */
    if (gap.along < 0 && strip->camera.back > 0 && abs32(x) < 2 * METRE)
        sprite->opacity = fixed_mul(sprite->opacity, fixed_share(z - CAR_HALF_LENGTH, 2 * METRE));
    sprite->pivot = CAR_PIVOT;
    sprite->lamps = strip->scene->night / 2;
    return sprite;
}

/* Puffs are a function of the time: each is so far through a life that it repeats. */
static void add_puffs(const road_strip_t *strip, const frame_spec_t *spec, const sprite_t *car,
                      ratio_t strength, colour_t colour)
{
    const int32_t now = mul16(spec->before->race.tick % 1024, ONE / PUFF_LIFE_TICKS) +
                        spec->share / PUFF_LIFE_TICKS;
    const int32_t count = 2 * strip->scene->detail->puffs_per_wheel;
    const ratio_t sine = fixed_sin(car->yaw);
    const ratio_t cosine = fixed_cos(car->yaw);
    for (int32_t i = 0; i < count; i++) {
        const int32_t side = i % 2 * 2 - 1;
        const int32_t clock = now + quotient16((uint32_t)i * ONE, (uint16_t)count);
        const ratio_t age = clock % ONE;
        const ratio_t chance = random_at(clock / ONE, i);
        const length_t out = CENTIMETRES(95) + fixed_mul(age, CENTIMETRES(25) + chance / 2);
        const length_t x =
            car->x + toward(side, fixed_scale(out, cosine)) - fixed_mul(sine, REAR_AXLE);
        const length_t z = car->z - toward(side, fixed_scale(out, sine)) -
                           fixed_mul(cosine, REAR_AXLE) - fixed_mul(age, CENTIMETRES(150));
        const road_point_t point = road_strip_point(strip, 0, z, strip->body.branch > 0);
        sprite_t *puff = road_strip_add_sprite(strip, ART_PUFF, x, &point);
        if (puff == NULL)
            return;
        const ratio_t size = fixed_mul(PERCENT(16) + fixed_mul(age, PERCENT(34) + chance / 8),
                                       ONE / 2 + strength / 2);
        puff->scale[0] = toward(side, size);
        puff->scale[1] = size;
        puff->y += size / 2 + fixed_mul(age, chance / 4);
        puff->paint = colour;
        puff->opacity =
            fixed_mul(fixed_mul(car->opacity, min32(ONE, 2 * strength)), ONE - fixed_mul(age, age));
        puff->grain = (int16_t)(i + 1);
        puff->order = car->order - METRE - age;
    }
}

static void add_shadow(const road_strip_t *strip, const sprite_t *vehicle, length_t half_width,
                       length_t half_length)
{
    if (!strip->scene->detail->vehicles_bring_shadows)
        road_strip_add_shadow(strip, vehicle, ART_SQUARE_SHADOW, half_width * 9 / 8, half_length);
}

/* Returns NULL if it is out of sight. */
static sprite_t *add_racer(const road_strip_t *strip, const frame_spec_t *spec,
                           const road_car_t *before, const road_car_t *after, const trim_t *trim,
                           number_t brake)
{
    const body_t body = road_body_at_frame(spec, &before->body, &after->body);
    sprite_t *car = add_vehicle(strip, &body, art_of_body(trim->body));
    if (car == NULL)
        return NULL;
    const attitude_t from = attitude_of(before, spec->before->race.tick);
    const attitude_t to = spec->share != 0 ? attitude_of(after, spec->after->race.tick) : from;
    car->yaw = angle_between(from.yaw, to.yaw, spec->share);
    car->pitch = angle_between(from.pitch, to.pitch, spec->share);
    car->roll = angle_between(from.roll, to.roll, spec->share);
    car->y += fixed_mix(from.lift, to.lift, spec->share);
    car->paint = (colour_t)trim->paint;
    car->lamps = max32(car->lamps, input_pedal_share(brake));
    return car;
}

typedef struct {
    const road_strip_t *strip;
    const frame_spec_t *spec;
} ghost_context_t;

static sprite_t *place_ghost(const void *context, const ghost_frame_t *ghost)
{
    const ghost_context_t *own = context;
    return add_racer(own->strip, own->spec, &ghost->before, &ghost->after, &ghost->trim,
                     ghost->brake);
}

static void add_car(const road_strip_t *strip, const frame_spec_t *spec, int32_t index)
{
    const road_car_t *before = &spec->before->road.cars[index];
    sprite_t *car =
        add_racer(strip, spec, before, &spec->after->road.cars[index],
                  &spec->setup->entrants[index].trim, spec->before->cars[index].controls.brake);
    if (car == NULL)
        return;
    if (before->handling.incident == INCIDENT_RECOVERY)
        car->opacity = fixed_mul(car->opacity, PERCENT(70));
    car->is_subject = index == spec->car;
    add_shadow(strip, car, CAR_HALF_WIDTH, CAR_HALF_LENGTH * 19 / 20);

    const handling_t *handling = &before->handling;
    if (handling->dust > 0)
        add_puffs(
            strip, spec, car, handling->dust,
            colour_shade(theme_blend_colour(
                             road_strip_point(strip, 0, car->z, before->body.offset > 0).theme,
                             THEME_SHOULDER),
                         PERCENT(125)));
    else if (handling->slide > 0)
        add_puffs(strip, spec, car, handling->slide,
                  colour_under(SMOKE_COLOUR, strip->scene->light));
}

int32_t scene_traffic_art(const traffic_t *traffic)
{
    static const uint8_t arts[VEHICLE_COUNT] = {ART_NONE,   ART_SALOON, ART_HATCH,
                                                ART_PICKUP, ART_VAN,    ART_TRUCK};
    return arts[traffic->plan.vehicle];
}

colour_t scene_traffic_paint(const traffic_t *traffic)
{
    static const colour_t paints[] = {0xF0F0EA, 0x2A72D8, 0x1EA068, 0xF0A020,
                                      0xB8C0CC, 0x9A2A44, 0x28B4C8, 0x7A4AC0};
    return paints[(size_t)traffic->plan.look / 2 % COUNT_OF(paints)];
}

static void add_traffic(const road_strip_t *strip, const frame_spec_t *spec, int32_t slot)
{
    const traffic_t *before = &spec->before->road.traffic[slot];
    const traffic_t *after = &spec->after->road.traffic[slot];
    if (before->plan.vehicle == VEHICLE_NONE)
        return;
    const body_t body = road_body_at_frame(
        spec, &before->body, after->plan.vehicle != VEHICLE_NONE ? &after->body : &before->body);
    sprite_t *sprite = add_vehicle(strip, &body, scene_traffic_art(before));
    if (sprite == NULL)
        return;
    sprite->yaw = scene_traffic_yaw(&body);
    sprite->paint = scene_traffic_paint(before);
    sprite->opacity =
        fixed_mul(sprite->opacity,
                  fixed_share(spec->before->race.tick - before->plan.born_tick, ARRIVAL_TICKS));
    if (body.speed > before->plan.pace)
        sprite->lamps = ONE;
    add_shadow(strip, sprite, vehicle_of(before)->half_width, vehicle_of(before)->half_length);
}

void scene_add_vehicles(const road_strip_t *strip, const frame_spec_t *spec, bool hides_own)
{
    /* The followed car comes first, so that there is always room for it. */
    if (!hides_own)
        add_car(strip, spec, spec->car);
    for (int32_t car = 0; car < spec->setup->event.cars; car++) {
        if (car != spec->car)
            add_car(strip, spec, car);
    }
    for (int32_t slot = 0; slot < spec->setup->event.traffic_most; slot++)
        add_traffic(strip, spec, slot);
    if (HAS_GHOSTS)
        scene_add_ghosts(strip->scene, spec->ghosts, place_ghost, &(ghost_context_t){strip, spec});
}
