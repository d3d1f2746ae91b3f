#include "lib/film/ghost_ends.h"

#include <inttypes.h>

static bool find_surprise(const ghost_set_t *ghosts, int32_t followed, bool counts_from_end,
                          int64_t to, fault_t *warning)
{
    const ghost_t *own = ghost_set_car(ghosts, 0);
    if (own == NULL || followed < 1 || followed > ghosts->count ||
        ghosts->ghosts[followed - 1].restarts)
        return false;
    const ghost_t *ghost = &ghosts->ghosts[followed - 1];
    const bool is_cut_off = ghost->last_tick > own->last_tick && to > own->last_tick;
    if (!is_cut_off && !(counts_from_end && ghost->last_tick != own->last_tick))
        return false;
    fault_set(warning, VERDICT_INCOMPLETE,
              "%s: ends at tick %" PRId32 ", but time stops with %s, at tick %" PRId32
              ", and 'end' means that; to film this drive to its end, make its replay the input "
              "and the other a --ghost",
              ghost->file, ghost->last_tick, own->file, own->last_tick);
    return true;
}

void ghost_ends_warn(const ghost_set_t *ghosts, int32_t followed_ghost, const clip_range_t *range,
                     const shot_list_t *list, void (*warn)(const fault_t *warning))
{
    fault_t warning = {0};
    bool found = list->count == 0 && find_surprise(ghosts, followed_ghost, range->was_before_end,
                                                   range->lap == 0 ? range->to : 0, &warning);
    for (size_t i = 0; i < list->count && !found; i++) {
        const shot_t *shot = &list->shots[i];
        found = find_surprise(ghosts, shot->subject.ghost,
                              shot->from.is_before_end || shot->to.is_before_end, shot->to.ticks,
                              &warning);
    }
    if (found)
        warn(&warning);
}
