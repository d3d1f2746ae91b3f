#include "engine/stunt/hull.h"

enum {
    SPHERES = 6,
    SPHERE_RADIUS = CENTIMETRES(60),
    PASSES = 3, /* a sphere is pushed out of one face at a time, and a corner has three */
    FLOOR_SLOPE = PERCENT(55),
    WALL_BOUNCE = PERCENT(20),
    SCRAPING = PERCENT(30),
    FENCE_MARGIN = 2 * METRE,
    /* Between two cars. */
    TOUCHING = CENTIMETRES(200),
    HALF_SPINE = CENTIMETRES(120),
    MAX_SEPARATION_SPEED = KMH(12) * FINE_SPEED,
};

/* They clear the road by 25 cm, and so are also where the springs end. */
static vector_t arm_of(const rigid_t *body, int32_t sphere)
{
    return basis_to_world(&body->basis,
                          (vector_t){sphere % 2 != 0 ? CENTIMETRES(40) : -CENTIMETRES(40),
                                     CENTIMETRES(25), (sphere / 2 - 1) * CENTIMETRES(150)});
}

typedef struct {
    vector_t arm;
    surface_hit_t hit;
} contact_t;

static void rebound(rigid_t *body, impact_t *impact, const contact_t *contact)
{
    const vector_t normal = contact->hit.normal;
    const vector_t velocity = rigid_velocity_at(body, contact->arm);
    const int32_t closing = -vector_dot(velocity, normal);
    const bool is_below = vector_dot(normal, body->basis.up) > FLOOR_SLOPE;
    if (closing <= 0)
        return;
    impact->is_overhead |= vector_dot(normal, body->basis.up) < -FLOOR_SLOPE;
    speed_t *worst = is_below ? &impact->below : &impact->elsewhere;
    *worst = max32(*worst, min32(closing, -vector_dot(body->velocity, normal)) / FINE_SPEED);
    const int32_t push = scale_by(closing, is_below ? ONE : ONE + WALL_BOUNCE,
                                  rigid_inverse_mass(contact->arm, normal));
    rigid_apply_impulse(body, contact->arm, vector_scale(normal, push));
    if (!is_below)
        rigid_apply_impulse(body, vector_move(contact->arm, normal, -SPHERE_RADIUS),
                            vector_limit(vector_times(vector_flatten(velocity, normal), -1, 4),
                                         fixed_scale(push, SCRAPING)));
}

/* Spheres on one surface act as one, at their middle, so that a level landing stays level. */
static bool find_contact(contact_t *deepest, impact_t *impact, const rigid_t *body,
                         const nearby_faces_t *nearby)
{
    contact_t contacts[SPHERES];
    size_t count = 0;
    for (int32_t sphere = 0; sphere < SPHERES; sphere++) {
        contact_t *contact = &contacts[count];
        contact->arm = arm_of(body, sphere);
        if (!nearby_overlap(&contact->hit, nearby, vector_add(body->place, contact->arm),
                            SPHERE_RADIUS))
            continue;
        impact->is_wet |= contact->hit.surface == SURFACE_WATER;
        if (count++ == 0 || contact->hit.distance < deepest->hit.distance)
            *deepest = *contact;
    }
    vector_t sum = {0};
    int32_t total = 0;
    for (const contact_t *contact = contacts; contact < contacts + count; contact++) {
        if (vector_dot(contact->hit.normal, deepest->hit.normal) < PERCENT(90))
            continue;
        const int32_t weight = min32(SPHERE_RADIUS - contact->hit.distance, METRE) / 16 + 1;
        sum = vector_add(sum, vector_times(contact->arm, weight, 1));
        total += weight;
    }
    if (total > 0)
        deepest->arm = vector_times(sum, 1, total);
    return total > 0;
}

static void keep_within(int32_t *place, int32_t *velocity, impact_t *impact, length_t low,
                        length_t high)
{
    const int32_t side = (*place > high) - (*place < low);
    *place = clamp32(*place, low, high);
    if (toward(side, *velocity) > 0) {
        impact->elsewhere = max32(impact->elsewhere, abs32(*velocity) / FINE_SPEED);
        *velocity = fixed_scale(-*velocity, WALL_BOUNCE);
    }
}

void hull_collide_with_world(rigid_t *body, impact_t *impact, const nearby_faces_t *nearby,
                             const world_t *world)
{
    const vector_t origin = body->origin;
    keep_within(&body->place.x, &body->velocity.x, impact, FENCE_MARGIN - origin.x,
                world->header->width * CELL_LENGTH - FENCE_MARGIN - origin.x);
    keep_within(&body->place.z, &body->velocity.z, impact, FENCE_MARGIN - origin.z,
                world->header->depth * CELL_LENGTH - FENCE_MARGIN - origin.z);
    contact_t contact = {0};
    for (int32_t pass = 0; pass < PASSES && find_contact(&contact, impact, body, nearby); pass++) {
        body->place =
            vector_move(body->place, contact.hit.normal, SPHERE_RADIUS - contact.hit.distance + 4);
        rebound(body, impact, &contact);
    }
}

/* Cars only push each other's velocities, so one can never shove another through a wall. */
void hull_collide_with_car(rigid_t bodies[2], impact_t *impact, const kilos_t masses[2])
{
    const vector_t between = vector_sub(bodies[1].origin, bodies[0].origin);
    vector_t gap = {TOUCHING, TOUCHING, 0};
    for (int32_t i = 0; i < 9; i++) {
        const vector_t trial =
            vector_move(vector_move(between, bodies[1].basis.ahead, (i / 3 - 1) * HALF_SPINE),
                        bodies[0].basis.ahead, (i % 3 - 1) * HALF_SPINE);
        gap = vector_product(trial, trial) < vector_product(gap, gap) ? trial : gap;
    }
    if (!vector_is_within(gap, TOUCHING))
        return;
    const vector_t normal = vector_unit(gap);
    const int32_t closing = vector_dot(vector_sub(bodies[0].velocity, bodies[1].velocity), normal);
    const int32_t change = closing + max32(closing, 0) / 4 +
                           min32((TOUCHING - vector_length(gap)) * 8, MAX_SEPARATION_SPEED);
    if (change <= 0)
        return;
    impact->elsewhere = max32(impact->elsewhere, closing / FINE_SPEED / 2);
    for (size_t i = 0; i < 2; i++) {
        const int32_t side = 2 * (int32_t)i - 1;
        rigid_apply_impulse(
            &bodies[i], vector_times(between, -side, 8),
            vector_scale(normal, scale_by(side * change, masses[1 - i], masses[0] + masses[1])));
    }
}
