#include "cli/game/help_page.h"

#include "cli/game/control_names.h"
#include "formats/settings/rebinding.h"
#include "lib/ui/page.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 50, MOST_ROW_HEIGHT = 11, PADDING = 5, TEXT_TINY = 3 };
enum { ONE_COLUMN_LINES = 19, ONE_COLUMN_WIDTH = 300 };

typedef struct {
    const help_line_t *line;
    int32_t seat;
} entry_t;

static const help_line_t common_lines[] = {
    {.meaning = "ANYWHERE"},
    {"FULL SCREEN", .actions = {HELP_KEY(FULL_SCREEN)}},
    {"SCREENSHOT", .actions = {HELP_KEY(SCREENSHOT)}},
    {"PC, 32X OR MEGA-CD", .actions = {HELP_KEY(MODEL)}},
    {"KM/H OR MPH", .actions = {HELP_KEY(UNITS)}},
    {"FRAME COUNTER", .actions = {HELP_KEY(FRAME_COUNTER)}},
};

static void add_text(help_text_t *list, const char *text)
{
    const size_t length = strlen(list->text);
    const size_t added = strnlen(text, sizeof list->text - 1 - length);
    memcpy(list->text + length, text, added);
    list->text[length + added] = '\0';
}

static void append(help_text_t *list, const char *separator, const char *text)
{
    add_text(list, *list->text != '\0' && *text != '\0' ? separator : "");
    add_text(list, text);
}

/* On a split screen, player 1 does without the keys that player 2 has. */
static bool is_lost(const game_session_t *game, const bindings_t *bindings, int32_t action,
                    const control_t *control)
{
    return game->keyboard.is_shared && bindings == &game->settings.keys &&
           action < RACING_ACTIONS &&
           (bindings_find_conflict(&game->settings.second_keys, action, control) != NO_ACTION ||
            bindings_use(&game->settings.second_keys, action, control));
}

static control_text_t nth_label(const game_session_t *game, const bindings_t *bindings,
                                actions_t actions, size_t nth)
{
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        const size_t count =
            actions_have(actions, (action_t)action) ? bindings_count(bindings, action) : 0;
        for (size_t slot = 0; slot < count; slot++) {
            const control_t *control = &bindings->controls[action][slot];
            if (!is_lost(game, bindings, action, control) && nth-- == 0)
                return control_label(control);
        }
    }
    return (control_text_t){""};
}

/* A word that they share is said once: "Stick left / right", or "Left / Right arrow". */
static void append_pair(help_text_t *list, control_text_t first, const char *second)
{
    char *space = strrchr(first.text, ' ');
    const char *other_space = strrchr(second, ' ');
    const size_t stem = space != NULL ? (size_t)(space + 1 - first.text) : 0;
    if (strncmp(first.text, second, stem) == 0)
        second += stem;
    else if (space != NULL && other_space != NULL && strcmp(space, other_space) == 0)
        *space = '\0';
    append(list, ", ", first.text);
    append(list, *first.text != '\0' ? " / " : ", ", second);
}

help_text_t help_keys(const game_session_t *game, const bindings_t *keys, const help_line_t *line,
                      size_t most)
{
    help_text_t list = {""};
    for (size_t nth = 0; nth < most; nth++)
        append_pair(&list, nth_label(game, keys, line->actions[0], nth),
                    nth_label(game, keys, line->actions[1], nth).text);
    return list;
}

help_text_t help_device_controls(const game_session_t *game, int32_t seat, const help_line_t *line)
{
    device_info_t devices[MAX_DEVICES];
    const size_t count =
        pads_list(game->pads, game->keyboard.is_shared ? seat : EVERY_SEAT, devices);
    help_text_t list = {""};
    for (size_t i = 0; i < count && *list.text == '\0'; i++)
        list = help_keys(game, devices[i].bindings, line, 1);
    return list;
}

help_text_t help_key_name(const game_session_t *game, action_t action)
{
    return help_keys(game, &game->settings.keys, &(help_line_t){.actions = {action_bit(action)}},
                     1);
}

