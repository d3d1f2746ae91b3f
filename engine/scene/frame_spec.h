/* What a scene is built from: two adjacent states, a point between them, and a camera. */
#ifndef ENGINE_SCENE_FRAME_SPEC_H
#define ENGINE_SCENE_FRAME_SPEC_H

#include "engine/scene/ghost_field.h"

/* Tapes store these. */
typedef enum {
    VIEW_CHASE,
    VIEW_RAISED,
    VIEW_COCKPIT,
    VIEW_TV,
    VIEW_ORBIT,
    VIEW_OVERHEAD,
    VIEW_SIDE,
    VIEW_COUNT
} view_t;

/* The later views need a free camera, which the ROMs have no room for. */
enum { ROM_VIEW_COUNT = VIEW_ORBIT };

/* A camera that goes along with the followed car, and stays upright. */
typedef struct {
    angle_t bearing;   /* round what it looks at: 0 is behind, and a quarter turn on the right */
    angle_t elevation; /* above it */
    length_t distance;
    ratio_t zoom;
    vector_t aim; /* what it looks at, from the car: right, up and ahead */
} free_camera_t;

/* Those that show unless they are turned off. */
typedef enum {
    HUD_PART_TIMES = 1 << 0,
    HUD_PART_SPEED = 1 << 1,
    HUD_PART_MAP = 1 << 2,
    HUD_PART_MESSAGES = 1 << 3,
    HUD_PART_GAP = 1 << 4,
    HUD_PART_LABELS = 1 << 5,
    HUD_PART_RANKING = 1 << 6,
} hud_part_t;

typedef struct {
    bool is_hidden, shows_inputs, uses_mph;
    bool shows_name; /* of the followed car's driver */
    uint8_t hidden_parts;
    bool is_enlarged; /* for half of a split screen */
} hud_style_t;

static inline bool hud_shows(const hud_style_t *hud, hud_part_t part)
{
    return !hud->is_hidden && (hud->hidden_parts & part) == 0;
}

typedef struct {
    const setup_t *setup;
    const state_t *before, *after;
    ratio_t share; /* of the way from one to the other */
    view_t view;
    int32_t car; /* the one to follow */
    hud_style_t hud;
    const char *caption;   /* shown at the foot, even without the HUD; or NULL */
    ghost_field_t *ghosts; /* or NULL */
    bool is_aerial; /* on a stunt track, in place of the view: from high behind, for an editor */
    const free_camera_t *camera; /* in place of the view; or NULL */
    int32_t followed_ghost;      /* from 1, in place of the car; or 0 */
} frame_spec_t;

static inline bool frame_has_free_camera(const frame_spec_t *spec)
{
    return HAS_STUNTS && (spec->camera != NULL || spec->view >= VIEW_ORBIT);
}

#endif
