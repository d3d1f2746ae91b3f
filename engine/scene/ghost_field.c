/* Each choice here is a continuous function of places and time, so that nothing pops. */
#include "engine/scene/ghost_field.h"

enum {
    /* One ghost must not be taken for a car; but in a crowd, faint ones run together. */
    LONE_OPACITY = PERCENT(56),
    CROWD_OPACITY = PERCENT(78),
    LEAST_VISIBILITY = PERCENT(6),
    /* Of two ghosts whose middles are closer than the first, one is gone. */
    MERGED = CENTIMETRES(140),
    APART = CENTIMETRES(220),
    SPRITES_PER_GHOST = 12,
    DEPTH_TIE = 8 * METRE,
};

typedef struct {
    vector_t place;
    length_t lead;
    int32_t strength;
} claim_t;

/* One that is about to run through the camera, or is in front of the followed car, fades away. */
static ratio_t clearance(vector_t place, const sprite_t *subject)
{
    const ratio_t from_camera = fixed_share(place.z - 3 * METRE, 4 * METRE);
    if (subject == NULL || subject->z < METRE || place.z >= subject->z || place.z <= 0)
        return from_camera;
    const vector_t on_sight_line =
        vector_times((vector_t){subject->x, subject->y, subject->z}, place.z, subject->z);
    const vector_t off = vector_sub(place, on_sight_line);
    const ratio_t aside =
        fixed_share(max32(abs32(off.x), abs32(off.y) - METRE) - CENTIMETRES(160), CENTIMETRES(120));
    const ratio_t level = ONE - fixed_share(subject->z - place.z, METRE);
    return fixed_mul(from_camera, max32(aside, level));
}

/* Those beyond the sides of the picture must not use up what can be afforded. */
static ratio_t share_in_view(const scene_t *scene, const ghost_field_t *field, vector_t place)
{
    const int64_t half_width =
        (int64_t)max32(place.z, 0) * field->picture_width * ONE /
        (2 * (int64_t)min32(field->picture_height, field->picture_width) * scene->focal_length);
    const int64_t beyond = abs32(place.x) - half_width - half_width / 8;
    return beyond > 0 ? ONE - fixed_share((length_t)beyond - 2 * METRE, 2 * METRE) : ONE;
}

static const sprite_t *find_subject(const scene_t *scene)
{
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        if (scene->sprites[i].is_subject)
            return &scene->sprites[i];
    }
    return NULL;
}

/* Tries each in the scene, and takes it out again. */
static void locate(scene_t *scene, const ghost_field_t *field, ghost_placer_t *place,
                   const void *context)
{
    const sprite_t *subject = find_subject(scene);
    for (ghost_frame_t *ghost = field->frames; ghost < field->frames + field->count; ghost++) {
        const sprite_t *car = ghost->presence > 0 ? place(context, ghost) : NULL;
        ghost->visibility = 0;
        if (car == NULL)
            continue;
        ghost->place = (vector_t){car->x, car->y, car->z};
        ghost->visibility = fixed_mul(
            fixed_mul(car->opacity, ghost->presence),
            min32(clearance(ghost->place, subject), share_in_view(scene, field, ghost->place)));
        scene->sprite_count--;
    }
}

/* A car is twice as long as it is wide, so distance along the course counts for half. */
static ratio_t overlap(const ghost_frame_t *ghost, const claim_t *claim)
{
    const vector_t gap = vector_sub(ghost->place, claim->place);
    if (abs32(gap.z) >= 2 * APART || abs32(gap.x) >= 2 * APART || abs32(gap.y) >= 2 * APART)
        return 0;
    const int64_t whole = vector_product(gap, gap);
    const int64_t along = (int64_t)(ghost->lead - claim->lead) * (ghost->lead - claim->lead);
    const int64_t square = whole - (along < whole ? along : whole) * 3 / 4;
    if (square >= (int64_t)APART * APART)
        return 0;
    return fixed_share(APART - (length_t)fixed_root((uint64_t)square), APART - MERGED);
}

