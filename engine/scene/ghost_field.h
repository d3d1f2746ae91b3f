/* The ghosts of one frame, and which of them a scene shows. */
#ifndef ENGINE_SCENE_GHOST_FIELD_H
#define ENGINE_SCENE_GHOST_FIELD_H

#include "engine/scene/scene.h"
#include "engine/state/state.h"

/* A console's ROM has none, and links none of their code. */
enum { HAS_GHOSTS = HAS_STUNTS };

enum { MAX_GHOSTS = 1000, RANKED_LEADERS = 5, NO_GAP = INT32_MIN };

/* Up to so many are few enough to be raced one by one. */
enum { SMALL_FIELD = 8 };

/* A ghost, at the frame's two ticks. */
typedef struct {
    const char *name;
    trim_t trim;
    ratio_t presence; /* it fades at the ends of its recording */
    length_t lead;    /* over the followed car, along the course */
    number_t brake;
    road_car_t before, after;
    stunt_car_t stunt_before, stunt_after;

    /* scene_add_ghosts fills these in. */
    vector_t place;     /* from the camera */
    ratio_t visibility; /* 0 if it is out of sight or thinned out */
} ghost_frame_t;

typedef struct {
    const char *name;
    colour_t paint;
    int32_t place; /* from 1 */
    millis_t gap;  /* behind the leader, or NO_GAP */
    millis_t time; /* of a personal best, to show where there is no gap; or 0 */
    bool is_followed;
} ranking_row_t;

typedef struct {
    ghost_frame_t *frames;
    int32_t count;

    /* Indices of frames, leader first, at the whole seconds before and after the frame. These
     * settle who gives way to whom, so cars that are neck and neck cannot trade that in every
     * frame. */
    const uint16_t *standings[2];
    ratio_t standings_share; /* of the way from one to the other */

    /* The leaders at this very tick; and then the followed car, if it is not among them. */
    ranking_row_t ranking[RANKED_LEADERS + 1];
    int32_t ranking_count;

    /* How far the followed car is behind one ghost, now and at the last split; or NO_GAP. */
    const char *rival;
    millis_t gap, split_gap;

    int32_t picture_width, picture_height; /* labels keep clear of what is at its edges */
} ghost_field_t;

/* Adds a ghost's car as the scene's last sprite, as if it were solid; or returns NULL if it is out
 * of sight. It may be asked twice. */
typedef sprite_t *ghost_placer_t(const void *context, const ghost_frame_t *ghost);

/* Adds as many as can be told apart and afforded, after the followed car. The field may be NULL. */
void scene_add_ghosts(scene_t *scene, ghost_field_t *field, ghost_placer_t *place,
                      const void *context);

/* Where things give way to each other in turn, each has a strength of up to twice ONE. It has its
 * whole claim on its room before it begins to show, so one has faded before another appears. */
enum { FULL_STRENGTH = 2 * ONE };

static inline ratio_t strength_visibility(int32_t strength)
{
    return max32(strength - ONE, 0);
}

/* The most that is left to a thing by an earlier one, given how far they overlap. */
static inline int32_t strength_left_by(int32_t earlier, ratio_t overlap)
{
    return FULL_STRENGTH - 2 * fixed_mul(min32(earlier, ONE), overlap);
}

#endif
