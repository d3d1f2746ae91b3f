/* A part of an outing, and where it lies among the ticks and the laps of a staged race. */
#ifndef LIB_STAGING_STAGED_DRIVE_H
#define LIB_STAGING_STAGED_DRIVE_H

#include "lib/staging/driven_path.h"

enum { FINISH_TICKS = TICKS_PER_SECOND / 4 }; /* that are shown after the last line */

typedef struct {
    const outing_t *outing;
    const lap_t *laps; /* those that are timed */
    size_t lap_count;
    /* The state's count of laps in the first of them. With 1, an out lap is a lap of the race. */
    int32_t laps_before;
    bool finishes; /* with the last of them */

    /* Among the outing's times. */
    double zero_s;       /* at tick 0 */
    double start_s;      /* when its clock starts, which is at the green light or before */
    double from_s, to_s; /* it stands still before the first, and ends at the second */

    bool shows_total;
    bool is_for_file; /* so it gets no pedals or revs that the log lacks */
    char name[MAX_NAME_BYTES + 1];
    driven_path_t path;
} staged_drive_t;

/* Whether two laps are of one course, and begin in one place. */
bool laps_share_road(const lap_t *a, const lap_t *b);

/* Whole laps in a row, as a race of their own: the first begins at the green light. */
staged_drive_t staged_drive_of_laps(const lap_t *first, size_t count);

/* All of it, with tick 0 at the log's time 0. */
staged_drive_t staged_drive_of_outing(const outing_t *outing);

/* Moves a whole race in time, so that its first lap begins with another's. */
void staged_drive_start_with(staged_drive_t *race, const staged_drive_t *other);

ticks_t staged_drive_last_tick(const staged_drive_t *drive);

/* What the HUD may say of it. */
log_facts_t staged_drive_facts(const staged_drive_t *drive);

/* Its lap times, at each tick in turn. Zero the timing to begin. Returns the lap under way, or
 * NULL. */
const lap_t *staged_drive_keep_time(const staged_drive_t *drive, timing_t *timing, ticks_t tick);

#endif
