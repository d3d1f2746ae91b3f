/* Every picture that a console needs of every piece of art. */
#ifndef CLI_BUILD_SPRITES_ALBUM_H
#define CLI_BUILD_SPRITES_ALBUM_H

#include "cli/build/sprites/photo.h"
#include "ports/common/model/atlas.h"

typedef enum { SEEN_CHASING, SEEN_RAISED, SEEN_AHEAD, SEEN_AFAR } viewpoint_t;

enum { STANCE_TURNS = 1000 }; /* in place of a roll: the machine turns it */

/* One way to show a vehicle. A list ends with an entry of zeros. */
typedef struct {
    viewpoint_t viewpoint;
    int32_t yaw_degrees, roll_degrees;
    int32_t size_percent; /* of the size that it has from that viewpoint */
    int32_t sizes;
} stance_t;

typedef struct {
    const stance_t *racers, *traffic;
    int32_t prop_texels; /* along the side of a square as large as the largest picture */
    int32_t longest_side, prop_sizes, most_pixels_per_metre;
    bool turns_fittings; /* the wheel and the needles; otherwise each angle is baked */
    bool has_flats;      /* the cockpit and the backdrop */
    inks_t (*inks_for)(int32_t art);
} order_t;

enum { MOST_IMAGES = 2048, MOST_POSES = 512 };

typedef struct {
    const order_t *order;
    image_t images[MOST_IMAGES];
    pose_t poses[MOST_POSES];
    uint16_t first_poses[ART_COUNT + 1];
    int32_t image_count, pose_count;
} album_t;

void album_make(album_t *album, const order_t *order);
void album_free(album_t *album);

/* These two are as large as they show on the screen. */
sitting_t sitting_of_cockpit(void);
sitting_t sitting_of_backdrop(int32_t art);

/* The line of the screen that the cockpit's anchor falls on. */
enum { COCKPIT_FOOT_LINE = 425 };

#endif
