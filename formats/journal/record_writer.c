#include "formats/journal/record_writer.h"

#include "formats/io/packer.h"

enum { WINDOW_LOG = 17 };

void record_writer_add(record_writer_t *writer, uint32_t tag)
{
    record_add(&writer->plain, tag, &writer->payload);
    writer->payload.size = 0;
}

static void pack(record_writer_t *writer, size_t last_bytes, ZSTD_EndDirective directive)
{
    bytes_t *plain = &writer->plain;
    const size_t size = plain->size - writer->plain_used - last_bytes;
    if (size == 0 && (directive == ZSTD_e_flush || !writer->is_mid_frame))
        return;
    zstd_pack(writer->zstd, &writer->compressed, plain->data + writer->plain_used, size, directive);
    writer->is_mid_frame = directive == ZSTD_e_flush;
    writer->plain_used += size;
    if (last_bytes == 0)
        plain->size = writer->plain_used = 0;
}

void record_writer_pack_all_but(record_writer_t *writer, size_t last_bytes, int zstd_level)
{
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, zstd_level);
    pack(writer, last_bytes, ZSTD_e_end);
}

uint64_t record_writer_offset(const record_writer_t *writer)
{
    return writer->bytes_sent + writer->compressed.size;
}

bool record_writer_send(record_writer_t *writer, bool ends_frame, fault_t *fault)
{
    pack(writer, 0, ends_frame ? ZSTD_e_end : ZSTD_e_flush);
    XXH3_64bits_update(writer->digest, writer->compressed.data, writer->compressed.size);
    fwrite(writer->compressed.data, 1, writer->compressed.size, writer->output->file);
    fflush(writer->output->file);
    writer->bytes_sent += writer->compressed.size;
    writer->compressed.size = 0;
    return output_check(writer->output, fault);
}

static void add_header(record_writer_t *writer, const journal_header_t *header)
{
    record_add_opening(&writer->compressed);
    bytes_add_number(&writer->payload, JOURNAL_VERSION, 2);
    bytes_add_number(&writer->payload, header->kind, 2);
    bytes_add_number(&writer->payload, header->rate_numerator, 4);
    bytes_add_number(&writer->payload, header->rate_denominator, 4);
    record_writer_add(writer, TAG_HEAD);
    table_encode(&writer->payload, &header->table, header->is_log);
    record_writer_add(writer, header->is_log ? TAG_LOG_COLUMNS : TAG_COLUMNS);
    if (header->setup.size != 0)
        record_add(&writer->plain, TAG_SETUP, &header->setup);
    if (header->track.size != 0)
        record_add(&writer->plain, TAG_TRACK, &header->track);
    if (header->label.size != 0)
        record_add(&writer->plain, TAG_LABEL, &header->label);
    if (header->channels.size != 0)
        record_add(&writer->plain, TAG_CHANNELS, &header->channels);
    if (header->drivers.size != 0)
        record_add(&writer->plain, TAG_DRIVERS, &header->drivers);
    pack(writer, 0, ZSTD_e_end);
}

void record_writer_start(record_writer_t *writer, output_t *output, const journal_header_t *header,
                         int zstd_level)
{
    *writer = (record_writer_t){.output = output, .zstd = zstd_packer_create(zstd_level)};
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_windowLog, WINDOW_LOG);
    writer->digest = digest_create();
    add_header(writer, header);
}

bool record_writer_finish(record_writer_t *writer, const bytes_t *seek_table, uint32_t row_count,
                          const bytes_t *claim, fault_t *fault)
{
    pack(writer, 0, ZSTD_e_end);
    const uint64_t ending_offset = record_writer_offset(writer);
    record_add(&writer->plain, TAG_SEEK, seek_table);
    bytes_add_number(&writer->payload, row_count, 4);
    bytes_add(&writer->payload, claim->data, claim->size);
    record_writer_add(writer, TAG_TAIL);
    if (!record_writer_send(writer, true, fault))
        return false;
    record_add_closing(&writer->compressed,
                       &(closing_t){ending_offset, XXH3_64bits_digest(writer->digest)});
    return record_writer_send(writer, true, fault);
}

void record_writer_free(record_writer_t *writer)
{
    zstd_packer_free(writer->zstd);
    digest_free(writer->digest);
    bytes_free(&writer->payload);
    bytes_free(&writer->plain);
    bytes_free(&writer->compressed);
}