/* Adds a share to what each keeps when it gives way to those before it in the standings. In a
 * crowd, the followed car comes first. */
static void give_way(ratio_t kept[], const ghost_field_t *field, const sprite_t *subject,
                     const uint16_t standings[], ratio_t share)
{
    claim_t claims[1 + MAX_GHOSTS];
    int32_t count = 0;
    if (subject != NULL && field->count > SMALL_FIELD)
        claims[count++] = (claim_t){{subject->x, subject->y, subject->z}, 0, FULL_STRENGTH};
    for (int32_t i = 0; i < field->count && share != 0; i++) {
        const ghost_frame_t *ghost = &field->frames[standings[i]];
        int32_t strength = ghost->visibility > 0 ? FULL_STRENGTH : 0;
        for (int32_t earlier = count - 1; earlier >= 0 && strength > 0; earlier--)
            strength = min32(strength, strength_left_by(claims[earlier].strength,
                                                        overlap(ghost, &claims[earlier])));
        kept[standings[i]] += fixed_mul(strength_visibility(strength), share);
        if (strength > 0)
            claims[count++] =
                (claim_t){ghost->place, ghost->lead, min32(strength, 2 * ghost->visibility)};
    }
}

static void thin_packs(const ghost_field_t *field, const sprite_t *subject)
{
    ratio_t kept[MAX_GHOSTS] = {0};
    give_way(kept, field, subject, field->standings[0], ONE - field->standings_share);
    give_way(kept, field, subject, field->standings[1], field->standings_share);
    for (int32_t i = 0; i < field->count; i++)
        field->frames[i].visibility = fixed_mul(field->frames[i].visibility, kept[i]);
}

/* Each fades as those that are nearer come to make up the most that there may be. */
static void keep_nearest(const ghost_field_t *field, int32_t most)
{
    struct {
        ghost_frame_t *ghost;
        length_t distance;
        ratio_t weight;
    } shown[MAX_GHOSTS];
    int32_t count = 0;
    for (ghost_frame_t *ghost = field->frames; ghost < field->frames + field->count; ghost++) {
        if (ghost->visibility == 0)
            continue;
        shown[count].ghost = ghost;
        shown[count].distance = vector_length(ghost->place);
        shown[count++].weight = ghost->visibility;
    }
    for (int32_t i = 0; i < count; i++) {
        int64_t nearer = 0;
        for (int32_t other = 0; other < count; other++)
            nearer +=
                (int64_t)shown[other].weight *
                clamp32(DEPTH_TIE / 2 + shown[i].distance - shown[other].distance, 0, DEPTH_TIE);
        const int32_t room = most * ONE - (int32_t)(nearer / DEPTH_TIE) + shown[i].weight / 2;
        shown[i].ghost->visibility =
            fixed_mul(shown[i].weight, fixed_share(room, max32(most / 4, 1) * ONE));
    }
}

void scene_add_ghosts(scene_t *scene, ghost_field_t *field, ghost_placer_t *place,
                      const void *context)
{
    if (field == NULL)
        return;
    locate(scene, field, place, context);
    thin_packs(field, find_subject(scene));
    keep_nearest(field, scene->detail->sprites / SPRITES_PER_GHOST);
    for (ghost_frame_t *ghost = field->frames; ghost < field->frames + field->count; ghost++) {
        sprite_t *car = ghost->visibility >= LEAST_VISIBILITY ? place(context, ghost) : NULL;
        if (car == NULL)
            continue;
        car->opacity =
            fixed_mul(ghost->visibility, field->count > SMALL_FIELD ? CROWD_OPACITY : LONE_OPACITY);
        /* It goes behind a car that it is level with. */
        car->order += 2 * METRE;
        car->is_ghost = true;
    }
}
