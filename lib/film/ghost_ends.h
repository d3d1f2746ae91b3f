/* Time stops where the replay does, even when a ghost is followed. This says when that matters. */
#ifndef LIB_FILM_GHOST_ENDS_H
#define LIB_FILM_GHOST_ENDS_H

#include "formats/shots/shot_list.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/playback/clip_reader.h"

/* Warns, at most once, if a followed ghost ends at another tick than the replay, and the times
 * count from the end or the ghost is cut off. The shots count in place of the range, if there are
 * any. */
void ghost_ends_warn(const ghost_set_t *ghosts, int32_t followed_ghost, const clip_range_t *range,
                     const shot_list_t *list, void (*warn)(const fault_t *warning));

#endif
