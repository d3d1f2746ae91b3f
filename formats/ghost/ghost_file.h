/* Ghost files: a single-car race in a journal. See chicane-ghost(5). */
#ifndef FORMATS_GHOST_GHOST_FILE_H
#define FORMATS_GHOST_GHOST_FILE_H

#include "formats/ghost/ghost_row.h"
#include "formats/journal/reader.h"
#include "formats/journal/writer.h"

/* Add a row of ghost_row_pack for each tick, and finish with no claim. */
journal_writer_t *ghost_file_begin(output_t *output, const setup_t *setup, int32_t car);

typedef struct {
    setup_t setup;
    state_t state;
    int32_t car;         /* its number in the race that it came from */
    uint64_t setup_hash; /* of that race */

    journal_reader_t journal;
    layout_t layout;
} ghost_file_t;

/* Takes over a journal that is at its first row. Close the file whether or not this succeeds. */
bool ghost_file_adopt(ghost_file_t *file, journal_reader_t *journal, fault_t *fault);
void ghost_file_close(ghost_file_t *file);

/* Moves on a tick. At the end it returns false, with a fault unless the file is whole. */
bool ghost_file_next(ghost_file_t *file, fault_t *fault);

#endif
