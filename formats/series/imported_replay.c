#include "formats/series/imported_replay.h"

#include "formats/journal/writer.h"

bool import_write(output_t *output, series_t *series, int64_t last_tick, fault_t *reading,
                  fault_t *writing)
{
    const origin_t *origin = &series->origin;
    journal_header_t header = {.kind = JOURNAL_REPLAY, .rate_denominator = 1};
    table_add_all(&header.table, &series->table);
    bytes_add_text(&header.label, origin->source);
    bytes_add_text(&header.label, origin->track);
    bytes_add_text(&header.label, origin->car);
    bytes_add_text(&header.label, origin->driver);
    journal_writer_t *writer = writer_create(output, &header, PACING_COMPACT);
    journal_header_free(&header);
    bool ok = writer_add_row(writer, series->row, writing);
    while (ok && series_next(series, reading)) {
        if (series->tick <= last_tick)
            ok = writer_add_row(writer, series->row, writing);
    }
    ok = ok && writer_finish(writer, &(bytes_t){0}, writing);
    writer_free(writer);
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
