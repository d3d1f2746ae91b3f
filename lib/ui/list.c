#include "lib/ui/list.h"

enum { SCROLL_BAR = -1, BAR_WIDTH = 5, ROWS_PER_NOTCH = 3, PADDING = 4, ARROW_WIDTH = 9 };

static int32_t rows_that_fit(const list_t *list)
{
    return list->row_height != 0 ? max32(1, list->rect.height / list->row_height) : 1;
}

static void scroll_to(list_t *list, int32_t top)
{
    list->top = clamp32(top, 0, max32(0, list->count - rows_that_fit(list)));
    list->end = min32(list->count, list->top + rows_that_fit(list));
    list->cursor = clamp32(list->cursor, list->top, max32(list->top, list->end - 1));
}

static void scroll_to_cursor(list_t *list)
{
    list->cursor = clamp32(list->cursor, 0, max32(0, list->count - 1));
    scroll_to(list, clamp32(list->top, list->cursor + 1 - rows_that_fit(list), list->cursor));
}

static void drag_bar(list_t *list, const overlay_t *overlay, const input_event_t *event)
{
    const int64_t down = overlay_point_at(overlay, event->x, event->y).y - list->rect.y * HUD_PIXEL;
    scroll_to(list, (int32_t)(down * list->count / max32(1, list->rect.height * HUD_PIXEL)) -
                        rows_that_fit(list) / 2);
}

void list_handle(list_t *list, const overlay_t *overlay, input_event_t *event)
{
    const overlay_target_t *target = event_take_target(overlay, list, event);
    const int32_t step = actions_way(event->actions, ACTION_UP, ACTION_DOWN);
    if (list->count == 0)
        return;
    if (target != NULL && target->index != SCROLL_BAR)
        list->cursor = target->index;
    else if (target != NULL && event->drags)
        drag_bar(list, overlay, event);
    if (event->wheel != 0)
        scroll_to(list, list->top - ROWS_PER_NOTCH * event->wheel);
    /* A held key stops at the end. */
    list->cursor =
        event->is_repeat ? list->cursor + step : (list->cursor + list->count + step) % list->count;
    list->cursor +=
        rows_that_fit(list) * actions_way(event->actions, ACTION_CAMERA_UP, ACTION_CAMERA_DOWN) +
        list->count * actions_way(event->actions, ACTION_TO_START, ACTION_TO_END);
    scroll_to_cursor(list);
}

static bool scrolls(const list_t *list)
{
    return list->count > rows_that_fit(list);
}

hud_rect_t list_row_rect(const list_t *list, int32_t row)
{
    return (hud_rect_t){list->rect.x + PADDING, list->rect.y + (row - list->top) * list->row_height,
                        list->rect.width - 2 * PADDING - (scrolls(list) ? BAR_WIDTH : 0),
                        list->row_height};
}

static void show_bar(overlay_t *overlay, const list_t *list)
{
    const hud_rect_t rect = list->rect;
    const int32_t rows = rows_that_fit(list);
    const int32_t length = max32(6, rect.height * rows / list->count);
    const int32_t down =
        (int32_t)((int64_t)(rect.height - length) * list->top / (list->count - rows));
    const hud_rect_t bar = {rect.x + rect.width - BAR_WIDTH + 2, rect.y, 2, rect.height};
    overlay_fill(overlay, bar, (fill_style_t){INK_DIM, .opacity = PERCENT(50)});
    overlay_fill(overlay, (hud_rect_t){bar.x, bar.y + down, bar.width, length},
                 (fill_style_t){INK_CYAN, .opacity = ONE});
    overlay_add_target(overlay,
                       (overlay_target_t){hud_rect_inset(bar, -3, 0), list, .index = SCROLL_BAR});
}

void list_show(overlay_t *overlay, list_t *list, hud_rect_t rect, int32_t row_height)
{
    overlay->is_centred = true;
    list->rect = rect;
    list->row_height = row_height;
    scroll_to_cursor(list);
    for (int32_t row = list->top; row < list->end; row++) {
        const hud_rect_t whole = hud_rect_inset(list_row_rect(list, row), -PADDING, 0);
        if (row == list->cursor && !list->is_idle)
            overlay_fill(overlay, whole, FILL_CURSOR);
        overlay_add_target(overlay,
                           (overlay_target_t){whole, list, row, action_bit(ACTION_SELECT)});
    }
    if (scrolls(list))
        show_bar(overlay, list);
}

