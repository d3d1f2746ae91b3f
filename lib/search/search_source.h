/* The replay that a search begins from, and the race that it holds. */
#ifndef LIB_SEARCH_SEARCH_SOURCE_H
#define LIB_SEARCH_SEARCH_SOURCE_H

#include "engine/state/state.h"
#include "formats/io/fault.h"

enum { MAX_SEARCH_TICKS = SECONDS(3600) };

/* Zero it to begin. */
typedef struct {
    char *name;
    setup_t setup;
    bool is_lean;
    int32_t car;     /* whose inputs are searched */
    timing_t timing; /* that car's at its last line, which is the search's goal */
    ticks_t ticks;
    input_t *inputs; /* by tick, and then by car */
    /* The rivals that drove just as the AI would, and so can react to another drive. */
    int32_t rivals[MAX_CARS];
    size_t rival_count;
} search_source_t;

/* Verifies a replay, which must be of the same race as any before it, and keeps it if it is the
 * best so far. `car` may be OWN_CAR. One that is cut short is used, with a benign fault. */
bool search_source_offer(search_source_t *source, const char *path, int32_t car, fault_t *fault);

/* Fails if the best of them crossed no line, and so has no time. */
bool search_source_check(const search_source_t *source, fault_t *fault);

void search_source_free(search_source_t *source);

#endif
