#include "engine/hud/draw.h"

#include "engine/art/font.h"

void hud_string_add(hud_string_t *string, const char *text)
{
    while (*text != '\0' && string->length + 1 < sizeof string->text)
        string->text[string->length++] = *text++;
    string->text[string->length] = '\0';
}

void hud_string_add_number(hud_string_t *string, int32_t number, int32_t least_digits)
{
    char digits[12];
    char *first = &digits[sizeof digits - 1];
    *first = '\0';
    for (uint32_t rest = (uint32_t)number; rest != 0 || least_digits > 0; least_digits--) {
        const uint32_t tens = rest < 10 * UINT16_MAX ? quotient16(rest, 10) : rest / 10;
        *--first = (char)('0' + rest - 10 * tens);
        rest = tens;
    }
    hud_string_add(string, first);
}

void hud_string_add_time(hud_string_t *string, millis_t time)
{
    const uint32_t shown = (uint32_t)max32(0, time);
    const uint16_t minutes = quotient16(shown, 60000);
    const uint16_t rest = (uint16_t)(shown - minutes * 60000U);
    hud_string_add_number(string, minutes, 1);
    hud_string_add(string, ":");
    hud_string_add_number(string, quotient16(rest, 1000), 2);
    hud_string_add(string, ".");
    hud_string_add_number(string, remainder16(rest, 1000), 3);
}

void hud_string_add_gap(hud_string_t *string, millis_t gap)
{
    hud_string_add(string, gap < 0 ? "-" : "+");
    hud_string_add_number(string, abs32(gap) / 1000, 1);
    hud_string_add(string, ".");
    hud_string_add_number(string, abs32(gap) % 1000, 3);
}

void hud_string_add_name(hud_string_t *string, const char *name, int32_t most_characters)
{
    const char *end = name;
    for (int32_t room = most_characters * GLYPH_ADVANCE; *end != '\0';) {
        const char *next = end;
        room -= font_character_room(utf8_next(&next));
        if (room < 0)
            break;
        end = next;
    }
    while (name < end && string->length + 1 < sizeof string->text)
        string->text[string->length++] = *name++;
    string->text[string->length] = '\0';
}

static hud_item_t *add_item(scene_t *scene, hud_kind_t kind, int32_t anchor,
                            const int32_t points[4], hud_ink_t ink)
{
    if (scene->hud_count == scene->detail->hud_items)
        return NULL;
    hud_item_t *item = &scene->hud[scene->hud_count++];
    item->kind = kind;
    item->anchor = item->align = anchor;
    item->x = points[0];
    item->y = points[1];
    item->x1 = points[2];
    item->y1 = points[3];
    item->size = 0;
    item->top = ink.top;
    item->bottom = ink.bottom;
    if (HAS_LETTERING)
        item->transparency = item->lettering = 0;
    item->text[0] = '\0';
    return item;
}

hud_item_t *hud_text(scene_t *scene, int32_t anchor, int32_t x, int32_t y, int32_t size,
                     hud_ink_t ink, const char *text)
{
    hud_item_t *item =
        add_item(scene, HUD_TEXT, anchor, (int32_t[4]){x * HUD_PIXEL, y * HUD_PIXEL}, ink);
    if (item == NULL)
        return NULL;
    int32_t bytes = 0;
    for (; text[bytes] != '\0' && bytes + 1 < HUD_TEXT_BYTES; bytes++)
        item->text[bytes] = text[bytes];
    item->text[bytes] = '\0';
    item->size = size * HUD_PIXEL;
    /* A long name shrinks to fit. */
    const int32_t room = (HUD_MIN_WIDTH - 2 * HUD_MARGIN * HUD_PIXEL) * GLYPH_HEIGHT;
    if (mul16(item->size, bytes * GLYPH_ADVANCE) > room)
        item->size = min32(item->size, room / max32(1, font_text_width(item->text)));
    return item;
}

void hud_line(scene_t *scene, int32_t anchor, const int32_t ends[4], int32_t width, hud_ink_t ink)
{
    hud_item_t *item = add_item(scene, HUD_LINE, anchor, ends, ink);
    if (item != NULL)
        item->size = width;
}

void hud_bar(scene_t *scene, int32_t anchor, const int32_t corners[4], hud_ink_t ink)
{
    add_item(scene, HUD_BAR, anchor, corners, ink);
}
