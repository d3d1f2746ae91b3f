/* A film's caption, the driver's name, and the larger HUD of a split screen. */
#include "engine/art/font.h"
#include "engine/hud/hud.h"

enum { FOOT_Y = 214, LOWEST_Y = 222, CAPTION_SIZE = 9, NAME_SIZE = 7, BETWEEN_INSTRUMENTS = 128 };

/* A console's text cannot shrink, and this much of it fits between the instruments. */
enum { LINE_CHARACTERS = 16, MOST_LINES = 4 };

static bool fits_between_instruments(const char *text, int32_t size)
{
    return font_text_room(text) * size <= BETWEEN_INSTRUMENTS * GLYPH_HEIGHT;
}

/* Returns the number of lines, or 0 if there would be too many. */
static int32_t wrap(hud_string_t lines[MOST_LINES], const char *text, bool keeps_words)
{
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        if (count == MOST_LINES)
            return 0;
        hud_string_t *line = &lines[count];
        line->length = 0;
        hud_string_add_name(line, text, LINE_CHARACTERS);
        size_t end = line->length;
        while (keeps_words && end > 0 && text[end] != ' ' && text[end] != '\0')
            end--;
        line->length = end > 0 ? end : line->length;
        line->text[line->length] = '\0';
        for (text += line->length; *text == ' ';)
            text++;
    }
    return count;
}

/* From its foot to that of the line above. On a Mega-CD, another font takes two rows of cells. */
static int32_t console_line_pitch(const scene_t *scene, const char *text)
{
    bool is_own_font = true;
    while (*text != '\0')
        is_own_font &= font_has(utf8_next(&text));
    if (scene->detail->has_plain_hud)
        return is_own_font ? 8 : 16;
    return is_own_font ? 10 : 13;
}

static int32_t add_wrapped_caption(scene_t *scene, const char *caption)
{
    hud_string_t lines[MOST_LINES];
    int32_t count = wrap(lines, caption, true);
    if (count == 0)
        count = wrap(lines, caption, false);
    int32_t y = count > 1 ? LOWEST_Y - 2 : FOOT_Y;
    while (count-- > 0) {
        hud_text(scene, HUD_MIDDLE, 0, y, 6, INK_WHITE, lines[count].text);
        y -= console_line_pitch(scene, lines[count].text);
    }
    return y;
}

/* Returns where the foot of a line above it would be. */
static int32_t add_caption(scene_t *scene, const char *caption)
{
    if (fits_between_instruments(caption, CAPTION_SIZE)) {
        hud_text(scene, HUD_MIDDLE, 0, FOOT_Y, CAPTION_SIZE, INK_WHITE, caption);
        return FOOT_Y - CAPTION_SIZE - 6;
    }
    if (scene->detail->is_narrow)
        return add_wrapped_caption(scene, caption);
    /* A long one goes under the instruments, and not between them. */
    hud_text(scene, HUD_MIDDLE, 0, LOWEST_Y, 5, INK_WHITE, caption);
    return FOOT_Y - 3;
}

void hud_add_titles(scene_t *scene, const frame_spec_t *spec)
{
    enum { NAME_CHARACTERS = 20 };
    const int32_t y = spec->caption != NULL ? add_caption(scene, spec->caption) : FOOT_Y;
    if (!spec->hud.shows_name)
        return;
    hud_string_t name = {0};
    hud_string_add_name(&name, spec->setup->entrants[spec->car].driver,
                        scene->detail->is_narrow ? LINE_CHARACTERS : NAME_CHARACTERS);
    if (name.length == 0) {
        hud_string_add(&name, "CAR ");
        hud_string_add_number(&name, spec->car, 1);
    }
    hud_text(scene, HUD_MIDDLE, 0, y, NAME_SIZE - !fits_between_instruments(name.text, NAME_SIZE),
             INK_GOLD, name.text);
}

static int32_t enlarged(int32_t length)
{
    return length * 8 / 5;
}

void hud_enlarge(scene_t *scene, int32_t count)
{
    enum { MESSAGES_TOP = 52 * HUD_PIXEL, MESSAGES_RISE = 16 * HUD_PIXEL, DROP = 28 * HUD_PIXEL };
    for (hud_item_t *item = scene->hud + count; item < scene->hud + scene->hud_count; item++) {
        item->y += DROP;
        item->y1 += DROP;
    }
    for (hud_item_t *item = scene->hud; item < scene->hud + count; item++) {
        /* Each keeps to the edge that it is at, and messages stay above the car. */
        int32_t shift = item->anchor == HUD_MIDDLE && item->y > MESSAGES_TOP ? -MESSAGES_RISE : 0;
        if (item->y > HUD_HEIGHT * 2 / 3)
            shift = HUD_HEIGHT - enlarged(HUD_HEIGHT);
        item->x = enlarged(item->x);
        item->x1 = enlarged(item->x1);
        item->y = enlarged(item->y) + shift;
        item->y1 = enlarged(item->y1) + shift;
        item->size = enlarged(item->size);
    }
}
