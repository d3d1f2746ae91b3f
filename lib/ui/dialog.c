#include "lib/ui/dialog.h"

#include "engine/art/utf8.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 280, PADDING = 8, HEADING_HEIGHT = 20, FIELD_HEIGHT = 15, MOST_LINES = 12 };

void dialog_ask(dialog_t *dialog, const char *title, const char *message,
                const char *const answers[], int32_t count)
{
    dialog_t asked = {.is_open = true, .buttons = {answers, .count = count, .is_alone = true}};
    snprintf(asked.title, sizeof asked.title, "%s", title);
    snprintf(asked.message, sizeof asked.message, "%s", message);
    *dialog = asked;
}

void dialog_prompt(dialog_t *dialog, const char *title, const char *message, const char *text,
                   size_t capacity)
{
    static const char *const answers[] = {"OK", "CANCEL"};
    input_event_t offer = {0};
    snprintf(offer.text, sizeof offer.text, "%s", text);
    dialog_ask(dialog, title, message, answers, COUNT_OF(answers));
    dialog->is_typing = dialog->is_untouched = true;
    dialog->capacity = capacity < sizeof dialog->text ? capacity : sizeof dialog->text;
    text_field_handle(dialog->text, dialog->capacity, &offer);
}

void text_field_handle(char *text, size_t capacity, const input_event_t *event)
{
    size_t end = event->erases ? (size_t)(text_tail(text, 1) - text) : strlen(text);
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

static void take_typing(dialog_t *dialog, const input_event_t *event)
{
    /* The space bar may be what opened it. */
    if (dialog->is_untouched && strcmp(event->text, " ") == 0)
        return;
    const bool types = event->text[0] != '\0';
    if (types && dialog->is_untouched)
        dialog->text[0] = '\0';
    dialog->is_untouched &= !types && !event->erases;
    text_field_handle(dialog->text, dialog->capacity, event);
    /* Enter confirms what has been typed, wherever the mouse has left the cursor. */
    if (types || event->erases)
        dialog->buttons.cursor = DIALOG_CONFIRMED;
}

int32_t dialog_handle(dialog_t *dialog, const overlay_t *overlay, const input_event_t *event)
{
    input_event_t own = *event;
    if (dialog->is_typing)
        take_typing(dialog, event);
    const int32_t button = buttons_handle(&dialog->buttons, overlay, &own);
    const bool cancels =
        actions_go_back(own.actions) || (dialog->is_typing && button > DIALOG_CONFIRMED);
    if (button == NO_BUTTON && !cancels)
        return DIALOG_WAITING;
    dialog->is_open = dialog->is_typing = false;
    return cancels ? DIALOG_CANCELLED : button;
}

static void show_field(overlay_t *overlay, const dialog_t *dialog, hud_rect_t rect)
{
    const hud_rect_t inside = hud_rect_inset(rect, 5, 3);
    const char *tail = text_tail(dialog->text, inside.width / TEXT_USUAL - 1);
    while (label_width(tail, TEXT_USUAL) + TEXT_USUAL > inside.width)
        utf8_next(&tail);
    overlay_fill(overlay, rect, (fill_style_t){{0, 0}, ONE, FILL_FRAMED, .edge = 0xFFD23C});
    if (dialog->is_untouched)
        overlay_fill(overlay,
                     (hud_rect_t){inside.x, inside.y, label_width(tail, TEXT_USUAL), inside.height},
                     (fill_style_t){{0x3C64C8, 0x243C8C}, .opacity = ONE});
    label_show(overlay, inside, (label_style_t){TEXT_USUAL, INK_WHITE, HUD_LEFT}, "%s_", tail);
}

void dialog_show(overlay_t *overlay, const dialog_t *dialog)
{
    if (!dialog->is_open)
        return;
    const int32_t inner = WIDTH - 2 * PADDING;
    const int32_t message_height =
        min32(label_line_count(dialog->message, inner, TEXT_USUAL), MOST_LINES) * (TEXT_USUAL + 3);
    const int32_t height = HEADING_HEIGHT + message_height + BUTTON_HEIGHT + 2 * PADDING +
                           (dialog->is_typing ? FIELD_HEIGHT + PADDING / 2 : 0);
    const hud_rect_t panel = {(overlay_width(overlay) - WIDTH) / 2, (OVERLAY_HEIGHT - height) / 2,
                              WIDTH, height};
    const int32_t x = panel.x + PADDING;
    const int32_t y = panel.y + HEADING_HEIGHT;
    overlay_dim(overlay);
    overlay_fill(overlay, panel,
                 (fill_style_t){{0x1C2260, 0x0C0E2C}, ONE, FILL_FRAMED, .edge = 0xFFD23C});
    label_show(overlay, (hud_rect_t){x, panel.y + 1, inner, HEADING_HEIGHT},
               (label_style_t){TEXT_LARGE, INK_GOLD, HUD_MIDDLE}, "%s", dialog->title);
    label_show_wrapped(overlay, (hud_rect_t){x, y, inner, message_height},
                       (label_style_t){TEXT_USUAL, INK_WHITE, HUD_MIDDLE}, dialog->message);
    if (dialog->is_typing)
        show_field(overlay, dialog,
                   (hud_rect_t){x, y + message_height + PADDING / 2, inner, FIELD_HEIGHT});
    buttons_show(overlay, &dialog->buttons,
                 (hud_rect_t){x, panel.y + height - PADDING - BUTTON_HEIGHT, inner, BUTTON_HEIGHT});
}
