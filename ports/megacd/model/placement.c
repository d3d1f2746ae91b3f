#include "ports/megacd/model/placement.h"

enum {
    CLOSE = 16 * METRE,
    TAIL_INSET = CENTIMETRES(60),    /* a vehicle's bitmap stands this far ahead of its tail */
    NEAREST_TAIL = CENTIMETRES(450), /* at which its largest bitmap is at its greatest zoom */
    WIDEST_BEARING = PERCENT(60),
    MOST_TURNED_ZOOM = PERCENT(140), /* keeps one step above TRACE_SMALL_STEP at any angle */
};

static int32_t most_zoom_of(const atlas_t *atlas, int32_t art)
{
    const size_t pose = atlas->first_poses[atlas_index(art)];
    return pose < atlas->first_poses[atlas_index(art) + 1]
               ? atlas->bitmaps[atlas->poses[pose].first_bitmap].extra
               : 0;
}

static int32_t pixels_at(const projector_t *projector, length_t x, length_t z)
{
    return shift_down(projector_span(x, projector_scale(projector, z)), 8);
}

/* A bitmap stands at its vehicle's tail, which leaves the picture long before the nose does. So it
 * comes no nearer than it can be zoomed, and is kept level with the nose's inner corner. */
static bool place_close_vehicle(placed_bitmap_t *placed, const projector_t *projector,
                                const sprite_t *sprite)
{
    const art_t *art = art_describe(sprite->art);
    const length_t half_length = mul16(art->half_depth_cm, CENTIMETRES(1));
    const length_t true_tail = sprite->z - half_length + TAIL_INSET;
    const length_t tail = max32(true_tail, NEAREST_TAIL);
    const length_t widest = fixed_scale_roughly(tail, WIDEST_BEARING);
    const length_t nose = sprite->z + half_length;
    sprite_t moved = *sprite;
    moved.x = clamp32(sprite->x, -widest, widest);
    moved.z += tail - true_tail;
    const bool is_moved = moved.x != sprite->x || moved.z != sprite->z;
    /* It is still seen from the side that it would be. */
    if (is_moved)
        moved.yaw -= toward(side_of(sprite->x),
                            angle_of_slope(fixed_share(abs32(sprite->x), max32(sprite->z, METRE)) -
                                           fixed_share(abs32(moved.x), moved.z)));
    if (nose < PROJECTOR_NEAR || !atlas_place(placed, &mcd_art.atlas, projector, &moved,
                                              most_zoom_of(&mcd_art.atlas, sprite->art)))
        return false;
    if (moved.x != sprite->x)
        placed->left += pixels_at(projector, sprite->x - moved.x, tail);
    const int32_t side = side_of(sprite->x);
    const length_t corner = abs32(sprite->x + fixed_scale_roughly(half_length, sprite->shear_x)) -
                            mul16(art->half_width_cm, CENTIMETRES(1));
    if (corner > 0 && is_moved) {
        const int32_t edge = side < 0 ? CONSOLE_WIDTH / 2 - placed->left - placed->width
                                      : placed->left - CONSOLE_WIDTH / 2;
        const int32_t lag = edge - pixels_at(projector, corner, nose);
        if (lag > 0 || moved.z != sprite->z)
            placed->left -= toward(side, lag);
    }
    return placed->left < CONSOLE_WIDTH && placed->left + placed->width > 0;
}

bool mcd_place_object(placed_bitmap_t *placed, const mcd_painter_t *painter, const sprite_t *sprite)
{
    if (sprite->opacity < ONE / 8)
        return false;
    const atlas_t *atlas = art_is_own(sprite->art) ? painter->own_atlas : &mcd_art.atlas;
    const bool is_on_road = !(HAS_STUNTS && painter->has_stunts);
    if (sprite->art <= ART_TRUCK && sprite->z < CLOSE && !sprite->is_subject && is_on_road
            ? !place_close_vehicle(placed, &painter->projector, sprite)
            : !atlas_place(placed, atlas, &painter->projector, sprite,
                           most_zoom_of(atlas, sprite->art)))
        return false;
    placed->end_line = mcd_is_instrument(sprite)
                           ? min32(placed->top + placed->height, CONSOLE_HEIGHT)
                           : min32(placed->end_line, painter->ground.end_line);
    if (placed->end_line <= max32(placed->top, 0))
        return false;
    if (placed->turns && is_on_road) {
        const int32_t most = fixed_mul(placed->bitmap->width, MOST_TURNED_ZOOM);
        if (placed->width > most)
            mcd_shrink_object(placed, fixed_share(most, placed->width));
    }
    return true;
}

/* At least a pixel is left of any that there were. */
static int32_t shrunk(int32_t pixels, ratio_t ratio)
{
    return pixels > 0 ? max32(fixed_mul(pixels, ratio), 1) : 0;
}

void mcd_shrink_object(placed_bitmap_t *placed, ratio_t ratio)
{
    const int32_t x = clamp32(CONSOLE_WIDTH / 2, placed->left, placed->left + placed->width);
    const int32_t above = shrunk(placed->end_line - placed->top, ratio);
    /* One that runs off the side only gets lower, or more of it would come into view. */
    const bool is_cut = placed->left < 0 || placed->left + placed->width > CONSOLE_WIDTH;
    if (!is_cut || placed->turns || above < TILE_SIDE) {
        placed->width = shrunk(placed->width, ratio);
        placed->left = x - shrunk(x - placed->left, ratio);
    }
    placed->height = shrunk(placed->height, ratio);
    placed->top = placed->end_line - above;
}
