/* Lists that several screens have. */
#include "cli/window/game.h"

wish_t choices_take(const choice_t choices[], int32_t count, int32_t *cursor, const deed_t *deed)
{
    *cursor = (*cursor + count + actions_have(deed->actions, ACTION_DOWN) -
               actions_have(deed->actions, ACTION_UP)) %
              count;
    return actions_have(deed->actions, ACTION_SELECT) ? choices[*cursor].wish : WISH_NONE;
}

void choices_show(overlay_t *overlay, const choice_t choices[], int32_t count, int32_t cursor,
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
        phrase_t name = {0};
        phrase_add_name(&name, entry->name, 10);
        overlay_text(overlay, anchor, -1, x, y + 9 * (i + 1), 5,
                     i + 1 == place ? INK_GREEN : INK_WHITE, "%2d %8d %s", (int)i + 1,
                     (int)entry->score, name.text);
    }
}
