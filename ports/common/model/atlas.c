#include "ports/common/model/atlas.h"

enum {
    ZOOM_ONE = 2048,
    MOST_STUNTING = 3, /* any smaller than it should be, and it would look like a toy */
    SLIGHT_ROLL = DEGREES(9),
    /* Further to the side than this, nothing can reach the screen. */
    FURTHEST_FINE = 4096 * FINE,
};

static int32_t misfit(const pose_t *pose, angle_t yaw, angle_t elevation, angle_t roll)
{
    const angle_t turning = abs32(roll) > SLIGHT_ROLL ? -TURN : TURN;
    return abs32(angle_wrap(yaw - pose->yaw)) + abs32(elevation - pose->elevation) +
           (pose->turns ? turning : 2 * abs32(angle_wrap(roll - pose->roll)));
}

/* How the sprite looks from the camera decides, which is not how it lies on the road. */
static const pose_t *choose_pose(const pose_t *pose, const pose_t *end, const sprite_t *sprite,
                                 bool *is_mirrored)
{
    const length_t z = max32(sprite->z, LENS_NEAR);
    const ratio_t bearing = toward(side_of(sprite->x), fixed_share(abs32(sprite->x), z));
    const ratio_t dip = toward(-side_of(sprite->y), fixed_share(abs32(sprite->y), z));
    const angle_t yaw = sprite->yaw + angle_of_slope(sprite->shear_x - bearing);
    const angle_t elevation = sprite->pitch + angle_of_slope(sprite->shear_y + dip);
    const pose_t *best = pose;
    for (int32_t least = INT32_MAX; pose < end; pose++) {
        const bool flips = pose->mirrors && angle_wrap(pose->roll != 0 ? sprite->roll : yaw) < 0;
        const int32_t error = flips ? misfit(pose, -yaw, elevation, -sprite->roll)
                                    : misfit(pose, yaw, elevation, sprite->roll);
        if (error < least) {
            least = error;
            best = pose;
            *is_mirrored = flips;
        }
    }
    return best;
}

static int32_t zoom_of(const cel_t *cel, int32_t scale, int32_t most_zoom)
{
    return scale * ZOOM_QUARTERS >= mul16(cel->scale, most_zoom)
               ? mul16(ZOOM_ONE / ZOOM_QUARTERS, most_zoom)
               : quotient16((uint32_t)scale * ZOOM_ONE, (uint16_t)cel->scale);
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

bool atlas_place(figure_t *figure, const atlas_t *atlas, const lens_t *lens, const sprite_t *sprite,
                 int32_t most_zoom)
{
    const pose_t *pose = &atlas->poses[atlas->first_poses[sprite->art]];
    const pose_t *end = &atlas->poses[atlas->first_poses[sprite->art + 1]];
    if (pose == end)
        return false;
    figure->is_mirrored = sprite->scale[0] < 0;
    if (pose + 1 < end)
        pose = choose_pose(pose, end, sprite, &figure->is_mirrored);
    length_t x = sprite->x;
    length_t y = sprite->y;
    length_t z = sprite->z;
    if (pose->lead_cm != 0) {
        const length_t lead = mul16(pose->lead_cm, CENTIMETRES(1));
        x -= fixed_scale(lead, sprite->shear_x);
        y -= fixed_scale(lead, sprite->shear_y);
        z -= lead;
    }
    if (z < LENS_NEAR)
        return false;
    const int32_t scale = lens_scale(lens, z);
    const int32_t fine_x = CONSOLE_WIDTH / 2 * FINE + lens_span(x, scale);
    int32_t fine_y = lens_fine_y(lens, y, scale);
    if (abs32(fine_x) > FURTHEST_FINE || abs32(fine_y) > FURTHEST_FINE)
        return false;
    /* What stands on ground that the lens has levelled off comes down with it. */
    if (sprite->slice >= 0)
        fine_y = max32(fine_y, lens->top_line * FINE);

    const int32_t wide = sized(scale, abs32(sprite->scale[0]));
    const int32_t tall =
        sprite->scale[1] == abs32(sprite->scale[0]) ? wide : sized(scale, sprite->scale[1]);
    const cel_t *cel = &atlas->cels[pose->first_cel];
    /* The smallest that need not be enlarged by more than a quarter. */
    const cel_t *last = cel + pose->cel_count - 1;
    while (cel < last && cel[1].scale + (cel[1].scale >> 2) >= wide)
        cel++;
    if (wide * ZOOM_QUARTERS > MOST_STUNTING * mul16(cel->scale, most_zoom) && !sprite->is_subject)
        return false;
    figure->has_smaller_cel = cel < last;
    const int32_t zoom_x = zoom_of(cel, wide, most_zoom);
    const int32_t zoom_y = tall == wide ? zoom_x : zoom_of(cel, tall, most_zoom);
    figure->cel = cel;
    figure->turns = pose->turns;
    figure->width = whole(zoomed(cel->width, zoom_x));
    figure->height = whole(zoomed(cel->height, zoom_y));
    figure->left = whole(
        fine_x - zoomed(figure->is_mirrored ? cel->width - cel->foot_x : cel->foot_x, zoom_x));
    figure->top = whole(fine_y + zoomed(cel->height - cel->foot_y, zoom_y)) - figure->height;
    figure->foot_line = whole(fine_y);
    figure->end_line = min32(figure->top + figure->height,
                             sprite->slice >= 0 ? lens->skyline[sprite->slice] : lens->end_line);
    return figure->width > 0 && figure->left < CONSOLE_WIDTH && figure->left + figure->width > 0 &&
           figure->end_line > max32(figure->top, 0);
}
