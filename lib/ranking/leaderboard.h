/* Entries in the order of their times, round by round. */
#ifndef LIB_RANKING_LEADERBOARD_H
#define LIB_RANKING_LEADERBOARD_H

#include "formats/replay/file_list.h"
#include "lib/ranking/entry_checks.h"

#include <jansson.h>

/* For a function that qsort calls. */
#define THREE_WAY(a, b) (((a) > (b)) - ((a) < (b)))

/* One player of one file, or a file that could not be read. */
typedef struct {
    size_t file_index;
    int32_t car;
    verdict_t verdict;
    bool is_ranked;
    bool has_drive; /* it verified */
    uint64_t setup_hash, drive_hash;
    uint64_t round_hash; /* equal for all of a round, whatever their cars */
    millis_t time;
    json_t *row; /* as `rank --json` prints it */

    /* Once the board is ranked. */
    size_t original_index; /* of a copy: the file that it is a copy of */
    size_t round, driver;  /* from 0; an entry with no name is a driver of its own */
    size_t driver_rank;    /* of a driver's best: its place among the drivers, from 1 */
    bool is_best;          /* of its driver in its round */
    int32_t points;
} leaderboard_entry_t;

/* Zero it to begin. */
typedef struct {
    leaderboard_entry_t *entries;
    size_t count, capacity;
    size_t ranked_count, round_count, driver_count; /* once it is ranked */
} leaderboard_t;

/* Verifies a file, and adds the player whose replay it is or else all of its players. */
void leaderboard_add_file(leaderboard_t *board, const entry_checker_t *checker,
                          const listed_file_t *file, size_t file_index);

/* The two ends of that, for a caller that verifies for itself. */
void leaderboard_add_race(leaderboard_t *board, const entry_checker_t *checker, const char *path,
                          size_t file_index, const audited_race_t *race);
void leaderboard_add_fault(leaderboard_t *board, const char *path, size_t file_index,
                           const fault_t *fault);

/* Takes over the entries of another. */
void leaderboard_merge(leaderboard_t *board, leaderboard_t *other);

/* Excludes copies, marks equal drives, sorts the entries and gives them ranks and points. Those
 * that are ranked come first. */
void leaderboard_rank(leaderboard_t *board, const contest_t *contest);

/* Past the last entry of a round, from any of its entries. */
size_t leaderboard_round_end(const leaderboard_t *board, size_t index);

/* From an entry's row; "" and 0 where it has none. */
const char *entry_text(const leaderboard_entry_t *entry, const char *key);
int64_t entry_number(const leaderboard_entry_t *entry, const char *key);

void leaderboard_free(leaderboard_t *board);

#endif
