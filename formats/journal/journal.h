/* A journal is the container that replays, ghosts and other engines' logs share: a header, rows of
 * numbers, and an ending. */
#ifndef FORMATS_JOURNAL_JOURNAL_H
#define FORMATS_JOURNAL_JOURNAL_H

#include "formats/journal/table.h"

enum { JOURNAL_VERSION = 1, KEY_INTERVAL_ROWS = 600, SEEK_ENTRY_BYTES = 12 };

#define MAX_LOG_ROWS UINT32_C(4000000000)

#define NO_TICK INT64_MIN

typedef enum { JOURNAL_REPLAY, JOURNAL_GHOST, JOURNAL_KIND_COUNT } journal_kind_t;

typedef struct {
    journal_kind_t kind;
    bool is_log; /* its rows are predicted entity by entity, and it has no keyframes */
    uint32_t rate_numerator, rate_denominator; /* rows a second; a numerator of 0 if uneven */
    table_t table;
    /* Those records' payloads; empty where there is none. */
    bytes_t setup, track, label, channels, drivers;
} journal_header_t;

static inline void journal_header_free(journal_header_t *header)
{
    table_free(&header->table);
    bytes_free(&header->setup);
    bytes_free(&header->track);
    bytes_free(&header->label);
    bytes_free(&header->channels);
    bytes_free(&header->drivers);
}

#endif
