#include "formats/series/imported_replay.h"

static log_writer_t *begin(output_t *output, const table_t *table, const origin_t *origin,
                           const bytes_t *notes, const column_t *ticks, const column_t *entities)
{
    journal_header_t header = {JOURNAL_REPLAY, .is_log = true, .rate_denominator = 1,
                               .table = *table, .channels = *notes};
    bytes_add_text(&header.label, origin->source);
    bytes_add_text(&header.label, origin->track);
    bytes_add_text(&header.label, origin->car);
    bytes_add_text(&header.label, origin->driver);
    log_writer_t *writer = log_writer_create(output, &header, ticks, entities);
    bytes_free(&header.label);
    return writer;
}

log_writer_t *import_begin(output_t *output, const table_t *table, const origin_t *origin,
                           const column_t *ticks, const column_t *entities)
{
    return begin(output, table, origin, &(bytes_t){0}, ticks, entities);
}

bool import_write(output_t *output, series_t *series, int64_t last_tick, fault_t *reading,
                  fault_t *writing)
{
    log_writer_t *writer = begin(output, &series->table, &series->origin, &series->notes,
                                 series_ticks(series), series_entities(series));
    bool ok = log_writer_add_row(writer, series->row, writing);
    while (ok && series_next(series, reading))
        ok = series->tick > last_tick || log_writer_add_row(writer, series->row, writing);
    ok = ok && log_writer_finish(writer, writing);
    log_writer_free(writer);
    return ok;
}

bool import_read_origin(origin_t *origin, const journal_header_t *header)
{
    cursor_t label = cursor_over(&header->label);
    cursor_text(&label, origin->source, sizeof origin->source);
    cursor_text(&label, origin->track, sizeof origin->track);
    cursor_text(&label, origin->car, sizeof origin->car);
    cursor_text(&label, origin->driver, sizeof origin->driver);
    return !label.failed;
}
