/* Looks for faster inputs. It sweeps along the best drive: at each place it tries a generation of
 * tweaks over the next few seconds, and drives on a little with the best of them. A sweep that
 * reaches the goal sooner is the guide for the next. All of it is in integers, so the same seed
 * and tries give the same drive anywhere. */
#ifndef LIB_SEARCH_SEARCH_H
#define LIB_SEARCH_SEARCH_H

#include "lib/search/search_run.h"

typedef struct {
    int64_t tries;
    uint32_t seed;
    size_t thread_count;
    int64_t from, to; /* ticks of the source. After `to`, the car only keeps to its old line */
    bool allows_penalties, allows_resets; /* beyond the source's own */
} search_settings_t;

typedef struct {
    int64_t tries, ticks; /* simulated so far */
    timing_t timing;      /* of the best drive, at the goal */
    search_drive_t drive;
} search_result_t;

typedef struct search search_t;

/* The source must outlive it. Returns NULL if there is no driving between the two ticks. */
search_t *search_create(const search_source_t *source, const search_settings_t *settings,
                        fault_t *fault);
void search_free(search_t *search);

/* Makes a few tries. Returns false when all have been made. */
bool search_step(search_t *search);

/* Leaves just one more try, which takes the sweep under way to the goal if it can. */
void search_cut_short(search_t *search);

const search_result_t *search_result(const search_t *search);

#endif
