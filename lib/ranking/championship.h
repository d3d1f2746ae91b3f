/* Drivers in the order of their points over all rounds. */
#ifndef LIB_RANKING_CHAMPIONSHIP_H
#define LIB_RANKING_CHAMPIONSHIP_H

#include "lib/ranking/leaderboard.h"

typedef struct {
    size_t place; /* from 1 */
    int64_t points;
    const leaderboard_entry_t **bests; /* one for each round that was entered, best place first */
    size_t best_count, best_capacity;
} championship_row_t;

/* It points into its leaderboard. */
typedef struct {
    championship_row_t *rows;
    size_t count;
} championship_t;

/* Of drivers on equal points, the one with more wins is ahead, then the one with more second
 * places, and so on; the rest share a place. It adds each driver's result to their entries' rows.
 */
championship_t championship_from(const leaderboard_t *board);

/* Whether there is more to it than the one leaderboard says. */
static inline bool championship_is_wanted(const leaderboard_t *board, const contest_t *contest)
{
    return board->round_count > 1 || contest->has_own_points;
}

/* A driver's best in a round, or NULL. */
const leaderboard_entry_t *championship_result(const championship_row_t *row, size_t round);

void championship_free(championship_t *championship);

#endif
