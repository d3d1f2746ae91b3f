#include "formats/journal/writer.h"

#include "engine/state/car_state.h"
#include "formats/io/memory.h"
#include "formats/journal/record_writer.h"
#include "formats/journal/row_block.h"

enum { LIVE_BLOCK_ROWS = 30, LIVE_LEVEL = 7, COMPACT_LEVEL = 19 };

struct journal_writer {
    record_writer_t records;
    row_block_t block;
    size_t block_rows;
    uint32_t rows_sent;
    bytes_t seek_table;
};

journal_writer_t *writer_create(output_t *output, const journal_header_t *header, pacing_t pacing)
{
    journal_writer_t *writer = memory_zeroed(1, sizeof *writer);
    writer->block_rows = pacing == PACING_LIVE ? LIVE_BLOCK_ROWS : KEY_INTERVAL_ROWS;
    row_block_create(&writer->block, header->table.width);
    record_writer_start(&writer->records, output, header,
                        pacing == PACING_LIVE ? LIVE_LEVEL : COMPACT_LEVEL);
    return writer;
}

static void add_block(journal_writer_t *writer)
{
    record_writer_t *records = &writer->records;
    const bool is_key = writer->rows_sent % KEY_INTERVAL_ROWS == 0;
    if (is_key) {
        bytes_add_number(&writer->seek_table, writer->rows_sent, 4);
        bytes_add_number(&writer->seek_table, record_writer_offset(records), 8);
    }
    bytes_add_number(&records->payload, writer->rows_sent, 4);
    row_block_encode(&writer->block, is_key, &records->payload);
    record_writer_add(records, is_key ? TAG_KEY_ROWS : TAG_ROWS);
    writer->rows_sent += (uint32_t)writer->block.row_count;
    writer->block.row_count = 0;
}

bool writer_add_row(journal_writer_t *writer, const int64_t row[], fault_t *fault)
{
    if (writer->rows_sent + writer->block.row_count > MAX_TICKS)
        return FAIL(fault, "%s: more rows than the limit of %d", writer->records.output->name,
                    MAX_TICKS);
    int64_t *kept = row_block_row(&writer->block, writer->block.row_count++);
    for (size_t i = 0; i < writer->block.column_count; i++)
        kept[i] = row[i];
    /* The first row goes out at once, so that a recording is a replay from its first instant. */
    const size_t row_count = writer->rows_sent + writer->block.row_count;
    if (row_count % writer->block_rows != 0 &&
        (row_count != 1 || writer->block_rows != LIVE_BLOCK_ROWS))
        return true;
    add_block(writer);
    return record_writer_send(&writer->records, row_count % KEY_INTERVAL_ROWS == 0, fault);
}

bool writer_finish(journal_writer_t *writer, const bytes_t *claim, fault_t *fault)
{
    if (writer->block.row_count != 0)
        add_block(writer);
    return record_writer_finish(&writer->records, &writer->seek_table, writer->rows_sent, claim,
                                fault);
}

void writer_free(journal_writer_t *writer)
{
    if (writer == NULL)
        return;
    record_writer_free(&writer->records);
    row_block_free(&writer->block);
    bytes_free(&writer->seek_table);
    memory_free(writer);
}
