#include "lib/compare/rollback.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A run of rows of one tick, which a frame that was logged twice running has two of. */
struct logging {
    int64_t tick;
    uint64_t offset;
    uint32_t row_count, first_row, text_bytes; /* the rows before the first were replaced */
};

/* An entity that comes again starts the frame again. */
static uint32_t find_last_start(rollback_t *rollback, const log_frame_t *frame)
{
    const size_t first_number = (size_t)rollback->row_count;
    size_t start = 0;
    for (size_t i = 0; i < frame->count; i++) {
        size_t *last = hash_index_place(&rollback->last_rows, frame_row_key_hash(&frame->rows[i]));
        if (*last != NO_PLACE && *last >= first_number + start)
            start = i;
        *last = first_number + i;
    }
    return (uint32_t)start;
}

static bool refuse(const char *name, fault_t *fault)
{
    return FAIL(fault, "%s: its frames cannot be kept in a temporary file: %s", name,
                strerror(errno));
}

static bool put(rollback_t *rollback, const void *data, size_t size)
{
    rollback->offset += size;
    return size == 0 || fwrite(data, size, 1, rollback->file) == 1;
}

bool rollback_add(rollback_t *rollback, const log_frame_t *frame, const frame_layout_t *layout,
                  const char *name, fault_t *fault)
{
    if (rollback->file == NULL && (rollback->file = input_create_copy(name, fault)) == NULL)
        return false;
    const struct logging logging = {frame->tick, rollback->offset, (uint32_t)frame->count,
                                    layout->key != NULL ? find_last_start(rollback, frame) : 0,
                                    (uint32_t)frame->texts.size};
    rollback->loggings =
        memory_grow(rollback->loggings, &rollback->capacity, rollback->count + 1, sizeof logging);
    rollback->loggings[rollback->count++] = logging;
    rollback->row_count += (int64_t)frame->count;
    return (put(rollback, frame->rows, frame->count * sizeof *frame->rows) &&
            put(rollback, frame->values.data, frame->values.size) &&
            put(rollback, frame->texts.data, frame->texts.size)) ||
           refuse(name, fault);
}

static int by_tick(const void *first, const void *second)
{
    const struct logging *a = first;
    const struct logging *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return a->offset < b->offset ? -1 : 1;
}

/* With no key, a run of several rows is a frame logged twice running if others have just one. */
static void split_plain_runs(rollback_t *rollback, bool is_whole)
{
    bool has_lone_row = false;
    for (size_t i = 0; i < rollback->count - !is_whole; i++)
        has_lone_row |= rollback->loggings[i].row_count == 1;
    for (size_t i = 0; has_lone_row && i < rollback->count; i++)
        rollback->loggings[i].first_row = rollback->loggings[i].row_count - 1;
}

/* Rows of other entities must not be dropped as if they had been replaced. */
static bool check_splits(const rollback_t *rollback, const column_t *key, const char *name,
                         fault_t *fault)
{
    size_t split_count = 0;
    for (size_t i = 0; i < rollback->count; i++)
        split_count += rollback->loggings[i].first_row != 0;
    if (rollback->trusts_key || 2 * split_count <= rollback->count)
        return true;
    if (key != NULL)
        return FAIL(fault,
                    "%s: in most frames, two rows have one %s; give --key %s if the later replaces "
                    "the earlier, or --key with a column that tells them apart",
                    name, key->name, key->name);
    return FAIL(fault,
                "%s: some frames have one row and most have more; give --key with the column that "
                "tells them apart, or --key frame if the later replaces the earlier",
                name);
}

static void settle(rollback_t *rollback, bool is_whole)
{
    const struct logging *end = rollback->loggings + rollback->count;
    /* A log that was cut in the middle of a rollback has guesses beyond its last frame. */
    const int64_t last_tick = is_whole ? INT64_MAX : end[-1].tick;
    qsort(rollback->loggings, rollback->count, sizeof *end, by_tick);
    rollback->count = 0;
    rollback->replaced_rows = rollback->row_count;
    for (struct logging *at = rollback->loggings; at < end && at->tick <= last_tick; at++) {
        if (at + 1 < end && at[1].tick == at->tick)
            continue;
        rollback->replaced_rows -= at->row_count - at->first_row;
        rollback->loggings[rollback->count++] = *at;
    }
    rollback->is_settled = true;
}

static bool take(rollback_t *rollback, void *data, size_t size)
{
    rollback->offset += size;
    return size == 0 || fread(data, size, 1, rollback->file) == 1;
}

static bool load(rollback_t *rollback, const struct logging *logging, log_frame_t *frame,
                 size_t width)
{
    const size_t value_bytes = logging->row_count * width * sizeof(int64_t);
    if (rollback->offset != logging->offset &&
        fseeko(rollback->file, (off_t)logging->offset, SEEK_SET) != 0)
        return false;
    rollback->offset = logging->offset;
    log_frame_start(frame, logging->tick);
    frame->count = logging->row_count;
    frame->rows = memory_grow(frame->rows, &frame->capacity, frame->count, sizeof *frame->rows);
    return take(rollback, frame->rows, frame->count * sizeof *frame->rows) &&
           take(rollback, bytes_room(&frame->values, value_bytes), value_bytes) &&
           take(rollback, bytes_room(&frame->texts, logging->text_bytes), logging->text_bytes);
}

bool rollback_next(rollback_t *rollback, log_frame_t *frame, const frame_layout_t *layout,
                   const char *name, fault_t *fault)
{
    if (fault->verdict == VERDICT_ERROR)
        return false;
    if (!rollback->is_settled) {
        const bool is_whole = fault->verdict == VERDICT_OK;
        if (layout->key == NULL)
            split_plain_runs(rollback, is_whole);
        if (!check_splits(rollback, layout->key, name, fault))
            return false;
        settle(rollback, is_whole);
    }
    if (rollback->next == rollback->count)
        return false;
    const struct logging *logging = &rollback->loggings[rollback->next++];
    if (!load(rollback, logging, frame, layout->width))
        return refuse(name, fault);
    log_frame_finish(frame, layout);
    frame->count -= logging->first_row;
    for (size_t i = 0; i < frame->count; i++) {
        frame_row_t *row = &frame->rows[i];
        *row = frame->rows[i + logging->first_row];
        row->place = i;
        row->key_number = layout->key != NULL ? row->key_number : (int64_t)i;
    }
    return true;
}

void rollback_free(rollback_t *rollback)
{
    input_close(rollback->file);
    memory_free(rollback->loggings);
    hash_index_free(&rollback->last_rows);
}
