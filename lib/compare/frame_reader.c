#include "lib/compare/frame_reader.h"

#include <inttypes.h>

enum { MAX_FRAME_MIB = 512 };

static bool is_within_limit(const frame_reader_t *reader)
{
    series_t *series = reader->series;
    series->has_ended = log_frame_bytes(&reader->frame) > (size_t)MAX_FRAME_MIB << 20;
    return !series->has_ended ||
           FAIL(reader->fault, "%s: tick %" PRId64 " holds more than the limit of %d MiB",
                series_place(series).text, series->tick, MAX_FRAME_MIB);
}

/* Whether the file ends with the beginning of this frame's number or of the next one's. */
static bool may_have_cut_tick(const series_t *series, int64_t tick)
{
    bool may = false;
    for (int64_t whole = tick; whole <= tick + 1; whole++) {
        for (int64_t part = whole / 10; part > 0; part /= 10)
            may |= part == series->tick;
    }
    return may && series->lacks_line_end && series->unended_column == series_ticks(series);
}

static void check_order(const frame_reader_t *reader)
{
    series_t *series = reader->series;
    if (series->has_ended || series->tick >= reader->frame.tick)
        return;
    if (may_have_cut_tick(series, reader->frame.tick)) {
        series->has_ended = true;
        fault_set(reader->fault, VERDICT_INCOMPLETE, "%s: the last row was cut short",
                  series_place(series).text);
    }
    if (series->has_ended || reader->undoes_rollbacks)
        return;
    series->has_ended = true;
    fault_set(reader->fault, VERDICT_ERROR,
              "%s: %s %" PRId64 " comes after %" PRId64
              "; if frames are logged again after a rollback, give --rollback, and otherwise sort "
              "the rows by it",
              series_place(series).text, series_ticks(series)->name, series->tick,
              reader->frame.tick);
}

/* Reads the rows that come together, in the file's order. */
static void read_run(frame_reader_t *reader)
{
    series_t *series = reader->series;
    log_frame_t *frame = &reader->frame;
    log_frame_start(frame, series->tick);
    do {
        log_frame_add(frame, &reader->layout, series);
        if (series->lacks_line_end && series->unended_column != NULL)
            reader->last_cell = series_spelling(series, series->unended_column);
    } while (series_next(series, reader->fault) && !reader->is_row_by_row &&
             series->tick == frame->tick && is_within_limit(reader));
    check_order(reader);
    log_frame_finish(frame, &reader->layout);
}

static bool read_frame(frame_reader_t *reader)
{
    series_t *series = reader->series;
    if (!reader->undoes_rollbacks) {
        if (series->has_ended)
            return false;
        read_run(reader);
        reader->is_last = series->has_ended;
        return true;
    }
    /* Any frame may yet be replaced, so all are read first. */
    while (!series->has_ended) {
        read_run(reader);
        if (!rollback_add(&reader->rollback, &reader->frame, &reader->layout, series->name,
                          reader->fault))
            series->has_ended = true;
    }
    const bool has_frame = rollback_next(&reader->rollback, &reader->frame, &reader->layout,
                                         series->name, reader->fault);
    reader->is_last = reader->rollback.next == reader->rollback.count;
    return has_frame;
}

bool frame_reader_next(frame_reader_t *reader)
{
    while (read_frame(reader)) {
        if (clip_range_holds(reader->range, reader->frame.tick)) {
            log_frame_sort(&reader->frame);
            return true;
        }
    }
    return false;
}

void frame_reader_free(frame_reader_t *reader)
{
    log_frame_free(&reader->frame);
    rollback_free(&reader->rollback);
}
