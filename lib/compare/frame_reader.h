/* Reads a series a tick at a time, with the rows of each in the order of a key, so that two files
 * can be matched in one pass whatever order their writers used. */
#ifndef LIB_COMPARE_FRAME_READER_H
#define LIB_COMPARE_FRAME_READER_H

#include "lib/compare/log_frame.h"
#include "lib/compare/rollback.h"
#include "lib/playback/clip_reader.h"

/* Fill in the first group, and zero the rest. */
typedef struct {
    series_t *series; /* at its first row */
    fault_t *fault;
    frame_layout_t layout;
    const clip_range_t *range;
    bool is_row_by_row; /* whatever their ticks */
    bool undoes_rollbacks;

    log_frame_t frame;     /* the current one, which the caller may swap for another */
    bool is_last;          /* of those in the file */
    cell_text_t last_cell; /* of the row that lacks a line end, once that has been read */
    rollback_t rollback;
} frame_reader_t;

/* Moves to the first frame, and then to each next. Returns false at the end. */
bool frame_reader_next(frame_reader_t *reader);
void frame_reader_free(frame_reader_t *reader);

#endif
