#include "cli/game/widgets.h"

#include "formats/io/memory.h"
#include "formats/io/time_text.h"

#include <stdlib.h>
#include <string.h>

void scores_show(overlay_t *overlay, const high_scores_t *scores, int32_t place, hud_rect_t rect)
{
    enum { STEP = 11, SCORE_WIDTH = 9 * TEXT_USUAL };
    hud_rect_t line = {rect.x, rect.y, rect.width, STEP};
    label_show(overlay, line, (label_style_t){TEXT_USUAL, INK_GOLD, HUD_MIDDLE}, "HIGH SCORES");
    for (int32_t i = 0; i < min32((int32_t)scores->count, rect.height / STEP - 1); i++) {
        const high_score_t *entry = &scores->entries[i];
        line.y += STEP;
        if (i + 1 == place)
            overlay_fill(overlay, hud_rect_inset(line, -3, 0), FILL_CURSOR);
        label_show(overlay, (hud_rect_t){line.x, line.y, line.width - SCORE_WIDTH, STEP},
                   (label_style_t){TEXT_USUAL, i + 1 == place ? INK_GOLD : INK_CYAN, HUD_LEFT},
                   "%2d %s", (int)i + 1, entry->name[0] != '\0' ? entry->name : "---");
        label_show(overlay, line, (label_style_t){TEXT_USUAL, INK_WHITE, HUD_RIGHT}, "%d",
                   (int)entry->score);
    }
}

hud_ink_t medal_ink(medal_t medal)
{
    static const hud_ink_t inks[] = {
        {0xFFF45A, 0xFFB414}, {0xF4F8FF, 0x96A0B9}, {0xF5AA69, 0xC3692D}, {0xFFFFFF, 0xC4DCFF}};
    return inks[medal];
}

void medal_show(overlay_t *overlay, medal_t medal, hud_rect_t line)
{
    const int32_t x = (line.x + 3) * HUD_PIXEL;
    const int32_t y = line.y * HUD_PIXEL + line.height * HUD_PIXEL / 2;
    if (medal != MEDAL_NONE)
        hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){x, y, x, y}, 5 * HUD_PIXEL,
                 medal_ink(medal));
}

/* It has no height if there is no room. */
static hud_rect_t take_line(hud_rect_t *rest, int32_t size)
{
    const int32_t step = 2 * size <= rest->height ? 2 * size : 0;
    const hud_rect_t line = {rest->x, rest->y, rest->width, step};
    rest->y += step;
    rest->height -= step;
    return line;
}

void figure_show(overlay_t *overlay, hud_rect_t *rest, label_style_t style, const char *label,
                 const char *figure)
{
    hud_rect_t line = take_line(rest, style.size);
    if (line.height == 0)
        return;
    label_show(overlay, line, (label_style_t){style.size, style.ink, HUD_RIGHT}, "%s", figure);
    line.width -= label_width(figure, style.size) + style.size;
    label_show(overlay, line, (label_style_t){style.size, INK_CYAN, HUD_LEFT}, "%s", label);
}

void medals_show(overlay_t *overlay, hud_rect_t *rest, int32_t size, const medals_t *medals,
                 millis_t time)
{
    for (medal_t medal = MEDAL_GOLD; medal < MEDAL_NONE && medals->times[medal] != 0; medal++) {
        const hud_rect_t line = take_line(rest, size);
        if (line.height == 0)
            return;
        medal_show(overlay, medal, line);
        label_show(overlay, hud_rect_inset(line, MEDAL_WIDTH, 0),
                   (label_style_t){size, medal_ink(medal), HUD_LEFT}, "%s%s", medal_names[medal],
                   medal == medal_won(medals, time) ? " WON" : "");
        label_show(overlay, line,
                   (label_style_t){size, medal >= medal_won(medals, time) ? INK_GREEN : INK_WHITE,
                                   HUD_RIGHT},
                   "%s", time_text(medals->times[medal]).text);
    }
}

char *path_for_people(const char *path)
{
    const char *home = getenv("HOME");
    const size_t length = home != NULL ? strlen(home) : 0;
    return length > 1 && strncmp(path, home, length) == 0 && path[length] == '/'
               ? memory_format("~%s", path + length)
               : memory_format("%s", path);
}

void paragraph_show(overlay_t *overlay, int32_t bottom, hud_ink_t ink, const char *text)
{
    const int32_t width = overlay_width(overlay) - 2 * PAGE_MARGIN;
    const int32_t height = min32(label_line_count(text, width - 8, TEXT_SMALL), 5) * 7;
    if (height == 0)
        return;
    overlay_add_sheet(overlay);
    overlay_panel(overlay, (hud_rect_t){PAGE_MARGIN, bottom - height - 5, width, height + 5});
    label_show_wrapped(overlay,
                       (hud_rect_t){PAGE_MARGIN + 4, bottom - height - 2, width - 8, height},
                       (label_style_t){TEXT_SMALL, ink, HUD_MIDDLE}, text);
}
