/* Entries in the order of their times, with a board for each setup hash. */
#ifndef LIB_RANKING_LEADERBOARD_H
#define LIB_RANKING_LEADERBOARD_H

#include "formats/replay/file_list.h"
#include "lib/ranking/entry_checks.h"

#include <jansson.h>

/* One player of one file, or a file that could not be read. */
typedef struct {
    size_t file_index;
    int32_t car;
    verdict_t verdict;
    bool is_ranked;
    bool has_drive; /* it verified */
    uint64_t setup_hash, drive_hash;
    millis_t time;
    json_t *row; /* as `rank --json` prints it */
} leaderboard_entry_t;

/* Zero it to begin. */
typedef struct {
    leaderboard_entry_t *entries;
    size_t count, capacity;
} leaderboard_t;

/* Verifies a file, and adds the player whose replay it is or else all of its players. */
void leaderboard_add_file(leaderboard_t *board, const entry_checker_t *checker,
                          const listed_file_t *file, size_t file_index);

/* Takes over the entries of another. */
void leaderboard_merge(leaderboard_t *board, leaderboard_t *other);

/* Excludes copies, marks equal drives, sorts the entries and gives them their ranks. */
void leaderboard_rank(leaderboard_t *board);

/* Whether an entry is the first of its setup hash, or of those excluded. */
bool leaderboard_starts_section(const leaderboard_t *board, size_t index);

void leaderboard_free(leaderboard_t *board);

#endif
