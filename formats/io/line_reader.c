#include "formats/io/line_reader.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/input.h"

#include <string.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, MAX_TEXT_GIB = 64, LISTENING_INTERVAL_MS = 50 };

static bool check_unpacker(const line_reader_t *lines, fault_t *fault)
{
    const unpacker_t *unpacker = &lines->unpacker;
    return unpacker->problem == NULL ||
           FAIL(fault, "%s: %s%s", lines->name,
                unpacker->is_damaged ? "cannot be unpacked, since it is damaged: " : "",
                unpacker->problem);
}

static bool copy_pipe(line_reader_t *lines, FILE *copy, const pipe_listener_t *listener,
                      fault_t *fault)
{
    unpacker_t *unpacker = &lines->unpacker;
    unpacker->wait_ms = listener != NULL ? LISTENING_INTERVAL_MS : 0;
    uint8_t *block = bytes_room(&lines->buffer, READ_BYTES);
    /* What holds a zero byte is not text, and will be refused without the rest. */
    for (bool is_text = true; is_text && !unpacker->has_ended;) {
        const size_t size = unpacker_read(unpacker, block, READ_BYTES);
        is_text = memchr(block, 0, size) == NULL;
        if (!input_add_to_copy(copy, block, size, lines->name, fault) ||
            (listener != NULL && !listener->hear(listener->context, block, size, fault)))
            return false;
    }
    lines->is_cut = unpacker->is_cut;
    lines->is_abandoned = !unpacker->has_ended;
    return check_unpacker(lines, fault);
}

bool line_reader_open(line_reader_t *lines, FILE *file, const char *name, const bytes_t *taken,
                      const pipe_listener_t *listener, fault_t *fault)
{
    *lines = (line_reader_t){.name = name, .file = file, .total_bytes = UINT64_MAX};
    if (!input_is_file(file)) {
        unpacker_open(&lines->unpacker, fileno(file), taken);
        FILE *copy = input_create_copy(name, fault);
        const bool is_copied = copy != NULL && copy_pipe(lines, copy, listener, fault);
        input_close(file);
        lines->file = copy;
        if (!is_copied)
            return false;
    }
    line_reader_rewind(lines);
    return true;
}

void line_reader_close(line_reader_t *lines)
{
    unpacker_close(&lines->unpacker);
    input_close(lines->file);
    bytes_free(&lines->buffer);
}

void line_reader_rewind(line_reader_t *lines)
{
    unpacker_close(&lines->unpacker);
    lseek(fileno(lines->file), 0, SEEK_SET);
    unpacker_open(&lines->unpacker, fileno(lines->file), &(bytes_t){0});
    lines->number = lines->buffer.size = lines->buffer_used = 0;
    lines->bytes_read = 0;
    *bytes_room(&lines->buffer, 1) = 0;
}

/* Keeps what has not been used, adds to it, and puts a zero after it. Fails at the end. */
static bool read_more(line_reader_t *lines)
{
    bytes_t *buffer = &lines->buffer;
    buffer->size -= lines->buffer_used;
    memmove(buffer->data, buffer->data + lines->buffer_used, buffer->size);
    lines->buffer_used = 0;
    uint8_t *room = bytes_room(buffer, READ_BYTES + 1);
    const uint64_t left = lines->total_bytes - lines->bytes_read;
    const size_t wanted = left < READ_BYTES ? (size_t)left : READ_BYTES;
    const size_t size = wanted != 0 ? unpacker_read(&lines->unpacker, room, wanted) : 0;
    room[size] = 0;
    buffer->size += size;
    lines->bytes_read += size;
    if (size == 0 && lines->unpacker.problem == NULL) {
        lines->total_bytes = lines->bytes_read;
        lines->is_cut |= lines->unpacker.is_cut;
    }
    return size != 0;
}

static bool refuse_size(const line_reader_t *lines, fault_t *fault)
{
    return FAIL(fault, "%s: larger than the limit of %d GiB", lines->name, MAX_TEXT_GIB);
}

/* Finds how long the next line is. The byte after it is zero unless it is a line end. */
static bool measure_line(line_reader_t *lines, size_t *size, fault_t *fault)
{
    for (bool may_have_more = true;; may_have_more = read_more(lines)) {
        char *start = (char *)lines->buffer.data + lines->buffer_used;
        const size_t left = lines->buffer.size - lines->buffer_used;
        *size += strcspn(start + *size, "\r\n");
        while (*size < left && start[*size] == '\0' && lines->allows_zeros &&
               !lines->is_abandoned) {
            start[*size] = (char)0xFF;
            *size += strcspn(start + *size, "\r\n");
        }
        if (*size < left && start[*size] == '\0')
            return FAIL(fault, "%s:%zu: not UTF-8 text; save it in UTF-8", lines->name,
                        lines->number + 1);
        if (*size > (size_t)MAX_LINE_MIB << 20)
            return FAIL(fault, "%s:%zu: the line is longer than the limit of %d MiB", lines->name,
                        lines->number + 1, MAX_LINE_MIB);
        /* An LF may yet follow a CR. */
        if (*size + (start[*size] == '\r') < left)
            return true;
        if (!may_have_more)
            return *size < left || check_unpacker(lines, fault);
        if (lines->bytes_read > (uint64_t)MAX_TEXT_GIB << 30)
            return refuse_size(lines, fault);
    }
}

bool line_reader_next(line_reader_t *lines, fault_t *fault)
{
    size_t size = 0;
    if (!measure_line(lines, &size, fault))
        return false;
    char *line = (char *)lines->buffer.data + lines->buffer_used;
    lines->lacks_line_end = line[size] == '\0';
    if (lines->lacks_line_end && lines->is_cut)
        return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s:%zu: the file was cut short", lines->name,
                       lines->number + 1);
    if (lines->lacks_line_end && size == 0)
        return false;
    lines->buffer_used +=
        size + !lines->lacks_line_end + (line[size] == '\r' && line[size + 1] == '\n');
    line[size] = '\0';
    /* Any line may have a mark, since files are joined end to end. */
    const size_t mark_size = byte_order_mark_length(line, size);
    lines->line = line + mark_size;
    lines->size = size - mark_size;
    lines->number++;
    return true;
}

bool line_reader_next_block(line_reader_t *lines, fault_t *fault)
{
    if (lines->bytes_read > (uint64_t)MAX_TEXT_GIB << 30)
        return refuse_size(lines, fault);
    if (lines->buffer_used == lines->buffer.size && !read_more(lines)) {
        if (check_unpacker(lines, fault) && lines->is_cut)
            fault_set(fault, VERDICT_INCOMPLETE, "%s: the file was cut short", lines->name);
        return false;
    }
    lines->line = (char *)lines->buffer.data + lines->buffer_used;
    lines->size = lines->buffer.size - lines->buffer_used;
    lines->buffer_used = lines->buffer.size;
    return true;
}
