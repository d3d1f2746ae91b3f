#include "ports/32x/model/occlusion.h"

enum {
    LEAST_OCCLUDER_PIXELS = 500,
    LEAST_BULKY_PIXELS = 1600,
    BULKY_ONE_IN = 7, /* the solid box is at least this much of it */
    LEAST_HIDDEN_PIXELS = 48,
    MARGIN = 2, /* for rounding, and for a pixel that takes its neighbour's texel */
};

bool occlusion_is_bulky(const placed_bitmap_t *placed)
{
    const atlas_bitmap_t *bitmap = placed->bitmap;
    const uint8_t *box = mars_bitmap_rows(placed) - SOLID_BYTES;
    const int32_t pairs = (box[SOLID_RIGHT] - box[SOLID_LEFT]) * (box[SOLID_END] - box[SOLID_TOP]);
    return placed->width * placed->height >= LEAST_BULKY_PIXELS &&
           4 * pairs * BULKY_ONE_IN >= bitmap->width * bitmap->height;
}

void occlusion_add(occluder_list_t *list, const placed_bitmap_t *placed)
{
    const atlas_bitmap_t *bitmap = placed->bitmap;
    if (list->count == MOST_OCCLUDERS || placed->width * placed->height < LEAST_OCCLUDER_PIXELS)
        return;
    const uint8_t *box = mars_bitmap_rows(placed) - SOLID_BYTES;
    const int32_t across = 2 * FINE * placed->width / bitmap->width;
    const int32_t down = 2 * FINE * placed->height / bitmap->height;
    const int32_t first = box[SOLID_LEFT] * across / FINE;
    const int32_t end = box[SOLID_RIGHT] * across / FINE;
    const int32_t left = placed->left + (placed->is_mirrored ? placed->width - end : first);
    const occluder_t occluder = {
        max32(left + MARGIN + 1, 0) & ~1,
        max32(placed->top + box[SOLID_TOP] * down / FINE + MARGIN + 1, 0) & ~1,
        min32(left + end - first - MARGIN, CONSOLE_WIDTH) & ~1,
        min32(placed->top + box[SOLID_END] * down / FINE - 1, placed->end_line) & ~1,
    };
    if (occluder.left < occluder.right &&
        (occluder.right - occluder.left) * (occluder.end - occluder.top) >= LEAST_OCCLUDER_PIXELS)
        list->occluders[list->count++] = occluder;
}

int32_t occlusion_floor_line(const occluder_list_t *list)
{
    int32_t line = CONSOLE_HEIGHT;
    for (const occluder_t *occluder = list->occluders; occluder < list->occluders + list->count;
         occluder++) {
        if (occluder->left == 0 && occluder->right == CONSOLE_WIDTH &&
            occluder->end == CONSOLE_HEIGHT)
            line = min32(line, occluder->top);
    }
    return line;
}

bool occlusion_test(occluder_choice_t *occluders, const occluder_list_t *list,
                    const placed_bitmap_t *placed)
{
    const occluder_t shown = {max32(placed->left, 0), max32(placed->top, 0),
                              min32(placed->left + placed->width, CONSOLE_WIDTH), placed->end_line};
    const int32_t area = (shown.right - shown.left) * (shown.end - shown.top);
    int32_t hidden[SPRITE_OCCLUDERS] = {0};
    *occluders = (occluder_choice_t){0};
    for (const occluder_t *occluder = list->occluders; occluder < list->occluders + list->count;
         occluder++) {
        const int32_t width =
            min32(occluder->right, shown.right) - max32(occluder->left, shown.left);
        if (width <= 0)
            continue;
        const int32_t pixels =
            width * (min32(occluder->end, shown.end) - max32(occluder->top, shown.top));
        if (pixels == area)
            return false;
        if (pixels < LEAST_HIDDEN_PIXELS)
            continue;
        /* They are kept in order, with the one that hides most first. */
        int32_t at = occluders->count;
        for (; at > 0 && hidden[at - 1] < pixels; at--) {
            if (at < SPRITE_OCCLUDERS) {
                hidden[at] = hidden[at - 1];
                occluders->occluders[at] = occluders->occluders[at - 1];
            }
        }
        if (at < SPRITE_OCCLUDERS) {
            hidden[at] = pixels;
            occluders->occluders[at] = (uint8_t)(occluder - list->occluders);
        }
        occluders->count = (uint8_t)min32(occluders->count + 1, SPRITE_OCCLUDERS);
    }
    return true;
}
