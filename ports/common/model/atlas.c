#include "ports/common/model/atlas.h"

enum {
    ZOOM_ONE = 2048,
    MOST_UNDERSIZE = 3, /* a sprite this many times too small would look like a toy */
    SLIGHT_ROLL = DEGREES(9),
    /* Further to the side than this, nothing can reach the screen. */
    FURTHEST_FINE = 4096 * FINE,
};

static inline int32_t pose_error(const atlas_pose_t *pose, angle_t yaw, angle_t elevation,
                                 angle_t roll)
{
    const angle_t turning = abs32(roll) > SLIGHT_ROLL ? -TURN : TURN;
    return abs32(angle_wrap(yaw - pose->yaw)) + abs32(elevation - pose->elevation) +
           (pose->turns ? turning : 2 * abs32(angle_wrap(roll - pose->roll)));
}

/* Goes by the angles seen from the camera, which differ from those on the road. */
static const atlas_pose_t *choose_pose(const atlas_pose_t *pose, const atlas_pose_t *end,
                                       const sprite_t *sprite, bool *is_mirrored)
{
    const length_t z = max32(sprite->z, PROJECTOR_NEAR);
    const ratio_t bearing = toward(side_of(sprite->x), fixed_share(abs32(sprite->x), z));
    const ratio_t dip = toward(-side_of(sprite->y), fixed_share(abs32(sprite->y), z));
    const angle_t yaw = sprite->yaw + angle_of_slope(sprite->shear_x - bearing);
    const angle_t elevation = sprite->pitch + angle_of_slope(sprite->shear_y + dip);
    const atlas_pose_t *best = pose;
    for (int32_t least = INT32_MAX; pose < end; pose++) {
        const bool flips = pose->mirrors && angle_wrap(pose->roll != 0 ? sprite->roll : yaw) < 0;
        const int32_t error =
            pose_error(pose, flips ? -yaw : yaw, elevation, flips ? -sprite->roll : sprite->roll);
        if (error < least) {
            least = error;
            best = pose;
            *is_mirrored = flips;
        }
    }
    return best;
}

static int32_t zoom_of(const atlas_bitmap_t *bitmap, int32_t scale, int32_t most_zoom)
{
    return scale * ZOOM_QUARTERS >= mul16(bitmap->scale, most_zoom)
               ? mul16(ZOOM_ONE / ZOOM_QUARTERS, most_zoom)
               : quotient16((uint32_t)scale * ZOOM_ONE, (uint16_t)bitmap->scale);
}

/* The nearest whole pixel. */
static int32_t whole(int32_t fine)
{
    return shift_down(fine + FINE / 2, 8);
}

static int32_t zoomed(int32_t texels, int32_t zoom)
{
    _Static_assert(ZOOM_ONE == FINE << 3, "the shift below");
    return shift_down(mul16(texels, zoom), 3);
}

static int32_t sized(int32_t scale, ratio_t size)
{
    return size == ONE ? scale : shift_down(mul16(scale, shift_down(size, 6)), 8);
}

bool atlas_place(placed_bitmap_t *placed, const atlas_t *atlas, const projector_t *projector,
                 const sprite_t *sprite, int32_t most_zoom)
{
    const atlas_pose_t *pose = &atlas->poses[atlas->first_poses[atlas_index(sprite->art)]];
    const atlas_pose_t *end = &atlas->poses[atlas->first_poses[atlas_index(sprite->art) + 1]];
    if (pose == end)
        return false;
    placed->is_mirrored = sprite->scale[0] < 0;
    if (pose + 1 < end)
        pose = choose_pose(pose, end, sprite, &placed->is_mirrored);
    length_t x = sprite->x;
    length_t y = sprite->y;
    length_t z = sprite->z;
    if (pose->lead_cm != 0) {
        const length_t lead = mul16(pose->lead_cm, CENTIMETRES(1));
        x -= fixed_scale(lead, sprite->shear_x);
        y -= fixed_scale(lead, sprite->shear_y);
        z -= lead;
        /* A long vehicle's tail passes the camera while the rest is in view. It then grows no
         * more, and slides out of the picture as its middle would. */
        if (lead > 0 && z < PROJECTOR_NEAR && sprite->z >= PROJECTOR_NEAR) {
            x += fixed_scale(x, fixed_share(PROJECTOR_NEAR - z, sprite->z));
            z = PROJECTOR_NEAR;
        }
    }
    if (z < PROJECTOR_NEAR)
        return false;
    const int32_t scale = projector_scale(projector, z);
    const int32_t fine_x = CONSOLE_WIDTH / 2 * FINE + projector_span(x, scale);
    int32_t fine_y = projector_fine_y(projector, y, scale);
    if (abs32(fine_x) > FURTHEST_FINE || abs32(fine_y) > FURTHEST_FINE)
        return false;
    /* What stands on ground that the projector has levelled off comes down with it. */
    if (sprite->slice >= 0)
        fine_y = max32(fine_y, projector->top_line * FINE);

    const int32_t wide = sized(scale, abs32(sprite->scale[0]));
    const int32_t tall =
        sprite->scale[1] == abs32(sprite->scale[0]) ? wide : sized(scale, sprite->scale[1]);
    const atlas_bitmap_t *bitmap = &atlas->bitmaps[pose->first_bitmap];
    /* The smallest that need not be enlarged by more than a quarter. */
    const atlas_bitmap_t *last = bitmap + pose->bitmap_count - 1;
    while (bitmap < last && bitmap[1].scale + (bitmap[1].scale >> 2) >= wide)
        bitmap++;
    if (wide * ZOOM_QUARTERS > MOST_UNDERSIZE * mul16(bitmap->scale, most_zoom) &&
        !sprite->is_subject)
        return false;
    placed->has_smaller_bitmap = bitmap < last;
    const int32_t zoom_x = zoom_of(bitmap, wide, most_zoom);
    const int32_t zoom_y = tall == wide ? zoom_x : zoom_of(bitmap, tall, most_zoom);
#ifndef WITHOUT_STUNTS
    placed->atlas = atlas;
#endif
    placed->bitmap = bitmap;
    placed->turns = pose->turns;
    placed->width = whole(zoomed(bitmap->width, zoom_x));
    placed->height = whole(zoomed(bitmap->height, zoom_y));
    placed->left =
        whole(fine_x - zoomed(placed->is_mirrored ? bitmap->width - bitmap->foot_x : bitmap->foot_x,
                              zoom_x));
    placed->top = whole(fine_y + zoomed(bitmap->height - bitmap->foot_y, zoom_y)) - placed->height;
    placed->foot_line = whole(fine_y);
    placed->end_line =
        min32(placed->top + placed->height,
              sprite->slice >= 0 ? projector->skyline[sprite->slice] : projector->end_line);
    return placed->width > 0 && placed->left < CONSOLE_WIDTH && placed->left + placed->width > 0 &&
           placed->end_line > max32(placed->top, 0);
}