static void show_arrows(overlay_t *overlay, const list_t *list, int32_t row, hud_rect_t value,
                        int32_t size, bool can_be_pressed)
{
    const label_style_t style = {size, row == list->cursor ? INK_GOLD : INK_GREY, HUD_MIDDLE};
    const hud_rect_t left = {value.x - ARROW_WIDTH, value.y, ARROW_WIDTH, value.height};
    const hud_rect_t right = {value.x + value.width, value.y, ARROW_WIDTH, value.height};
    label_show(overlay, left, style, "<");
    label_show(overlay, right, style, ">");
    /* Anywhere else on the row turns it on too, unless it is to be pressed. */
    const hud_rect_t onward = can_be_pressed ? right : list_row_rect(list, row);
    overlay_add_target(overlay, (overlay_target_t){hud_rect_inset(onward, -PADDING, 0), list, row,
                                                   action_bit(ACTION_RIGHT)});
    overlay_add_target(overlay, (overlay_target_t){hud_rect_inset(left, -PADDING, 0), list, row,
                                                   action_bit(ACTION_LEFT)});
}

void list_show_row(overlay_t *overlay, const list_t *list, int32_t row, const panel_row_t *line)
{
    const hud_rect_t rect = list_row_rect(list, row);
    const bool is_here = row == list->cursor && !list->is_idle;
    const int32_t size = rect.height >= 10 ? TEXT_USUAL : TEXT_SMALL;
    const int32_t indent = max32(rect.width * 36 / 100, label_width(line->label, size));
    const hud_rect_t value = {rect.x + indent + ARROW_WIDTH, rect.y,
                              rect.width - indent - 2 * ARROW_WIDTH + PADDING / 2, rect.height};
    const hud_ink_t label_ink = is_here ? INK_WHITE : INK_CYAN;
    const hud_ink_t value_ink = is_here ? INK_GOLD : INK_WHITE;
    label_style_t style = {size, line->is_dim ? INK_GREY : label_ink, HUD_LEFT};
    label_show(overlay, rect, style, "%s", line->label);
    style = (label_style_t){label_width(line->value, size) <= value.width ? size : TEXT_SMALL,
                            line->is_dim ? INK_GREY : value_ink, HUD_MIDDLE};
    if (line->kind == PANEL_ROW_TEXT && is_here)
        label_show(overlay, value, style, "%s_",
                   text_tail(line->value, value.width / style.size - 1));
    else
        label_show(overlay, value, style, "%s", line->value);
    if (line->kind == PANEL_ROW_CHOICE && !line->is_dim)
        show_arrows(overlay, list, row, value, size, line->can_be_pressed);
    else if (line->kind != PANEL_ROW_BUTTON)
        overlay_add_target(
            overlay, (overlay_target_t){hud_rect_inset(rect, -PADDING, 0), list, .index = row});
}

void list_show_entry(overlay_t *overlay, const list_t *list, int32_t row, const char *label)
{
    const label_style_t style = {clamp32(list->row_height / 2, TEXT_SMALL, TEXT_LARGE),
                                 row == list->cursor ? INK_GOLD : INK_WHITE, HUD_MIDDLE};
    label_show(overlay, list_row_rect(list, row), style, "%s", label);
}

static bool is_enabled(const buttons_t *buttons, int32_t index)
{
    return (buttons->disabled >> index & 1) == 0;
}

int32_t buttons_handle(buttons_t *buttons, const overlay_t *overlay, input_event_t *event)
{
    const overlay_target_t *target = event_take_target(overlay, buttons, event);
    const int32_t way =
        actions_way(event->actions, ACTION_LEFT, ACTION_RIGHT) +
        (buttons->is_alone ? actions_way(event->actions, ACTION_UP, ACTION_DOWN) : 0);
    if (buttons->count == 0)
        return NO_BUTTON;
    buttons->cursor = ((target != NULL ? target->index : buttons->cursor) + buttons->count + way) %
                      buttons->count;
    return actions_have(event->actions, ACTION_SELECT) && is_enabled(buttons, buttons->cursor)
               ? buttons->cursor
               : NO_BUTTON;
}

void buttons_show(overlay_t *overlay, const buttons_t *buttons, hud_rect_t rect)
{
    enum { GAP = 2 };
    int32_t characters = 0;
    for (int32_t i = 0; i < buttons->count; i++)
        characters += label_width(buttons->labels[i], 1);
    const int32_t room = rect.width - GAP * (buttons->count - 1);
    const int32_t size =
        characters * TEXT_USUAL + 2 * PADDING * buttons->count <= room ? TEXT_USUAL : TEXT_SMALL;
    int32_t spare = room - characters * size;
    overlay->is_centred = true;
    for (int32_t i = 0; i < buttons->count; i++) {
        const int32_t padding = spare / (buttons->count - i);
        const bool is_here = i == buttons->cursor;
        const hud_ink_t ink = is_here ? INK_GOLD : INK_WHITE;
        rect.width = label_width(buttons->labels[i], size) + padding;
        overlay_fill(overlay, rect, is_here ? FILL_CURSOR : FILL_BUTTON);
        label_show(overlay, rect,
                   (label_style_t){size, is_enabled(buttons, i) ? ink : INK_GREY, HUD_MIDDLE}, "%s",
                   buttons->labels[i]);
        overlay_add_target(overlay,
                           (overlay_target_t){rect, buttons, i, action_bit(ACTION_SELECT)});
        rect.x += rect.width + GAP;
        spare -= padding;
    }
}
