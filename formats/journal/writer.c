#include "formats/journal/writer.h"

#include "engine/state/car_state.h"
#include "formats/io/memory.h"
#include "formats/journal/record.h"
#include "formats/journal/row_block.h"

#include <zstd.h>

enum { LIVE_BLOCK_ROWS = 30, LIVE_LEVEL = 7, COMPACT_LEVEL = 19, WINDOW_LOG = 17 };

struct journal_writer {
    output_t *output;
    ZSTD_CStream *zstd;
    XXH3_state_t *digest;
    row_block_t block;
    size_t block_rows;
    uint32_t rows_sent;
    uint64_t bytes_sent;
    bytes_t payload;    /* of the record being made */
    bytes_t plain;      /* records, waiting to be compressed */
    bytes_t compressed; /* frames, waiting to be sent */
    bytes_t seek_table;
};

static void end_record(journal_writer_t *writer, uint32_t tag)
{
    record_add(&writer->plain, tag, &writer->payload);
    writer->payload.size = 0;
}

static void compress(journal_writer_t *writer, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer in = {writer->plain.data, writer->plain.size, 0};
    for (size_t pending = 1; pending != 0;) {
        ZSTD_outBuffer out = {bytes_room(&writer->compressed, ZSTD_CStreamOutSize()),
                              ZSTD_CStreamOutSize(), 0};
        pending = ZSTD_compressStream2(writer->zstd, &out, &in, directive);
        /* With fixed, valid parameters, only memory can run out. */
        memory_require(ZSTD_isError(pending) ? NULL : writer);
        writer->compressed.size += out.pos;
    }
    writer->plain.size = 0;
}

static bool send_compressed(journal_writer_t *writer, fault_t *fault)
{
    XXH3_64bits_update(writer->digest, writer->compressed.data, writer->compressed.size);
    fwrite(writer->compressed.data, 1, writer->compressed.size, writer->output->file);
    fflush(writer->output->file);
    writer->bytes_sent += writer->compressed.size;
    writer->compressed.size = 0;
    return output_check(writer->output, fault);
}

static void add_header(journal_writer_t *writer, const journal_header_t *header)
{
    record_add_opening(&writer->compressed);
    bytes_add_number(&writer->payload, JOURNAL_VERSION, 2);
    bytes_add_number(&writer->payload, header->kind, 2);
    bytes_add_number(&writer->payload, header->rate_numerator, 4);
    bytes_add_number(&writer->payload, header->rate_denominator, 4);
    end_record(writer, TAG_HEAD);
    table_encode(&writer->payload, &header->table);
    end_record(writer, TAG_COLUMNS);
    if (header->setup.size != 0)
        record_add(&writer->plain, TAG_SETUP, &header->setup);
    if (header->track.size != 0)
        record_add(&writer->plain, TAG_TRACK, &header->track);
    if (header->label.size != 0)
        record_add(&writer->plain, TAG_LABEL, &header->label);
    if (header->drivers.size != 0)
        record_add(&writer->plain, TAG_DRIVERS, &header->drivers);
    compress(writer, ZSTD_e_end);
}

static void free_stream(void *stream)
{
    ZSTD_freeCStream(stream);
}

journal_writer_t *writer_create(output_t *output, const journal_header_t *header, pacing_t pacing)
{
    journal_writer_t *writer = memory_zeroed(1, sizeof *writer);
    writer->output = output;
    writer->block_rows = pacing == PACING_LIVE ? LIVE_BLOCK_ROWS : KEY_INTERVAL_ROWS;
    writer->zstd = memory_track(ZSTD_createCStream(), free_stream);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel,
                           pacing == PACING_LIVE ? LIVE_LEVEL : COMPACT_LEVEL);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_windowLog, WINDOW_LOG);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
    writer->digest = digest_create();
    row_block_create(&writer->block, header->table.width);
    add_header(writer, header);
    return writer;
}

static void add_block(journal_writer_t *writer)
{
    const bool is_key = writer->rows_sent % KEY_INTERVAL_ROWS == 0;
    if (is_key) {
        bytes_add_number(&writer->seek_table, writer->rows_sent, 4);
        bytes_add_number(&writer->seek_table, writer->bytes_sent + writer->compressed.size, 8);
    }
    bytes_add_number(&writer->payload, writer->rows_sent, 4);
    row_block_encode(&writer->block, is_key, &writer->payload);
    end_record(writer, is_key ? TAG_KEY_ROWS : TAG_ROWS);
    writer->rows_sent += (uint32_t)writer->block.row_count;
    writer->block.row_count = 0;
}

bool writer_add_row(journal_writer_t *writer, const int64_t row[], fault_t *fault)
{
    if (writer->rows_sent + writer->block.row_count > MAX_TICKS)
        return FAIL(fault, "%s: more rows than the limit of %d", writer->output->name, MAX_TICKS);
    int64_t *kept = row_block_row(&writer->block, writer->block.row_count++);
    for (size_t i = 0; i < writer->block.column_count; i++)
        kept[i] = row[i];
    /* The first row goes out at once, so that a recording is a replay from its first instant. */
    const size_t row_count = writer->rows_sent + writer->block.row_count;
    if (row_count % writer->block_rows != 0 &&
        (row_count != 1 || writer->block_rows != LIVE_BLOCK_ROWS))
        return true;
    add_block(writer);
    compress(writer, row_count % KEY_INTERVAL_ROWS == 0 ? ZSTD_e_end : ZSTD_e_flush);
    return send_compressed(writer, fault);
}

bool writer_finish(journal_writer_t *writer, const bytes_t *claim, fault_t *fault)
{
    if (writer->block.row_count != 0)
        add_block(writer);
    if (writer->rows_sent % KEY_INTERVAL_ROWS != 0)
        compress(writer, ZSTD_e_end);
    const uint64_t ending_offset = writer->bytes_sent + writer->compressed.size;
    record_add(&writer->plain, TAG_SEEK, &writer->seek_table);
    bytes_add_number(&writer->payload, writer->rows_sent, 4);
    bytes_add(&writer->payload, claim->data, claim->size);
    end_record(writer, TAG_TAIL);
    compress(writer, ZSTD_e_end);
    if (!send_compressed(writer, fault))
        return false;
    record_add_closing(&writer->compressed,
                       &(closing_t){ending_offset, XXH3_64bits_digest(writer->digest)});
    return send_compressed(writer, fault);
}

void writer_free(journal_writer_t *writer)
{
    if (writer == NULL)
        return;
    memory_untrack(writer->zstd, free_stream);
    free_stream(writer->zstd);
    digest_free(writer->digest);
    row_block_free(&writer->block);
    bytes_free(&writer->payload);
    bytes_free(&writer->plain);
    bytes_free(&writer->compressed);
    bytes_free(&writer->seek_table);
    memory_free(writer);
}
