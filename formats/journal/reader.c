#include "formats/journal/reader.h"

#include "engine/state/car_state.h"
#include "formats/io/input.h"

#include <ctype.h>
#include <inttypes.h>

enum { MAX_OPTIONAL_BYTES = 4 * MAX_RECORD_BYTES, RECORD_OVERHEAD_BYTES = 64 };

static uint64_t hash_seek_entry(uint64_t hash, uint64_t tick, uint64_t offset)
{
    const uint64_t entry[] = {tick, offset};
    return XXH3_64bits_withSeed(entry, sizeof entry, hash);
}

static void note_seek_table(journal_reader_t *reader, record_t record)
{
    reader->seek_offset = record.offset;
    reader->seek_hash = 0;
    while (record.payload.left >= SEEK_ENTRY_BYTES) {
        const uint64_t tick = cursor_number(&record.payload, 4);
        reader->seek_hash =
            hash_seek_entry(reader->seek_hash, tick, cursor_number(&record.payload, 8));
    }
}

static bool is_known(uint32_t tag)
{
    static const uint32_t tags[] = {
        TAG_HEAD, TAG_COLUMNS, TAG_SETUP, TAG_TRACK,       TAG_LABEL,    TAG_DRIVERS, TAG_KEY_ROWS,
        TAG_ROWS, TAG_TAIL,    TAG_DONE,  TAG_LOG_COLUMNS, TAG_LOG_ROWS, TAG_CHANNELS};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (tags[i] == tag)
            return true;
    }
    return false;
}

static bool next_required(journal_reader_t *reader, record_t *record, fault_t *fault)
{
    /* A few kilobytes can decompress to gigabytes of optional records, or to countless ones. */
    for (; reader->optional_bytes < MAX_OPTIONAL_BYTES;
         reader->optional_bytes += record->payload.left + RECORD_OVERHEAD_BYTES) {
        if (!records_next(&reader->records, record, fault))
            return false;
        if (is_known(record->tag))
            return true;
        if (record->tag == TAG_SEEK)
            note_seek_table(reader, *record);
        if (record_is_required(record->tag)) {
            char name[5] = "";
            for (size_t i = 0; i < 4; i++) {
                const int character = (int)(record->tag >> 8 * i & 0xFF);
                name[i] = (char)(isprint(character) ? character : '?');
            }
            return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                           "%s: needs a newer Chicane: it has a record '%s' %s",
                           reader->records.name, name, reader->records.place);
        }
    }
    return DAMAGED(&reader->records, fault, "more optional records than the limit of 64 MiB");
}

static bool read_head(journal_reader_t *reader, fault_t *fault)
{
    record_t record;
    if (!next_required(reader, &record, fault))
        return false;
    const uint64_t version = cursor_number(&record.payload, 2);
    const uint64_t kind = cursor_number(&record.payload, 2);
    if (record.tag == TAG_HEAD && (version > JOURNAL_VERSION || kind >= JOURNAL_KIND_COUNT))
        return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                       "%s: needs a newer Chicane: it has format version %" PRIu64
                       ", kind %" PRIu64,
                       reader->records.name, version, kind);
    journal_header_t *header = &reader->header;
    header->kind = (journal_kind_t)kind;
    header->rate_numerator = (uint32_t)cursor_number(&record.payload, 4);
    header->rate_denominator = (uint32_t)cursor_number(&record.payload, 4);
    if (record.tag != TAG_HEAD || !cursor_is_spent(&record.payload) || version == 0 ||
        header->rate_denominator == 0)
        return DAMAGED(&reader->records, fault, "it does not begin with a valid HEAD record");
    if (!next_required(reader, &record, fault))
        return false;
    header->is_log = record.tag == TAG_LOG_COLUMNS && kind == JOURNAL_REPLAY;
    if ((record.tag != TAG_COLUMNS && !header->is_log) ||
        !table_decode(&header->table, &record.payload, header->is_log))
        return DAMAGED(&reader->records, fault, "the field table is not valid");
    return true;
}

static bytes_t *header_part(journal_header_t *header, uint32_t tag)
{
    switch (tag) {
    case TAG_SETUP:
        return &header->setup;
    case TAG_TRACK:
        return &header->track;
    case TAG_LABEL:
        return &header->label;
    case TAG_CHANNELS:
        return header->is_log ? &header->channels : NULL;
    case TAG_DRIVERS:
        return &header->drivers;
    default:
        return NULL;
    }
}

