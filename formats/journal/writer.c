#include "formats/journal/writer.h"

#include "engine/state/car_state.h"
#include "formats/io/memory.h"
#include "formats/journal/record_writer.h"
#include "formats/journal/row_block.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { LIVE_BLOCK_ROWS = 30, COPIED_BYTES = 64 << 10 };

struct journal_writer {
    record_writer_t records;
    row_block_t block;
    size_t block_rows;
    uint32_t rows_sent;
    bytes_t seek_table;
};

static int zstd_level(pacing_t pacing, size_t row_width)
{
    enum { NARROW_ROW = 48 }; /* has few enough bytes to take some trouble over */
    if (pacing == PACING_QUICK)
        return row_width <= NARROW_ROW ? 7 : 3;
    return pacing == PACING_LIVE ? 7 : 19;
}

journal_writer_t *writer_create(output_t *output, const journal_header_t *header, pacing_t pacing)
{
    journal_writer_t *writer = memory_zeroed(1, sizeof *writer);
    writer->block_rows = pacing == PACING_LIVE ? LIVE_BLOCK_ROWS : KEY_INTERVAL_ROWS;
    row_block_create(&writer->block, header->table.width);
    record_writer_start(&writer->records, output, header, zstd_level(pacing, header->table.width));
    return writer;
}

static void add_seek_entry(journal_writer_t *writer, uint64_t offset)
{
    bytes_add_number(&writer->seek_table, writer->rows_sent, 4);
    bytes_add_number(&writer->seek_table, offset, 8);
}

bool writer_copy_rows(journal_writer_t *writer, const keyframe_index_t *source, size_t keyframe,
                      fault_t *fault)
{
    record_writer_t *records = &writer->records;
    const uint64_t *offsets = source->offsets;
    for (size_t i = 0; i < keyframe; i++, writer->rows_sent += KEY_INTERVAL_ROWS)
        add_seek_entry(writer, record_writer_offset(records) + offsets[i] - offsets[0]);
    for (uint64_t at = offsets[0]; at < offsets[keyframe];) {
        const uint64_t left = offsets[keyframe] - at;
        const ssize_t count =
            pread(source->descriptor, bytes_room(&records->compressed, COPIED_BYTES),
                  left < COPIED_BYTES ? (size_t)left : COPIED_BYTES, (off_t)at);
        if (count <= 0)
            return FAIL(fault, "%s: cannot copy the race so far: %s", records->output->name,
                        count < 0 ? strerror(errno) : "its replay has been cut short");
        records->compressed.size += (size_t)count;
        at += (uint64_t)count;
        if (!record_writer_send(records, true, fault))
            return false;
    }
    return true;
}

void writer_list_keyframes(const journal_writer_t *writer, keyframe_index_t *index)
{
    index->count = 0;
    for (cursor_t table = cursor_over(&writer->seek_table); cursor_take(&table, 4) != NULL;)
        keyframe_index_add(index, cursor_number(&table, 8));
    if (writer->rows_sent % KEY_INTERVAL_ROWS == 0)
        keyframe_index_add(index, record_writer_offset(&writer->records));
}

static void add_block(journal_writer_t *writer)
{
    record_writer_t *records = &writer->records;
    const bool is_key = writer->rows_sent % KEY_INTERVAL_ROWS == 0;
    if (is_key)
        add_seek_entry(writer, record_writer_offset(records));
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
    memcpy(row_block_row(&writer->block, writer->block.row_count++), row,
           writer->block.column_count * sizeof *row);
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