bool help_page_handle(game_session_t *game, const input_event_t *event)
{
    input_event_t own = *event;
    event_take_target(&game->overlay, &game->help, &own);
    const bool asks = actions_have(own.actions, ACTION_HELP);
    const actions_t leaving = action_bit(ACTION_QUIT) | action_bit(ACTION_BACK) |
                              action_bit(ACTION_SELECT) | action_bit(ACTION_PAUSE);
    if (!game->shows_help)
        return game->shows_help = asks;
    game->shows_help = !asks && !own.clicks && (own.actions & leaving) == 0;
    return true;
}

static bool is_heading(const help_line_t *line)
{
    return line->actions[0] == 0 && line->keys == NULL;
}

static help_text_t text_of(const game_session_t *game, entry_t entry, size_t most_keys)
{
    const bindings_t *keys = entry.seat == 0 ? &game->settings.keys : &game->settings.second_keys;
    help_text_t list = help_keys(game, keys, entry.line, most_keys);
    append(&list, ", ", entry.line->keys != NULL ? entry.line->keys : "");
    append(&list, ", ", help_device_controls(game, entry.seat, entry.line).text);
    return list;
}

static void show_entry(game_session_t *game, entry_t entry, hud_rect_t row, int32_t usual_size)
{
    overlay_t *overlay = &game->overlay;
    const help_line_t *line = entry.line;
    if (is_heading(line)) {
        overlay_fill(overlay, hud_rect_inset(row, -2, 0),
                     (fill_style_t){{0x2C4496, 0x1A2664}, ONE, .shape = FILL_SLANTED});
        label_show(overlay, row, (label_style_t){usual_size, INK_CYAN, HUD_LEFT}, "%s",
                   line->meaning);
        return;
    }
    /* Spare keys are left out, and then the letters are made smaller. */
    size_t most_keys = MAX_CONTROLS;
    const int32_t meaning_width = label_width(line->meaning, 1) + 1;
    help_text_t keys = text_of(game, entry, most_keys);
    while (most_keys > 1 && (label_width(keys.text, 1) + meaning_width) * TEXT_SMALL > row.width)
        keys = text_of(game, entry, --most_keys);
    const int32_t size =
        clamp32(row.width / (label_width(keys.text, 1) + meaning_width), TEXT_TINY, usual_size);
    label_show(overlay, row, (label_style_t){size, INK_WHITE, HUD_LEFT}, "%s", line->meaning);
    row.x += meaning_width * size;
    row.width -= meaning_width * size;
    label_show(overlay, row, (label_style_t){size, INK_GOLD, HUD_RIGHT}, "%s", keys.text);
}

/* Leaves out what has no control. */
static void add_entry(const game_session_t *game, entry_t entries[MOST_LINES], int32_t *count,
                      entry_t entry)
{
    if (*count < MOST_LINES && (is_heading(entry.line) || *text_of(game, entry, 1).text != '\0'))
        entries[(*count)++] = entry;
}

/* On a split screen, the lines about driving come again for player 2. Returns how many there are.
 */
static int32_t gather_entries(const game_session_t *game, entry_t entries[MOST_LINES])
{
    static const help_line_t second_player = {.meaning = "PLAYER 2"};
    const help_t *help = &game->help;
    const bool has_two = game->is_racing && game->keyboard.is_shared;
    int32_t count = 0;
    for (size_t i = 0; i < help->count; i++)
        add_entry(game, entries, &count, (entry_t){&help->lines[i], 0});
    const int32_t heading = count;
    add_entry(game, entries, &count, (entry_t){&second_player, 1});
    for (size_t i = 0; has_two && i < help->count; i++) {
        const help_line_t *line = &help->lines[i];
        if (line->actions[0] != 0 && line->actions[0] >> DRIVING_ACTIONS == 0 && line->keys == NULL)
            add_entry(game, entries, &count, (entry_t){line, 1});
    }
    count = count > heading + 1 ? count : heading;
    for (size_t i = 0; i < COUNT_OF(common_lines); i++)
        add_entry(game, entries, &count, (entry_t){&common_lines[i], 0});
    return count;
}

