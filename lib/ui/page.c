#include "lib/ui/page.h"

enum { TITLE_HEIGHT = 22, TITLE_SIZE = 10, CHEQUER = 4, HINTS_TOP = 211, HINT_GAP = 7 };

/* The corner that says which key gives help. */
enum { HELP_HINT_WIDTH = 42 };

static const fill_style_t band = {{0x1C1450, 0x080A22}, .opacity = ONE};

static fill_style_t plain(colour_t colour, ratio_t opacity)
{
    return (fill_style_t){{colour, colour}, .opacity = opacity};
}

/* A chequered flag that fades away from the right edge. */
static void show_chequers(overlay_t *overlay)
{
    enum { COLUMNS = 14, ROWS = 5 };
    for (int32_t column = 0; column < COLUMNS; column++) {
        for (int32_t row = column % 2; row < ROWS; row += 2)
            overlay_fill(overlay,
                         (hud_rect_t){overlay_width(overlay) - (column + 1) * CHEQUER,
                                      1 + row * CHEQUER, CHEQUER, CHEQUER},
                         plain(COLOUR_WHITE, PERCENT(70) * (COLUMNS - column) / COLUMNS *
                                                 (COLUMNS - column) / COLUMNS));
    }
}

void page_show_title(overlay_t *overlay, const char *title, const char *note)
{
    static const colour_t stripes[] = {0xFFD23C, 0xFF7828, 0xE6287C};
    const int32_t width = overlay_width(overlay);
    const hud_rect_t room = {HUD_MARGIN, 0, width - HUD_MARGIN - 52, TITLE_HEIGHT};
    const int32_t size = label_width(title, TITLE_SIZE) <= room.width ? TITLE_SIZE : TEXT_LARGE;
    const int32_t taken = label_width(title, size) + PAGE_MARGIN;
    overlay->is_centred = true;
    overlay_fill(overlay, (hud_rect_t){0, 0, width, TITLE_HEIGHT}, band);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(stripes); i++)
        overlay_fill(overlay, (hud_rect_t){0, TITLE_HEIGHT + i, width, 1}, plain(stripes[i], ONE));
    show_chequers(overlay);
    label_show(overlay, room, (label_style_t){size, INK_GOLD, HUD_LEFT}, "%s", title);
    if (note != NULL && taken < room.width)
        label_show(overlay, (hud_rect_t){room.x + taken, 0, room.width - taken, TITLE_HEIGHT},
                   (label_style_t){TEXT_SMALL, INK_CYAN, HUD_RIGHT}, "%s", note);
}

void page_show_hints(overlay_t *overlay, const hint_t hints[], int32_t count)
{
    const int32_t width = overlay_width(overlay);
    const int32_t height = OVERLAY_HEIGHT - HINTS_TOP;
    int32_t x = PAGE_MARGIN;
    overlay->is_centred = true;
    overlay_fill(overlay, (hud_rect_t){0, HINTS_TOP, width, height}, band);
    overlay_fill(overlay, (hud_rect_t){0, HINTS_TOP - 1, width, 1}, plain(0xE6287C, ONE));
    for (const hint_t *hint = hints; hint < hints + count; hint++) {
        const hud_rect_t key = {x, HINTS_TOP + 2, label_width(hint->key, TEXT_SMALL) + 6,
                                height - 4};
        const hud_rect_t meaning = {x + key.width + 2, key.y,
                                    label_width(hint->meaning, TEXT_SMALL), key.height};
        const int32_t end = meaning.x + meaning.width;
        if (end > width - HELP_HINT_WIDTH)
            return;
        overlay_fill(overlay, key,
                     (fill_style_t){{0x3C64C8, 0x243C8C}, ONE, .shape = FILL_SLANTED});
        label_show(overlay, key, (label_style_t){TEXT_SMALL, INK_GOLD, HUD_MIDDLE}, "%s",
                   hint->key);
        label_show(overlay, meaning, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_LEFT}, "%s",
                   hint->meaning);
        if (hint->action != ACTION_COUNT)
            overlay_add_target(overlay, (overlay_target_t){{x, HINTS_TOP, end - x, height},
                                                           .actions = action_bit(hint->action)});
        x = end + HINT_GAP;
    }
}

hud_rect_t page_body(const overlay_t *overlay)
{
    return (hud_rect_t){PAGE_MARGIN, PAGE_TOP, overlay_width(overlay) - 2 * PAGE_MARGIN,
                        PAGE_BOTTOM - PAGE_TOP};
}

const overlay_target_t *event_take_target(const overlay_t *overlay, const void *owner,
                                          input_event_t *event)
{
    const overlay_target_t *target =
        event->points ? overlay_target_at(overlay, event->x, event->y) : NULL;
    if (target == NULL || target->owner != owner)
        return NULL;
    event->actions |= event->clicks ? target->actions : 0;
    return target;
}

void page_handle(const overlay_t *overlay, input_event_t *event)
{
    event_take_target(overlay, NULL, event);
}
