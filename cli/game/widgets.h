/* The commands, scores, medals and messages that several screens use. */
#ifndef CLI_GAME_WIDGETS_H
#define CLI_GAME_WIDGETS_H

#include "lib/records/medals.h"
#include "lib/records/records.h"
#include "lib/ui/dialog.h"
#include "lib/ui/list.h"
#include "lib/ui/page.h"

typedef enum {
    MENU_NONE,
    MENU_CONTINUE,
    MENU_RESTART,
    MENU_WATCH,
    MENU_SAVE,
    MENU_OPTIONS,
    MENU_LEAVE
} menu_command_t;

typedef struct {
    const char *label;
    menu_command_t command;
} menu_item_t;

/* As many as fit, under a heading. `place` is the one to pick out, from 1. */
void scores_show(overlay_t *overlay, const high_scores_t *scores, int32_t place, hud_rect_t rect);

hud_ink_t medal_ink(medal_t medal);

/* A disc at the left of a line, or nothing for MEDAL_NONE. */
enum { MEDAL_WIDTH = 8 };
void medal_show(overlay_t *overlay, medal_t medal, hud_rect_t line);

/* Each of these takes lines from the top of `rest`, if they fit. A figure is at the right. */
void figure_show(overlay_t *overlay, hud_rect_t *rest, label_style_t style, const char *label,
                 const char *figure);
void medals_show(overlay_t *overlay, hud_rect_t *rest, int32_t size, const medals_t *medals,
                 millis_t time);

/* With ~ for the home folder, to be freed. */
char *path_for_people(const char *path);

/* A message in a panel of its own, over all that has been added. */
void paragraph_show(overlay_t *overlay, int32_t bottom, hud_ink_t ink, const char *text);

#endif
