/* The gap to one ghost, and the ranking of them all. */
#include "engine/hud/hud.h"

enum {
    GAP_Y = 47,
    HIGH_RANKING_Y = 60,
    LOW_RANKING_Y = 114,
};

static bool has_ghosts(const frame_spec_t *spec)
{
    return HAS_GHOSTS && spec->ghosts != NULL;
}

/* Before that, the start lights are up and everyone is level. */
static bool is_under_way(const frame_spec_t *spec)
{
    if (entrant_is_logged(&spec->setup->entrants[spec->car]))
        return spec->before->cars[spec->car].timing.sector != 0;
    return spec->before->race.tick >= GREEN_LIGHT_TICK + SECONDS(1);
}

void hud_add_gaps(scene_t *scene, const frame_spec_t *spec)
{
    if (!has_ghosts(spec) || !hud_shows(&spec->hud, HUD_PART_GAP))
        return;
    const ghost_field_t *field = spec->ghosts;
    const bool is_plain = scene->detail->has_plain_hud;
    /* The result may be in its place. */
    if (field->gap == NO_GAP || spec->before->cars[spec->car].timing.status != STATUS_RACING ||
        !is_under_way(spec))
        return;
    hud_string_t line = {0};
    if (is_plain) {
        hud_string_add_name(&line, field->rival, HUD_NAME_CHARACTERS);
        hud_string_add(&line, " ");
    }
    hud_string_add_gap(&line, field->gap);
    hud_text(scene, HUD_MIDDLE, 0, GAP_Y, 7, field->gap > 0 ? INK_RED : INK_GREEN, line.text);
}

void hud_string_add_split_gap(hud_string_t *string, const frame_spec_t *spec)
{
    if (!has_ghosts(spec) || spec->ghosts->split_gap == NO_GAP)
        return;
    hud_string_add(string, "  ");
    hud_string_add_gap(string, spec->ghosts->split_gap);
}

/* It loses decimals to fit. */
static void add_short_gap(hud_string_t *string, millis_t gap, size_t room)
{
    hud_string_add_gap(string, clamp32(gap, -9999999, 9999999));
    if (string->length > room)
        string->length = string->text[room - 1] == '.' ? room - 1 : room;
    string->text[string->length] = '\0';
}

static void add_right_aligned(scene_t *scene, int32_t x, int32_t y, int32_t size, hud_ink_t ink,
                              const char *text)
{
    hud_item_t *item = hud_text(scene, HUD_LEFT, x, y, size, ink, text);
    if (item != NULL)
        item->align = HUD_RIGHT;
}

typedef struct {
    int32_t size, pitch;
    int32_t advance; /* the most for a name's character: another font is larger on a console */
    int32_t leaders, name_characters, gap_characters;
} ranking_style_t;

static void add_row(scene_t *scene, const ranking_style_t *style, const ranking_row_t *row,
                    int32_t digits, int32_t y)
{
    const hud_ink_t ink = row->is_followed ? INK_GOLD : INK_WHITE;
    const int32_t size = style->size;
    const int32_t name_x = HUD_MARGIN + 2 + digits * size + 2;
    const int32_t end_x =
        name_x + style->name_characters * style->advance + style->gap_characters * size + size / 2;
    hud_string_t text = {0};
    hud_string_add_number(&text, row->place, 1);
    add_right_aligned(scene, name_x - size, y, size, ink, text.text);
    text.length = 0;
    hud_string_add_name(&text, row->name, style->name_characters);
    hud_text(scene, HUD_LEFT, name_x, y, size,
             row->is_followed ? ink : hud_ink_of_paint(row->paint), text.text);
    const int32_t room = (end_x - name_x - (int32_t)text.length * size) / size;
    text.length = 0;
    if (row->gap != NO_GAP) {
        add_short_gap(&text, row->gap, (size_t)style->gap_characters);
    } else if (row->time != 0) {
        hud_string_add_time(&text, row->time);
        /* It loses its decimals to fit. */
        if ((int32_t)text.length >= room)
            text.text[text.length - 4] = '\0';
    }
    if (text.length != 0)
        add_right_aligned(scene, end_x, y, size, ink, text.text);
    hud_bar(scene, HUD_LEFT,
            (int32_t[4]){(HUD_MARGIN - 1) * HUD_PIXEL, (y - size - 1) * HUD_PIXEL - 2,
                         (end_x + 2) * HUD_PIXEL, (y + 1) * HUD_PIXEL + 2},
            row->is_followed ? (hud_ink_t){0x7A2A1E, 0x4A1420} : (hud_ink_t){0x262C58, 0x181C3C});
}

/* A plain HUD has room for the place alone. */
static void add_place(scene_t *scene, const ghost_field_t *field)
{
    const ranking_row_t *row = field->ranking;
    while (!row->is_followed)
        row++;
    hud_string_t text = {0};
    hud_string_add_number(&text, row->place, 1);
    hud_string_add(&text, "/");
    hud_string_add_number(&text, field->count + 1, 1);
    hud_text(scene, HUD_LEFT, HUD_MARGIN, 36, 5, INK_WHITE, text.text);
}

void hud_add_ranking(scene_t *scene, const frame_spec_t *spec)
{
    if (!has_ghosts(spec) || !hud_shows(&spec->hud, HUD_PART_RANKING))
        return;
    const ghost_field_t *field = spec->ghosts;
    if (scene->detail->has_plain_hud) {
        if (spec->setup->event.cars == 1)
            add_place(scene, field);
        return;
    }
    /* It goes below the messages if they could reach it: the names at a fork are the widest. */
    const int32_t least_width = spec->setup->event.mode == MODE_TRIAL ? 395 : 500;
    const bool is_high =
        field->picture_width * (HUD_HEIGHT / HUD_PIXEL) >= field->picture_height * least_width;
    static const ranking_style_t coarse = {6, 10, 7, 3, 8, 5};
    static const ranking_style_t fine = {4, 8, 4, RANKED_LEADERS, HUD_NAME_CHARACTERS, 6};
    const ranking_style_t *style = scene->detail->has_name_tags ? &fine : &coarse;
    const int32_t digits = 1 + (field->count >= 9) + (field->count >= 99) + (field->count >= 999);
    int32_t y = is_high ? HIGH_RANKING_Y : LOW_RANKING_Y;
    for (int32_t i = 0; i < field->ranking_count; i++) {
        const ranking_row_t *row = &field->ranking[i];
        if (i >= style->leaders && !row->is_followed)
            continue;
        add_row(scene, style, row, digits, y + 2 * (row->place > style->leaders + 1));
        y += style->pitch;
    }
}
