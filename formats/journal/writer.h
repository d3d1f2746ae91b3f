#ifndef FORMATS_JOURNAL_WRITER_H
#define FORMATS_JOURNAL_WRITER_H

#include "formats/io/output.h"
#include "formats/journal/journal.h"
#include "formats/journal/keyframe_index.h"

typedef enum {
    PACING_LIVE,    /* flushed every half second of race, so that a crash loses little */
    PACING_COMPACT, /* for a file made from another: as small as it will go */
    PACING_QUICK,   /* likewise for a large one: about as small, and many times as fast */
} pacing_t;

typedef struct journal_writer journal_writer_t;

/* The header is copied; the output stays the caller's to close. */
journal_writer_t *writer_create(output_t *output, const journal_header_t *header, pacing_t pacing);

/* For a new writer: takes over the rows before a keyframe from a file with the same columns. */
bool writer_copy_rows(journal_writer_t *writer, const keyframe_index_t *source, size_t keyframe,
                      fault_t *fault);

/* Lists each keyframe whose earlier rows are all in the file. */
void writer_list_keyframes(const journal_writer_t *writer, keyframe_index_t *index);

bool writer_add_row(journal_writer_t *writer, const int64_t row[], fault_t *fault);

/* Writes the ending, with what the file claims of its own contents. */
bool writer_finish(journal_writer_t *writer, const bytes_t *claim, fault_t *fault);

void writer_free(journal_writer_t *writer);

#endif