/* The first line of the second column: the heading that is nearest half way, if there is room. */
static int32_t find_break(const entry_t entries[], int32_t count)
{
    const int32_t half = (count + 1) / 2;
    for (int32_t rows = half; rows <= MOST_LINES / 2 && rows < count; rows++) {
        if (is_heading(entries[rows].line))
            return rows;
        if (is_heading(entries[count - rows].line))
            return count - rows;
    }
    return half;
}

static void show_page(game_session_t *game)
{
    static const hint_t hints[] = {{"ESC", "CLOSE", ACTION_QUIT}};
    overlay_t *overlay = &game->overlay;
    entry_t entries[MOST_LINES];
    const int32_t count = gather_entries(game, entries);
    const int32_t columns = count <= ONE_COLUMN_LINES ? 1 : 2;
    const int32_t starts[] = {0, columns == 1 ? count : find_break(entries, count), count};
    const int32_t rows = max32(max32(starts[1], count - starts[1]), 1);
    const hud_rect_t body = page_body(overlay);
    const int32_t row_height = min32(MOST_ROW_HEIGHT, (body.height - PADDING) / rows);
    const int32_t spare_width = columns == 1 ? max32(body.width - ONE_COLUMN_WIDTH, 0) : 0;
    const hud_rect_t panel = hud_rect_inset(body, spare_width / 2, 0);
    const int32_t width = panel.width / columns;
    const int32_t top = panel.y + min32((panel.height - rows * row_height) / 2, PADDING);
    char title[HUD_TEXT_BYTES];
    snprintf(title, sizeof title, "KEYS: %s", game->help.title);
    overlay_dim(overlay);
    page_show_title(overlay, title, NULL);
    overlay_fill(overlay, panel,
                 (fill_style_t){{0x141A4A, 0x080A22}, ONE, FILL_FRAMED, .edge = 0x3C78DC});
    for (int32_t i = 0; i < count; i++) {
        const int32_t column = i >= starts[1];
        const hud_rect_t row = {panel.x + column * width, top + (i - starts[column]) * row_height,
                                width, row_height};
        /* Stripes lead the eye from a meaning to its keys. */
        if ((i - starts[column]) % 2 == 0 && !is_heading(entries[i].line))
            overlay_fill(overlay, hud_rect_inset(row, PADDING - 2, 0),
                         (fill_style_t){{0x2C4496, 0x2C4496}, .opacity = PERCENT(22)});
        show_entry(game, entries[i], hud_rect_inset(row, PADDING, 0),
                   columns == 1 ? TEXT_USUAL : TEXT_SMALL);
    }
    page_show_hints(overlay, hints, COUNT_OF(hints));
}

void help_page_show(game_session_t *game)
{
    overlay_t *overlay = &game->overlay;
    game->shows_help &= game->help.title != NULL;
    if (game->shows_help) {
        show_page(game);
        return;
    }
    const help_text_t key = help_key_name(game, ACTION_HELP);
    const int32_t width = label_width(key.text, TEXT_SMALL) + label_width(" KEYS", TEXT_SMALL);
    /* A split screen's HUD comes lower. */
    const int32_t margin = game->viewport.is_split && !overlay->is_centred ? 70 : PAGE_MARGIN;
    const hud_rect_t rect = {overlay_width(overlay) - margin - width,
                             overlay->is_centred ? 213 : 216, width, overlay->is_centred ? 9 : 7};
    if (game->help.title == NULL || *key.text == '\0' || game->keyboard.is_binding)
        return;
    label_show(overlay, rect, (label_style_t){TEXT_SMALL, INK_GOLD, HUD_LEFT}, "%s", key.text);
    label_show(overlay, rect, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_RIGHT}, "KEYS");
    overlay_add_target(overlay,
                       (overlay_target_t){rect, &game->help, .actions = action_bit(ACTION_HELP)});
}
