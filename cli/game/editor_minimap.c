/* The editor's minimap. */
#include "cli/game/screens.h"

#include <math.h>

enum {
    SIDE = 80 * HUD_PIXEL,
    PEN_WIDTH = 10,
    BORDER = 2 * HUD_PIXEL,
    MIDDLE_X = -BORDER - SIDE / 2,
    MIDDLE_Y = BORDER + SIDE / 2,
    LEAST_SPAN_METRES = 512,
    MOST_SPAN_METRES = 6000, /* past this it shows only what is round the caret */
};

typedef struct {
    overlay_t *overlay;
    double middle[2], span_m;
} map_view_t;

static map_view_t fit_view(overlay_t *overlay, const editor_map_line_t lines[], size_t count)
{
    map_view_t view = {overlay, .span_m = LEAST_SPAN_METRES};
    double caret[2] = {0};
    for (size_t axis = 0; axis < 2; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (const editor_map_line_t *line = lines; line < lines + count; line++) {
            low = fmin(low, fmin(line->from[axis], line->to[axis]));
            high = fmax(high, fmax(line->from[axis], line->to[axis]));
            caret[axis] = line->kind == MAP_LINE_CARET ? line->to[axis] : caret[axis];
        }
        view.middle[axis] = (low + high) / 2;
        view.span_m = fmax(view.span_m, high - low + 2 * CELL_METRES);
    }
    return view.span_m <= MOST_SPAN_METRES
               ? view
               : (map_view_t){overlay, {caret[0], caret[1]}, MOST_SPAN_METRES};
}

static void draw(const map_view_t *view, const editor_map_line_t *line, hud_ink_t ink)
{
    int32_t ends[4];
    for (size_t i = 0; i < 4; i++) {
        const double share =
            ((i < 2 ? line->from : line->to)[i % 2] - view->middle[i % 2]) / view->span_m;
        if (fabs(share) > 0.501)
            return;
        ends[i] = (i % 2 == 0 ? MIDDLE_X : MIDDLE_Y) + (int32_t)lround(share * SIDE);
    }
    hud_line(view->overlay->scene, HUD_RIGHT, ends, PEN_WIDTH, ink);
}

void editor_minimap_show(overlay_t *overlay, const bytes_t *plan)
{
    const hud_ink_t inks[MAP_LINE_KINDS] = {INK_RED, INK_WHITE, INK_GREEN, INK_GOLD, INK_CYAN};
    const editor_map_line_t *lines = (const editor_map_line_t *)(const void *)plan->data;
    const size_t count = plan->size / sizeof *lines;
    const map_view_t view = fit_view(overlay, lines, count);
    /* The first to be added is on top. */
    for (size_t i = count; i > 0; i--)
        draw(&view, &lines[i - 1], inks[lines[i - 1].kind]);
    overlay->dimmed_corner = (SIDE + 2 * BORDER) / HUD_PIXEL;
}
