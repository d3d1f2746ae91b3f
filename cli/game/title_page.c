#include "cli/game/title_page.h"

enum { BANNER_Y = 10, BANNER_HEIGHT = 48, ENTRIES_Y = 72, ENTRY_HEIGHT = 13, ENTRIES_WIDTH = 124 };

const char *const title_entries[TITLE_ENTRY_COUNT] = {"RACE",        "SPLIT SCREEN",  "HOST A RACE",
                                                      "JOIN A RACE", "BUILD A TRACK", "REPLAYS",
                                                      "RECORDS",     "OPTIONS",       "QUIT"};

static void show_banner(overlay_t *overlay)
{
    static const hud_ink_t stripes[] = {
        {0xFFD23C, 0xFFD23C}, {0xFF7828, 0xFF7828}, {0xE6287C, 0xE6287C}};
    const hud_rect_t plate = {-HUD_MARGIN, BANNER_Y, 278, BANNER_HEIGHT};
    overlay_fill(overlay, plate,
                 (fill_style_t){{0x2A1464, 0x080A22}, PERCENT(96), .shape = FILL_SLANTED});
    for (int32_t i = 0; i < (int32_t)COUNT_OF(stripes); i++)
        overlay_fill(overlay,
                     (hud_rect_t){plate.x + plate.width - 6 + 8 * i, plate.y, 14, plate.height},
                     (fill_style_t){stripes[i], ONE, .shape = FILL_SLANTED});
    label_show(overlay, (hud_rect_t){HUD_MARGIN + 2, plate.y, 240, plate.height},
               (label_style_t){32, INK_GOLD, HUD_LEFT}, "CHICANE");
}

void title_page_show(overlay_t *overlay, list_t *entries)
{
    static const hint_t hints[] = {{"ESC", "QUIT", ACTION_QUIT},
                                   {"ENTER", "CHOOSE", ACTION_SELECT},
                                   {"UP DOWN", "MOVE", ACTION_COUNT}};
    const hud_rect_t panel = {HUD_MARGIN, ENTRIES_Y, ENTRIES_WIDTH,
                              TITLE_ENTRY_COUNT * ENTRY_HEIGHT + 10};
    show_banner(overlay);
    page_show_hints(overlay, hints, COUNT_OF(hints));
    overlay_panel(overlay, panel);
    list_show(overlay, entries, hud_rect_inset(panel, 4, 5), ENTRY_HEIGHT);
    for (int32_t i = entries->top; i < entries->end; i++)
        list_show_entry(overlay, entries, i, title_entries[i]);
}
