#include "cli/game/replay_table.h"

#include "cli/game/widgets.h"
#include "formats/io/memory.h"

enum { ROW_HEIGHT = 10, READS_PER_FRAME = 4 };

typedef struct {
    hud_rect_t date, race, car, result;
} columns_t;

/* The race's column takes what the others leave. */
static columns_t columns_of(hud_rect_t row)
{
    const int32_t date = 17 * TEXT_SMALL;
    const int32_t car = 9 * TEXT_SMALL;
    const int32_t result = 13 * TEXT_SMALL;
    const int32_t race = row.width - date - car - result;
    return (columns_t){{row.x, row.y, date, row.height},
                       {row.x + date, row.y, race - TEXT_SMALL, row.height},
                       {row.x + date + race, row.y, car, row.height},
                       {row.x + row.width - result, row.y, result, row.height}};
}

static label_style_t left_in(hud_ink_t ink)
{
    return (label_style_t){TEXT_SMALL, ink, HUD_LEFT};
}

/* Returns the room that is left after it. */
static hud_rect_t show_tag(overlay_t *overlay, hud_rect_t rect, hud_ink_t ink, const char *text)
{
    const int32_t width = min32(label_width(text, TEXT_SMALL) + TEXT_SMALL, rect.width);
    label_show(overlay, rect, left_in(ink), "%s", text);
    return (hud_rect_t){rect.x + width, rect.y, rect.width - width, rect.height};
}

static void show_row(overlay_t *overlay, const kept_race_t *race, hud_rect_t row, bool is_here)
{
    const race_facts_t *facts = race->facts;
    const columns_t columns = columns_of(row);
    const hud_ink_t dim = is_here ? INK_WHITE : INK_GREY;
    hud_rect_t rest = columns.race;
    label_show(overlay, columns.date, left_in(is_here ? INK_GOLD : INK_CYAN), "%s",
               date_text(race->saved.tv_sec, time(NULL)).text);
    if (facts == NULL)
        return;
    if (!facts->can_be_played) {
        rest.width = row.x + row.width - rest.x;
        rest = show_tag(overlay, rest, is_here ? INK_GOLD : INK_RED, "UNREADABLE");
        label_show(overlay, rest, left_in(dim), "%s", facts->problem);
        return;
    }
    if (facts->is_assisted)
        rest = show_tag(overlay, rest, INK_CYAN, "ASSISTED");
    if (race->is_best)
        rest = show_tag(overlay, rest, INK_GREEN, "BEST");
    else if (kept_race_has_own_name(race))
        rest = show_tag(overlay, rest, INK_GOLD, kept_race_name(race).text);
    if (rest.width > 4 * TEXT_SMALL)
        rest = show_tag(overlay, rest, INK_WHITE, facts->track.text);
    if (rest.width > 6 * TEXT_SMALL)
        show_tag(overlay, rest, dim, facts->event.text);
    label_show(overlay, columns.car, left_in(INK_WHITE), "%s", facts->car.text);
    medal_show(overlay, facts->medal, hud_rect_inset(columns.result, TEXT_SMALL, 0));
    label_show(overlay, columns.result,
               (label_style_t){TEXT_SMALL, facts->has_finished ? INK_WHITE : dim, HUD_RIGHT}, "%s",
               facts->result.text);
}

static void show_headings(overlay_t *overlay, hud_rect_t row)
{
    const columns_t columns = columns_of(row);
    label_show(overlay, columns.date, left_in(INK_GOLD), "WHEN");
    label_show(overlay, columns.race, left_in(INK_GOLD), "RACE");
    label_show(overlay, columns.car, left_in(INK_GOLD), "CAR");
    label_show(overlay, columns.result, (label_style_t){TEXT_SMALL, INK_GOLD, HUD_RIGHT}, "RESULT");
}

void replay_table_show(overlay_t *overlay, kept_races_t *kept, list_t *list, hud_rect_t panel)
{
    const hud_rect_t inside = hud_rect_inset(panel, 3, 3);
    int32_t reads = 0;
    overlay_panel(overlay, panel);
    if (kept->count == 0) {
        label_show_wrapped(
            overlay, hud_rect_inset(panel, 20, panel.height / 2 - 12),
            (label_style_t){TEXT_USUAL, INK_WHITE, HUD_MIDDLE},
            "Nothing here yet.\nEvery race that you drive is kept, finished or not.");
        return;
    }
    list_show(
        overlay, list,
        (hud_rect_t){inside.x, inside.y + ROW_HEIGHT, inside.width, inside.height - ROW_HEIGHT},
        ROW_HEIGHT);
    show_headings(overlay, list_row_rect(list, list->top - 1));
    for (int32_t i = list->top; i < list->end; i++) {
        if (kept->races[i].facts == NULL && reads++ < READS_PER_FRAME)
            kept_race_facts(&kept->races[i]);
        show_row(overlay, &kept->races[i], list_row_rect(list, i), i == list->cursor);
    }
}

char *replay_table_describe(kept_race_t *race)
{
    const race_facts_t *facts = kept_race_facts(race);
    const race_text_t date = date_text(race->saved.tv_sec, time(NULL));
    if (!facts->can_be_played)
        return memory_format("%s: %s", date.text, facts->problem);
    return memory_format("%s: %s, %s\n%s%s%s: %s%s%s", date.text, facts->track.text,
                         facts->event.text, facts->driver.text,
                         facts->driver.text[0] != '\0' ? " in the " : "", facts->car.text,
                         facts->has_finished ? "" : "got to ", facts->result.text,
                         facts->problem[0] != '\0' ? " (the recording is cut short)" : "");
}
