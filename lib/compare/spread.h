/* How a difference spreads over entities and fields as the ticks go by. */
#ifndef LIB_COMPARE_SPREAD_H
#define LIB_COMPARE_SPREAD_H

#include "formats/io/hash_index.h"

#include <stdbool.h>

enum { MOST_SPANS = 400, CHARTED_RANKS = 24, MOST_LISTED_ENTITIES = 1000 };

typedef struct {
    char *name;
    int64_t tick;
    const char *field; /* the first that differed */
} affected_entity_t;

/* A run of frames, with the worst of each figure. Most happens early, so the first are of one
 * frame, and they grow from there. */
typedef struct {
    int64_t first_tick, last_tick;
    size_t differing_rows, rows; /* of the frame in which most differ */
    size_t differing_cells;
    /* The greatest relative difference of each of the first to differ; 0 for none. */
    float entities[CHARTED_RANKS], fields[CHARTED_RANKS];
} span_t;

/* Zero it to begin. */
typedef struct {
    affected_entity_t *entities; /* the first to differ, in order */
    size_t listed_count;
    size_t entity_count; /* of all that have differed */
    int64_t last_tick;   /* at which anything differs */
    span_t *spans;       /* from the first difference to the end; NULL if there is none */
    size_t span_count;

    hash_index_t ranks;
    int64_t frames_before_span, frames_in_span;
    size_t frame_rows, frame_cells; /* that differ in the current frame */
} spread_t;

/* Counts a row that differs, and returns its entity's rank. If that is new and is to be listed,
 * `listed` is set to its entry for the caller to fill in, and otherwise to NULL. */
size_t spread_add_row(spread_t *spread, uint64_t entity_hash, affected_entity_t **listed);

void spread_add_cell(spread_t *spread, size_t entity_rank, size_t field_rank,
                     double relative_difference);

/* After each frame that was compared, of so many rows. */
void spread_end_frame(spread_t *spread, int64_t tick, size_t rows);

void spread_free(spread_t *spread);

#endif
