#include "cli/game/widgets.h"

#include "engine/art/utf8.h"

#include <string.h>

enum { VALUE_CHARACTERS = 18, LABEL_CHARACTERS = 11 };

menu_command_t menu_items_handle(const menu_item_t choices[], int32_t count, int32_t *cursor,
                                 const input_event_t *event)
{
    *cursor = (*cursor + count + actions_way(event->actions, ACTION_UP, ACTION_DOWN)) % count;
    return actions_have(event->actions, ACTION_SELECT) ? choices[*cursor].command : MENU_NONE;
}

void menu_items_show(overlay_t *overlay, const menu_item_t choices[], int32_t count, int32_t cursor,
                     int32_t y)
{
    for (int32_t i = 0; i < count; i++)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, y + 13 * i, 7, i == cursor ? INK_GOLD : INK_WHITE,
                     i == cursor ? "> %s <" : "%s", choices[i].label);
}

void scores_show(overlay_t *overlay, const high_scores_t *scores, int32_t place, int32_t anchor,
                 int32_t x, int32_t y)
{
    if (scores->count != 0)
        overlay_text(overlay, anchor, -1, x, y, 5, INK_CYAN, "HIGH SCORES");
    for (int32_t i = 0; i < (int32_t)scores->count; i++) {
        const high_score_t *entry = &scores->entries[i];
        hud_string_t name = {0};
        hud_string_add_name(&name, entry->name, 10);
        overlay_text(overlay, anchor, -1, x, y + 9 * (i + 1), 5,
                     i + 1 == place ? INK_GREEN : INK_WHITE, "%2d %8d %s", (int)i + 1,
                     (int)entry->score, name.text);
    }
}

/* Where a text's last few characters begin. */
static const char *tail_of(const char *text, int32_t characters)
{
    const char *tail = text + strlen(text);
    while (tail > text && characters > 0)
        characters -= (*--tail & 0xC0) != 0x80;
    return tail;
}

void line_show(overlay_t *overlay, const panel_row_t *line, bool is_here, int32_t y, int32_t size)
{
    const int32_t x = HUD_MARGIN + LABEL_CHARACTERS * size;
    const hud_ink_t usual = line->is_dim ? INK_DIM : INK_CYAN;
    const hud_ink_t ink = line->is_dim ? INK_DIM : INK_WHITE;
    hud_string_t value = {0};
    hud_string_add_name(
        &value, line->kind == PANEL_ROW_TEXT ? tail_of(line->value, VALUE_CHARACTERS) : line->value,
        VALUE_CHARACTERS);
    if (is_here)
        hud_text(overlay->scene, HUD_LEFT, HUD_MARGIN - size - 2, y, size, INK_GOLD, ">");
    hud_text(overlay->scene, HUD_LEFT, HUD_MARGIN, y, size,
             is_here && !line->is_dim ? INK_GOLD : usual, line->label);
    if (is_here && !line->is_dim && line->kind != PANEL_ROW_BUTTON)
        overlay_text(overlay, HUD_LEFT, -1, x, y, size, INK_GOLD,
                     line->kind == PANEL_ROW_TEXT ? "  %s_" : "< %s >", value.text);
    else
        overlay_text(overlay, HUD_LEFT, -1, x, y, size, ink, "  %s", value.text);
}

void text_field_handle(char *text, size_t capacity, const input_event_t *event)
{
    size_t end = event->erases ? (size_t)(tail_of(text, 1) - text) : strlen(text);
    for (const char *next = event->text; *next != '\0';) {
        const char *first = next;
        const bool is_printable = utf8_next(&next) >= ' ';
        const size_t size = (size_t)(next - first);
        if (is_printable && end + size < capacity) {
            memcpy(text + end, first, size);
            end += size;
        }
    }
    text[end] = '\0';
}

void paragraph_show(overlay_t *overlay, hud_ink_t ink, const char *text)
{
    enum { MOST_LINES = 5, LINE_BYTES = HUD_TEXT_BYTES - 1 };
    const char *starts[MOST_LINES + 1] = {text};
    int32_t count = 0;
    for (; count < MOST_LINES && *starts[count] != '\0'; count++) {
        const size_t length = strnlen(starts[count], LINE_BYTES + 1);
        size_t end = length > LINE_BYTES ? LINE_BYTES : 0;
        while (end > 0 && starts[count][end - 1] != ' ')
            end--;
        if (end == 0)
            end = length > LINE_BYTES ? LINE_BYTES : length;
        starts[count + 1] = starts[count] + end;
    }
    for (int32_t i = 0; i < count; i++)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, 219 - 7 * (count - i), 4, ink, "%.*s",
                     (int)(starts[i + 1] - starts[i]), starts[i]);
}
