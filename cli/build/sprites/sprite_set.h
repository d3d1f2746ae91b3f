/* Lists and renders every bitmap that a console needs of each piece of art. */
#ifndef CLI_BUILD_SPRITES_SPRITE_SET_H
#define CLI_BUILD_SPRITES_SPRITE_SET_H

#include "cli/build/sprites/mesh_render.h"
#include "ports/common/model/prop_views.h"

typedef enum { SEEN_CHASING, SEEN_RAISED, SEEN_AHEAD, SEEN_AFAR } vehicle_viewpoint_t;

enum { ROLL_BY_HARDWARE = 1000 }; /* in place of a roll: the console rotates it */

/* One angle to render a vehicle from. A list ends with an entry of zeros. */
typedef struct {
    vehicle_viewpoint_t viewpoint;
    int32_t yaw_degrees, roll_degrees;
    int32_t size_percent; /* of the size that it has from that viewpoint */
    int32_t sizes;
} vehicle_view_t;

typedef struct {
    const vehicle_view_t *racers, *traffic;
    prop_limits_t props;
    bool rotates_instruments; /* the wheel and the needles; otherwise each angle is baked */
    bool has_backgrounds;     /* the cockpit and the backdrop */
    ink_palette_t (*inks_for)(int32_t art);
} sprite_config_t;

enum { MOST_IMAGES = 2048, MOST_POSES = 512 };

typedef struct {
    const sprite_config_t *config;
    image_t images[MOST_IMAGES];
    atlas_pose_t poses[MOST_POSES];
    uint16_t first_poses[ART_COUNT + 1];
    int32_t image_count, pose_count;
} sprite_set_t;

/* `set` is zeroed. Its images last until the program ends. */
void sprite_set_make(sprite_set_t *set, const sprite_config_t *config);

/* These two are as large as they show on the screen. */
mesh_view_t mesh_view_of_cockpit(void);
mesh_view_t mesh_view_of_backdrop(int32_t art);

/* The line of the screen that the cockpit's anchor falls on. */
enum { COCKPIT_FOOT_LINE = 425 };

#endif
