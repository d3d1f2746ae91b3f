#include "formats/journal/log_writer.h"

#include "formats/io/memory.h"
#include "formats/journal/log_encoder.h"
#include "formats/journal/record_writer.h"

#include <inttypes.h>

/* Symbols gain from being counted, and hardly from a longer search for repeats. */
enum { ZSTD_LEVEL = 1, ZSTD_HASH_LOG = 8 };

struct log_writer {
    record_writer_t records;
    log_encoder_t encoder;
    uint32_t rows_sent;

    bool has_ticks;
    size_t tick_place, entity_place, entity_width; /* that is 0 if no column names the entity */
    int64_t tick;
    size_t frame_rows, most_frame_rows;
    size_t slot_limit;
    hash_index_t slots; /* by entity */
};

log_writer_t *log_writer_create(output_t *output, const journal_header_t *header,
                                const column_t *ticks, const column_t *entities)
{
    log_writer_t *writer = memory_zeroed(1, sizeof *writer);
    *writer = (log_writer_t){.has_ticks = ticks != NULL,
                             .tick_place = ticks != NULL ? ticks->place : 0,
                             .entity_place = entities != NULL ? entities->place : 0,
                             .entity_width = entities != NULL ? column_width(entities) : 0};
    log_encoder_create(&writer->encoder, &header->table);
    writer->slot_limit = slot_table_limit(&writer->encoder.slots);
    record_writer_start(&writer->records, output, header, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(writer->records.zstd, ZSTD_c_hashLog, ZSTD_HASH_LOG);
    /* Each record has a checksum, and the file a digest. */
    ZSTD_CCtx_setParameter(writer->records.zstd, ZSTD_c_checksumFlag, 0);
    return writer;
}

/* Entities come and go, so once there have been many more than one frame holds, all are forgotten
 * and the slots given out again. That costs only a few poor predictions. */
static size_t slot_of_entity(log_writer_t *writer, uint64_t entity)
{
    enum { LEAST_SLOTS = 4096, SLOTS_PER_ROW = 4 };
    size_t slot = hash_index_find(&writer->slots, entity);
    if (slot != NO_PLACE)
        return slot;
    if (writer->slots.count >= LEAST_SLOTS + SLOTS_PER_ROW * writer->most_frame_rows ||
        writer->slots.count >= MAX_HISTORY_NUMBERS)
        hash_index_free(&writer->slots);
    slot = writer->slots.count;
    return *hash_index_place(&writer->slots, entity) = slot;
}

/* Without an entity, a row is like the one in the same place of the frame before. */
static size_t choose_slot(log_writer_t *writer, const int64_t row[])
{
    const int64_t tick = writer->has_ticks ? row[writer->tick_place] : writer->tick + 1;
    writer->frame_rows = tick == writer->tick ? writer->frame_rows + 1 : 1;
    writer->tick = tick;
    if (writer->frame_rows > writer->most_frame_rows)
        writer->most_frame_rows = writer->frame_rows;
    const int64_t *entity = row + writer->entity_place;
    size_t slot = writer->frame_rows - 1;
    if (writer->entity_width == 1)
        slot = slot_of_entity(writer, (uint64_t)*entity);
    else if (writer->entity_width != 0)
        slot = slot_of_entity(writer, XXH3_64bits(entity, writer->entity_width * sizeof *entity));
    /* Those that find no room share the last. */
    return slot < writer->slot_limit ? slot : writer->slot_limit - 1;
}

bool log_writer_add_row(log_writer_t *writer, const int64_t row[], fault_t *fault)
{
    log_encoder_t *encoder = &writer->encoder;
    if (writer->rows_sent + encoder->row_count == MAX_LOG_ROWS)
        return FAIL(fault, "%s: more rows than the limit of %" PRIu32, writer->records.output->name,
                    MAX_LOG_ROWS);
    log_encoder_add(encoder, choose_slot(writer, row), row);
    return encoder->row_count < encoder->most_rows || log_writer_flush(writer, fault);
}

bool log_writer_flush(log_writer_t *writer, fault_t *fault)
{
    record_writer_t *records = &writer->records;
    if (writer->encoder.row_count != 0) {
        size_t tails[2];
        bytes_add_number(&records->payload, writer->rows_sent, 4);
        writer->rows_sent += (uint32_t)writer->encoder.row_count;
        log_encoder_end_block(&writer->encoder, &records->payload, tails);
        record_writer_add(records, TAG_LOG_ROWS);
        record_writer_pack_all_but(records, tails[0] + tails[1] + RECORD_CHECK_BYTES, ZSTD_LEVEL);
        record_writer_pack_all_but(records, tails[1] + RECORD_CHECK_BYTES, ZSTD_LEVEL);
        /* The bits of the misses are noise. */
        record_writer_pack_all_but(records, 0, ZSTD_minCLevel());
    }
    return record_writer_send(records, true, fault);
}

bool log_writer_finish(log_writer_t *writer, fault_t *fault)
{
    return log_writer_flush(writer, fault) &&
           record_writer_finish(&writer->records, &(bytes_t){0}, writer->rows_sent, &(bytes_t){0},
                                fault);
}

void log_writer_free(log_writer_t *writer)
{
    if (writer == NULL)
        return;
    record_writer_free(&writer->records);
    log_encoder_free(&writer->encoder);
    hash_index_free(&writer->slots);
    memory_free(writer);
}
