/* What the page shows in words, as JSON. Each function replaces `out` with one string. The page's
 * engine.js has the keys. They are written by hand, since the module has no JSON library. */
#ifndef LIB_PLAYER_PLAYER_JSON_H
#define LIB_PLAYER_PLAYER_JSON_H

#include "lib/player/player.h"

/* What may change with each frame. */
const char *player_status_json(bytes_t *out, const player_t *player);

/* What changes only with a file, the followed car or the phase. */
const char *player_contents_json(bytes_t *out, const player_t *player);

#endif