static bool read_log_row(journal_reader_t *reader, fault_t *fault)
{
    reader->has_stopped = !log_decoder_next(&reader->log);
    reader->row = reader->log.row;
    reader->tick += !reader->has_stopped;
    return !reader->has_stopped || DAMAGED(&reader->records, fault, "a block of rows is not valid");
}

static bool read_log_block(journal_reader_t *reader, record_t *record, fault_t *fault)
{
    const int64_t first_row = (int64_t)cursor_number(&record->payload, 4);
    if (record->tag != TAG_LOG_ROWS || first_row != reader->tick + 1)
        return DAMAGED(&reader->records, fault, "a record is out of order");
    if (!log_decoder_start_block(&reader->log, record->payload))
        return DAMAGED(&reader->records, fault, "a block of rows is not valid");
    snprintf(reader->records.place, sizeof reader->records.place, "after %" PRId64 " rows",
             first_row + (int64_t)reader->log.row_count);
    return read_log_row(reader, fault);
}

static bool read_block(journal_reader_t *reader, record_t *record, int64_t tick, fault_t *fault)
{
    if (reader->header.is_log)
        return read_log_block(reader, record, fault);
    const bool is_key = record->tag == TAG_KEY_ROWS;
    if ((!is_key && record->tag != TAG_ROWS) || (int64_t)cursor_number(&record->payload, 4) != tick)
        return DAMAGED(&reader->records, fault, "a record is out of order");
    if (!row_block_decode(&reader->block, is_key, &record->payload))
        return DAMAGED(&reader->records, fault, "a block of rows is not valid");
    const int64_t last_tick = tick + (int64_t)reader->block.row_count - 1;
    if (last_tick > MAX_TICKS)
        return DAMAGED(&reader->records, fault, "it has more ticks than the limit of 100000000");
    if (is_key) {
        reader->keys_hash = hash_seek_entry(reader->keys_hash, (uint64_t)tick, record->offset);
        reader->key_count++;
        reader->key_tick = tick;
        reader->key_offset = record->offset;
    }
    reader->block_tick = reader->tick = tick;
    reader->row = reader->block.rows;
    snprintf(reader->records.place, sizeof reader->records.place, "after tick %" PRId64, last_tick);
    return true;
}

static bool read_key_block(journal_reader_t *reader, record_t *record, int64_t tick, fault_t *fault)
{
    return record->tag == TAG_KEY_ROWS ? read_block(reader, record, tick, fault)
                                       : DAMAGED(&reader->records, fault, "a keyframe is missing");
}

static bool read_first_block(journal_reader_t *reader, record_t *record, fault_t *fault)
{
    const journal_header_t *header = &reader->header;
    if (!header->is_log) {
        row_block_create(&reader->block, header->table.width);
        return read_key_block(reader, record, 0, fault);
    }
    if (header->setup.size != 0)
        return DAMAGED(&reader->records, fault, "a log has a race's setup");
    if (record->tag == TAG_TAIL)
        return FAIL(fault, "%s: no row was recorded in it", reader->records.name);
    log_decoder_create(&reader->log, &header->table);
    return read_log_block(reader, record, fault);
}

bool reader_open(journal_reader_t *reader, const char *path, fault_t *fault)
{
    *reader = (journal_reader_t){0};
    FILE *file = input_open(path, fault);
    return file != NULL && reader_adopt(reader, file, input_name(path), &(bytes_t){0}, fault);
}

bool reader_adopt(journal_reader_t *reader, FILE *file, const char *name, const bytes_t *taken,
                  fault_t *fault)
{
    *reader = (journal_reader_t){.tick = -1};
    if (!records_open(&reader->records, file, name, taken, fault) || !read_head(reader, fault))
        return false;
    record_t record;
    while (next_required(reader, &record, fault)) {
        bytes_t *part = header_part(&reader->header, record.tag);
        if (part == NULL)
            return read_first_block(reader, &record, fault);
        if (part->data != NULL)
            return DAMAGED(&reader->records, fault, "a record is repeated");
        bytes_add(part, record.payload.next, record.payload.left);
        if (reader->header.is_log)
            snprintf(reader->records.place, sizeof reader->records.place, "in its first rows");
    }
    return false;
}

