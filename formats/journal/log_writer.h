/* Writes another engine's rows as a journal. */
#ifndef FORMATS_JOURNAL_LOG_WRITER_H
#define FORMATS_JOURNAL_LOG_WRITER_H

#include "formats/io/output.h"
#include "formats/journal/journal.h"

typedef struct log_writer log_writer_t;

/* `ticks` and `entities` are columns of the header's table, or NULL. With them it finds each row's
 * predecessor. The header is copied; the output stays the caller's to close. */
log_writer_t *log_writer_create(output_t *output, const journal_header_t *header,
                                const column_t *ticks, const column_t *entities);

bool log_writer_add_row(log_writer_t *writer, const int64_t row[], fault_t *fault);

/* Hands the header, and every row so far, to the system. */
bool log_writer_flush(log_writer_t *writer, fault_t *fault);

bool log_writer_finish(log_writer_t *writer, fault_t *fault);

void log_writer_free(log_writer_t *writer);

#endif
