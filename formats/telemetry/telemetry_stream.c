#include "formats/telemetry/telemetry_stream.h"

#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/telemetry/row_writer.h"
#include "formats/telemetry/telemetry.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { BACKLOG_BYTES = 32 << 10, POLL_MS = 10, CLOSING_POLLS = 200 };

struct telemetry_stream {
    output_t output;
    telemetry_t telemetry;
    table_t table;
    row_writer_t writer; /* writes one tick's lines to `lines` */
    char *lines;
    size_t lines_bytes;
    bytes_t backlog;
    size_t sent_bytes;
    bool is_live;
    bool (*must_stop)(void);
    int64_t lost_lines;
    int error; /* once a write has failed */
};

telemetry_stream_t *telemetry_stream_open(const char *path, unsigned flags, bool is_live,
                                          bool (*must_stop)(void), fault_t *fault)
{
    telemetry_stream_t *stream = memory_zeroed(1, sizeof *stream);
    if (!output_open(&stream->output, path, flags, fault) ||
        !output_publish(&stream->output, fault)) {
        output_close(&stream->output, false, fault);
        memory_free(stream);
        return NULL;
    }
    stream->is_live = is_live;
    stream->must_stop = must_stop;
    telemetry_add_columns(&stream->table, &stream->telemetry);
    FILE *file = memory_require(open_memstream(&stream->lines, &stream->lines_bytes));
    stream->writer = row_writer_begin(file, ROW_FORMAT_JSON_LINES, &stream->table);
    return stream;
}

static size_t waiting_bytes(const telemetry_stream_t *stream)
{
    return stream->backlog.size - stream->sent_bytes;
}

/* A pipe that polls as ready takes PIPE_BUF bytes at once, so whole lines go without waiting. */
static void send_lines(telemetry_stream_t *stream)
{
    struct pollfd target = {.fd = fileno(stream->output.file), .events = POLLOUT};
    while (stream->error == 0 && waiting_bytes(stream) != 0 && poll(&target, 1, 0) == 1) {
        const uint8_t *next = stream->backlog.data + stream->sent_bytes;
        size_t length = waiting_bytes(stream) < PIPE_BUF ? waiting_bytes(stream) : PIPE_BUF;
        while (length > 1 && next[length - 1] != '\n')
            length--;
        const ssize_t count = write(target.fd, next, length);
        if (count >= 0)
            stream->sent_bytes += (size_t)count;
        else if (errno == EAGAIN || errno == EINTR)
            break;
        else
            stream->error = errno;
    }
    if (stream->sent_bytes > waiting_bytes(stream)) {
        memmove(stream->backlog.data, stream->backlog.data + stream->sent_bytes,
                waiting_bytes(stream));
        stream->backlog.size -= stream->sent_bytes;
        stream->sent_bytes = 0;
    }
}

static void wait_for_reader(telemetry_stream_t *stream, size_t max_waiting_bytes)
{
    struct pollfd target = {.fd = fileno(stream->output.file), .events = POLLOUT};
    while (!stream->is_live && stream->error == 0 && waiting_bytes(stream) > max_waiting_bytes &&
           !stream->must_stop()) {
        poll(&target, 1, POLL_MS);
        send_lines(stream);
    }
}

void telemetry_stream_jump(telemetry_stream_t *stream, const setup_t *setup)
{
    stream->telemetry = (telemetry_t){.setup = setup};
}

void telemetry_stream_add(telemetry_stream_t *stream, const setup_t *setup, const state_t *state)
{
    if (state->race.tick == 0)
        telemetry_stream_jump(stream, setup);
    wait_for_reader(stream, BACKLOG_BYTES);
    if (stream->error != 0 || waiting_bytes(stream) > BACKLOG_BYTES) {
        stream->lost_lines += setup->event.cars;
    } else {
        for (int32_t car = 0; car < setup->event.cars; car++)
            row_writer_add(&stream->writer, telemetry_fill_row(&stream->telemetry, state, car));
        FILE *file = stream->writer.file;
        memory_require(fflush(file) == 0 && !ferror(file) ? file : NULL);
        bytes_add(&stream->backlog, stream->lines, stream->lines_bytes);
        fseeko(file, 0, SEEK_SET);
    }
    send_lines(stream);
}

int64_t telemetry_stream_close(telemetry_stream_t *stream, fault_t *fault)
{
    wait_for_reader(stream, 0);
    for (int wait = 0; wait < CLOSING_POLLS && stream->error == 0 && waiting_bytes(stream) != 0;
         wait++) {
        poll(NULL, 0, POLL_MS);
        send_lines(stream);
    }
    int64_t lost_lines = stream->lost_lines;
    for (size_t i = stream->sent_bytes; i < stream->backlog.size; i++)
        lost_lines += stream->backlog.data[i] == '\n';
    /* A reader may leave when it likes. */
    if (stream->error != 0 && stream->error != EPIPE)
        fault_set(fault, VERDICT_ERROR, "%s: %s", stream->output.name, strerror(stream->error));
    output_close(&stream->output, true, fault);
    fclose(stream->writer.file);
    memory_free(stream->lines);
    row_writer_free(&stream->writer);
    table_free(&stream->table);
    bytes_free(&stream->backlog);
    memory_free(stream);
    return lost_lines;
}