void reader_close(journal_reader_t *reader)
{
    records_close(&reader->records);
    journal_header_free(&reader->header);
    row_block_free(&reader->block);
    log_decoder_free(&reader->log);
    bytes_free(&reader->claim);
}

static bool read_ending(journal_reader_t *reader, record_t *record, fault_t *fault)
{
    if ((int64_t)cursor_number(&record->payload, 4) != reader->tick + 1 || record->payload.failed)
        return DAMAGED(&reader->records, fault, "the ending counts a different number of ticks");
    bytes_add(&reader->claim, record->payload.next, record->payload.left);
    if (!next_required(reader, record, fault))
        return false;
    if (record->tag != TAG_DONE || record->payload.left != DONE_BYTES)
        return DAMAGED(&reader->records, fault, "the last record is not valid");
    closing_t closing;
    bool is_intact = false;
    if (!records_expect_end(&reader->records, &closing, &is_intact, fault))
        return false;
    /* Otherwise a file that verifies could show a different race to whoever seeks in it. */
    if (is_intact &&
        (closing.ending_offset != reader->seek_offset || reader->seek_hash != reader->keys_hash))
        return DAMAGED(&reader->records, fault, "the seek table does not list the keyframes");
    return true;
}

bool reader_next(journal_reader_t *reader, fault_t *fault)
{
    if (reader->has_stopped)
        return false;
    if (reader->log.rows_read < reader->log.row_count)
        return read_log_row(reader, fault);
    if (reader->tick + 1 < reader->block_tick + (int64_t)reader->block.row_count) {
        reader->row = row_block_row(&reader->block, (size_t)(++reader->tick - reader->block_tick));
        return true;
    }
    record_t record;
    if (next_required(reader, &record, fault)) {
        if (record.tag == TAG_TAIL)
            reader->is_closed = read_ending(reader, &record, fault);
        else if (read_block(reader, &record, reader->tick + 1, fault))
            return true;
    }
    reader->has_stopped = true;
    return false;
}

/* What an intact file's ending says about one tick. */
typedef struct {
    int64_t key_tick; /* the last keyframe at or before it */
    uint64_t key_offset;
    int64_t last_tick;
} index_t;

/* Goes through a second reader, so that failing leaves the first where it was. */
static bool look_up(journal_reader_t *reader, int64_t tick, index_t *index)
{
    const uint64_t ending_offset = records_intact_ending(&reader->records);
    if (ending_offset == NO_OFFSET)
        return false;
    record_reader_t ending;
    record_t record = {0};
    fault_t ignored = {0};
    records_borrow(&ending, &reader->records);
    bool found = records_jump(&ending, ending_offset, &ignored) &&
                 records_next(&ending, &record, &ignored) && record.tag == TAG_SEEK;
    while (found && record.payload.left >= SEEK_ENTRY_BYTES) {
        const int64_t entry_tick = (int64_t)cursor_number(&record.payload, 4);
        if (entry_tick > tick)
            break;
        index->key_tick = entry_tick;
        index->key_offset = cursor_number(&record.payload, 8);
    }
    found = found && records_next(&ending, &record, &ignored) && record.tag == TAG_TAIL;
    if (found)
        index->last_tick = (int64_t)cursor_number(&record.payload, 4) - 1;
    records_give_back(&ending, &reader->records);
    return found;
}

int64_t reader_peek_last_tick(journal_reader_t *reader)
{
    index_t index = {0};
    return look_up(reader, 0, &index) ? index.last_tick : -1;
}

bool reader_skip_toward(journal_reader_t *reader, int64_t tick, fault_t *fault)
{
    index_t index = {0};
    if (reader->has_stopped || tick - reader->tick < KEY_INTERVAL_ROWS ||
        !look_up(reader, tick, &index) || index.key_tick <= reader->tick)
        return true;
    record_t record;
    reader->has_stopped = !records_jump(&reader->records, index.key_offset, fault) ||
                          !next_required(reader, &record, fault) ||
                          !read_key_block(reader, &record, index.key_tick, fault);
    return !reader->has_stopped;
}

void reader_check_rest(journal_reader_t *reader, fault_t *fault)
{
    if (!reader->has_stopped && records_intact_ending(&reader->records) != NO_OFFSET)
        reader->has_stopped = true;
    while (reader_next(reader, fault))
        continue;
}
