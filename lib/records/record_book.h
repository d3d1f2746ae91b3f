/* All of one track's records as the rows of a table, under a heading for each course. */
#ifndef LIB_RECORDS_RECORD_BOOK_H
#define LIB_RECORDS_RECORD_BOOK_H

#include "lib/records/medals.h"

typedef enum { RECORD_HEADING, RECORD_RACE, RECORD_LAP, RECORD_SCORE } record_kind_t;

typedef struct {
    record_kind_t kind;
    int32_t mode, stage; /* its course */
    char what[MAX_NAME_BYTES + 1], car[MAX_NAME_BYTES + 1], driver[MAX_NAME_BYTES + 1];
    int32_t figure;  /* a time or a score */
    medals_t medals; /* a heading's are for the given car, and in a trial for one lap */
    char *path;      /* of a race's replay */
    int32_t laps, difficulty, place;
    uint64_t rivalry; /* of the times that share one, only the quickest is listed */
} record_row_t;

typedef struct {
    record_row_t *rows;
    size_t count, capacity;
} record_book_t;

/* Only races that verify are in it. A course with neither records nor medals is left out. */
record_book_t record_book_open(const track_t *track, const entrant_t *car);
void record_book_free(record_book_t *book);

#endif
