#include "ports/32x/model/cover.h"

enum {
    LEAST_COVER_PIXELS = 500,
    LEAST_BULKY_PIXELS = 1600,
    BULKY_ONE_IN = 7, /* the solid box is at least this much of it */
    LEAST_HIDDEN_PIXELS = 48,
    MARGIN = 2, /* for rounding, and for a pixel that takes its neighbour's texel */
};

bool cover_is_bulky(const figure_t *figure)
{
    const cel_t *cel = figure->cel;
    const uint8_t *box = &mars_art.texels[cel->data - SOLID_BYTES];
    const int32_t pairs = (box[SOLID_RIGHT] - box[SOLID_LEFT]) * (box[SOLID_END] - box[SOLID_TOP]);
    return figure->width * figure->height >= LEAST_BULKY_PIXELS &&
           4 * pairs * BULKY_ONE_IN >= cel->width * cel->height;
}

void cover_add(cover_list_t *list, const figure_t *figure)
{
    const cel_t *cel = figure->cel;
    if (list->count == MOST_COVERS || figure->width * figure->height < LEAST_COVER_PIXELS)
        return;
    const uint8_t *box = &mars_art.texels[cel->data - SOLID_BYTES];
    const int32_t across = 2 * FINE * figure->width / cel->width;
    const int32_t down = 2 * FINE * figure->height / cel->height;
    const int32_t first = box[SOLID_LEFT] * across / FINE;
    const int32_t end = box[SOLID_RIGHT] * across / FINE;
    const int32_t left = figure->left + (figure->is_mirrored ? figure->width - end : first);
    const cover_t cover = {
        max32(left + MARGIN + 1, 0) & ~1,
        max32(figure->top + box[SOLID_TOP] * down / FINE + MARGIN + 1, 0) & ~1,
        min32(left + end - first - MARGIN, CONSOLE_WIDTH) & ~1,
        min32(figure->top + box[SOLID_END] * down / FINE - 1, figure->end_line) & ~1,
    };
    if (cover.left < cover.right &&
        (cover.right - cover.left) * (cover.end - cover.top) >= LEAST_COVER_PIXELS)
        list->covers[list->count++] = cover;
}

bool cover_screen(screen_t *screen, const cover_list_t *list, const figure_t *figure)
{
    const cover_t shown = {max32(figure->left, 0), max32(figure->top, 0),
                           min32(figure->left + figure->width, CONSOLE_WIDTH), figure->end_line};
    const int32_t area = (shown.right - shown.left) * (shown.end - shown.top);
    int32_t hidden[FIGURE_COVERS] = {0};
    *screen = (screen_t){0};
    for (const cover_t *cover = list->covers; cover < list->covers + list->count; cover++) {
        const int32_t width = min32(cover->right, shown.right) - max32(cover->left, shown.left);
        if (width <= 0)
            continue;
        const int32_t pixels =
            width * (min32(cover->end, shown.end) - max32(cover->top, shown.top));
        if (pixels == area)
            return false;
        if (pixels < LEAST_HIDDEN_PIXELS)
            continue;
        /* They are kept in order, with the one that hides most first. */
        int32_t at = screen->count;
        for (; at > 0 && hidden[at - 1] < pixels; at--) {
            if (at < FIGURE_COVERS) {
                hidden[at] = hidden[at - 1];
                screen->covers[at] = screen->covers[at - 1];
            }
        }
        if (at < FIGURE_COVERS) {
            hidden[at] = pixels;
            screen->covers[at] = (uint8_t)(cover - list->covers);
        }
        screen->count = (uint8_t)min32(screen->count + 1, FIGURE_COVERS);
    }
    return true;
}
