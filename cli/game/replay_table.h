/* How the replay browser shows its races. */
#ifndef CLI_GAME_REPLAY_TABLE_H
#define CLI_GAME_REPLAY_TABLE_H

#include "lib/records/kept_races.h"
#include "lib/ui/list.h"

/* It reads only the files that show, and a few in each frame. */
void replay_table_show(overlay_t *overlay, kept_races_t *kept, list_t *list, hud_rect_t panel);

/* In sentences, to be freed. */
char *replay_table_describe(kept_race_t *race);

#endif
