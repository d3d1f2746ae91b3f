#include "formats/telemetry/ghost.h"

#include "engine/race/timing.h"
#include "formats/replay/setup_codec.h"
#include "formats/telemetry/sample.h"

journal_writer_t *ghost_begin(output_t *output, const setup_t *setup, int32_t car,
                              int64_t first_tick)
{
    const entrant_t *entrant = &setup->entrants[car];
    char track_name[TRACK_NAME_WORDS];
    track_name_text(track_name, setup->track.header->name);
    journal_header_t header = {
        .kind = JOURNAL_GHOST, .rate_numerator = TICKS_PER_SECOND, .rate_denominator = 1};
    sample_add_columns(&header.table);
    bytes_add_number(&header.label, (uint64_t)first_tick, 4);
    bytes_add_number(&header.label, (uint32_t)car, 1);
    bytes_add_number(&header.label, (uint32_t)setup->event.mode, 1);
    bytes_add_number(&header.label, (uint32_t)entrant->trim.body, 2);
    bytes_add_number(&header.label, (uint32_t)entrant->trim.paint, 4);
    bytes_add_number(&header.label, setup_hash(setup), 8);
    bytes_add_text(&header.label, track_name);
    bytes_add_text(&header.label, entrant->model);
    bytes_add_text(&header.label, entrant->driver);
    journal_writer_t *writer = writer_create(output, &header, PACING_COMPACT);
    journal_header_free(&header);
    return writer;
}

bool ghost_finish(journal_writer_t *writer, const timing_t *timing, fault_t *fault)
{
    bytes_t claim = {0};
    bytes_add_number(&claim, (uint32_t)timing->status, 4);
    bytes_add_number(&claim,
                     timing->status == STATUS_FINISHED ? (uint32_t)timing_result(timing) : 0, 4);
    const bool ok = writer_finish(writer, &claim, fault);
    bytes_free(&claim);
    return ok;
}

bool ghost_origin(const journal_header_t *header, int32_t *car, int64_t *first_tick)
{
    cursor_t label = cursor_over(&header->label);
    *first_tick = (int64_t)cursor_number(&label, 4);
    *car = (int32_t)cursor_number(&label, 1);
    return !label.failed;
}
