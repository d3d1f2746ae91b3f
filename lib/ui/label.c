#include "lib/ui/label.h"

#include "engine/art/font.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_GAP = 3, MOST_LINE_BYTES = 511 };

/* The bytes of as many whole characters as fit both limits. `room` is in font units. */
static size_t fitting_bytes(const char *text, int32_t room, size_t most_bytes)
{
    const char *end = text;
    while (*end != '\0') {
        const char *next = end;
        room -= font_character_room(utf8_next(&next));
        if (room < 0 || (size_t)(next - text) > most_bytes)
            break;
        end = next;
    }
    return (size_t)(end - text);
}

static int32_t room_of(const char *text)
{
    return font_text_room(text) + GLYPH_ADVANCE - GLYPH_WIDTH;
}

int32_t label_width(const char *text, int32_t size)
{
    return room_of(text) * size / GLYPH_ADVANCE;
}

/* Text is drawn at a whole number of quarter pixels, which adds up along a line. */
static double drawn_share(const overlay_t *overlay, int32_t size)
{
    enum { SAMPLE = 128 };
    const picture_t sample = overlay_picture_size(overlay, (hud_rect_t){0, 0, SAMPLE, SAMPLE});
    const double quarters = 4.0 * size * sample.width / SAMPLE;
    return round(quarters) / quarters;
}

/* The bytes of the first characters that our font all has; or all lacks, with a space after them.
 */
static size_t run_bytes(const char *text)
{
    const char *end = text;
    const bool is_ours = font_has(utf8_next(&end));
    for (const char *next = end; *next != '\0' && font_has(utf8_next(&next)) == is_ours;)
        end = next;
    return (size_t)(end - text) + (*end == ' ');
}

/* An item of the HUD holds only so much, so a long line takes several. One character that our font
 * lacks puts its whole item in another, of unknown width, so there such characters go apart. */
static void add_items(overlay_t *overlay, overlay_point_t foot, label_style_t style,
                      const char *text)
{
    const int32_t most_room =
        ((HUD_MIN_WIDTH / HUD_PIXEL - 2 * HUD_MARGIN) / style.size - 1) * GLYPH_ADVANCE;
    const bool is_one_item = text[fitting_bytes(text, most_room, HUD_TEXT_BYTES - 1)] == '\0';
    while (*text != '\0') {
        char part[HUD_TEXT_BYTES] = {0};
        const size_t run = is_one_item ? sizeof part : run_bytes(text);
        const size_t size =
            fitting_bytes(text, most_room, run < sizeof part ? run : sizeof part - 1);
        memcpy(part, text, size);
        hud_item_t *item = hud_text(overlay->scene, HUD_LEFT, 0, 0, style.size, style.ink, part);
        if (item == NULL || size == 0)
            return;
        item->x = foot.x;
        item->y = foot.y;
        const int32_t width = label_width(part, style.size * HUD_PIXEL);
        /* Another font may need less room than it has been given. */
        if (is_one_item) {
            item->align = style.align;
            item->x += (width - style.size * HUD_PIXEL / 3) * (style.align + 1) / 2;
        }
        foot.x += (int32_t)lround(width * drawn_share(overlay, style.size));
        text += size;
    }
}

void label_show(overlay_t *overlay, hud_rect_t rect, label_style_t style, const char *format, ...)
{
    char text[MOST_LINE_BYTES + sizeof ".."];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, MOST_LINE_BYTES + 1, format, arguments);
    va_end(arguments);
    const int32_t room = rect.width * GLYPH_ADVANCE / style.size;
    if (room_of(text) > room)
        memcpy(text + fitting_bytes(text, room - 2 * GLYPH_ADVANCE, MOST_LINE_BYTES), "..",
               sizeof "..");
    const int32_t size = style.size * HUD_PIXEL;
    const int32_t spare = rect.width * HUD_PIXEL - label_width(text, size);
    const int32_t bearing = size * (GLYPH_ADVANCE - GLYPH_WIDTH) / GLYPH_ADVANCE / 2;
    add_items(overlay,
              (overlay_point_t){rect.x * HUD_PIXEL + spare * (style.align + 1) / 2 + bearing,
                                rect.y * HUD_PIXEL + (rect.height * HUD_PIXEL + size) / 2},
              style, text);
}

/* Returns the bytes of a line, and moves to the next. */
static int take_line(const char **text, int32_t width, int32_t size)
{
    const char *line = *text;
    const int32_t room = max32(width * GLYPH_ADVANCE / size, 2 * GLYPH_ADVANCE);
    const size_t most = fitting_bytes(line, room, strcspn(line, "\n"));
    size_t end = most;
    while (end > 0 && strchr(" \n", line[end]) == NULL)
        end--;
    end = end != 0 ? end : most;
    *text += end + (line[end] == ' ' || line[end] == '\n');
    return (int)end;
}

int32_t label_line_count(const char *text, int32_t width, int32_t size)
{
    int32_t count = 0;
    for (; *text != '\0'; count++)
        take_line(&text, width, size);
    return count;
}

int32_t label_show_wrapped(overlay_t *overlay, hud_rect_t rect, label_style_t style,
                           const char *text)
{
    const int32_t step = style.size + LINE_GAP;
    int32_t height = 0;
    for (; *text != '\0' && height + step <= rect.height; height += step) {
        const char *line = text;
        const int length = take_line(&text, rect.width, style.size);
        const bool is_cut_short = height + 2 * step > rect.height && *text != '\0';
        label_show(overlay, (hud_rect_t){rect.x, rect.y + height, rect.width, step}, style,
                   "%.*s%s", length, line, is_cut_short ? ".." : "");
    }
    return height;
}

const char *text_tail(const char *text, int32_t characters)
{
    const char *tail = text + strlen(text);
    while (tail > text && characters > 0)
        characters -= (*--tail & 0xC0) != 0x80;
    return tail;
}
