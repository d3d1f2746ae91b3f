#include "formats/telemetry/feed.h"

#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/telemetry/sheet.h"
#include "formats/telemetry/telemetry.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BACKLOG_BYTES = 32 << 10, PATIENCE_MS = 10, LAST_WAITS = 200 };

struct feed {
    output_t output;
    telemetry_t telemetry;
    table_t table;
    sheet_t sheet; /* writes to the backlog */
    bytes_t backlog;
    size_t sent_bytes;
    bool is_live;
    bool (*must_stop)(void);
    int64_t lost_lines;
    int error; /* once a write has failed */
};

static ssize_t add_to_backlog(void *backlog, const char *data, size_t size)
{
    bytes_add(backlog, data, size);
    return (ssize_t)size;
}

feed_t *feed_open(const char *path, unsigned flags, bool is_live, bool (*must_stop)(void),
                  fault_t *fault)
{
    feed_t *feed = memory_zeroed(1, sizeof *feed);
    signal(SIGPIPE, SIG_IGN);
    if (!output_open(&feed->output, path, flags, fault) || !output_publish(&feed->output, fault)) {
        output_close(&feed->output, false, fault);
        free(feed);
        return NULL;
    }
    feed->is_live = is_live;
    feed->must_stop = must_stop;
    telemetry_add_columns(&feed->table, &feed->telemetry);
    FILE *file = memory_require(
        fopencookie(&feed->backlog, "w", (cookie_io_functions_t){.write = add_to_backlog}));
    feed->sheet = sheet_begin(file, SHEET_JSON_LINES, &feed->table);
    return feed;
}

static size_t waiting_bytes(const feed_t *feed)
{
    return feed->backlog.size - feed->sent_bytes;
}

/* A pipe that polls as ready takes PIPE_BUF bytes at once, so whole lines go without waiting. */
static void send_lines(feed_t *feed)
{
    struct pollfd target = {.fd = fileno(feed->output.file), .events = POLLOUT};
    while (feed->error == 0 && waiting_bytes(feed) != 0 && poll(&target, 1, 0) == 1) {
        const uint8_t *next = feed->backlog.data + feed->sent_bytes;
        const uint8_t *last =
            memrchr(next, '\n', waiting_bytes(feed) < PIPE_BUF ? waiting_bytes(feed) : PIPE_BUF);
        const ssize_t count = write(target.fd, next, (size_t)(last + 1 - next));
        if (count >= 0)
            feed->sent_bytes += (size_t)count;
        else if (errno == EAGAIN || errno == EINTR)
            break;
        else
            feed->error = errno;
    }
    if (feed->sent_bytes > waiting_bytes(feed)) {
        memmove(feed->backlog.data, feed->backlog.data + feed->sent_bytes, waiting_bytes(feed));
        feed->backlog.size -= feed->sent_bytes;
        feed->sent_bytes = 0;
    }
}

static void wait_for_reader(feed_t *feed, size_t most_waiting_bytes)
{
    struct pollfd target = {.fd = fileno(feed->output.file), .events = POLLOUT};
    while (!feed->is_live && feed->error == 0 && waiting_bytes(feed) > most_waiting_bytes &&
           !feed->must_stop()) {
        poll(&target, 1, PATIENCE_MS);
        send_lines(feed);
    }
}

void feed_add(feed_t *feed, const setup_t *setup, const state_t *state)
{
    if (state->race.tick == 0)
        feed->telemetry = (telemetry_t){.setup = setup};
    wait_for_reader(feed, BACKLOG_BYTES);
    if (feed->error != 0 || waiting_bytes(feed) > BACKLOG_BYTES) {
        feed->lost_lines += setup->event.cars;
    } else {
        for (int32_t car = 0; car < setup->event.cars; car++)
            sheet_add_row(&feed->sheet, telemetry_take(&feed->telemetry, state, car));
        fflush(feed->sheet.file);
    }
    send_lines(feed);
}

int64_t feed_close(feed_t *feed, fault_t *fault)
{
    wait_for_reader(feed, 0);
    for (int wait = 0; wait < LAST_WAITS && feed->error == 0 && waiting_bytes(feed) != 0; wait++) {
        poll(NULL, 0, PATIENCE_MS);
        send_lines(feed);
    }
    int64_t lost_lines = feed->lost_lines;
    for (size_t i = feed->sent_bytes; i < feed->backlog.size; i++)
        lost_lines += feed->backlog.data[i] == '\n';
    /* A reader may leave when it likes. */
    if (feed->error != 0 && feed->error != EPIPE)
        fault_set(fault, VERDICT_ERROR, "%s: %s", feed->output.name, strerror(feed->error));
    output_close(&feed->output, true, fault);
    fclose(feed->sheet.file);
    sheet_free(&feed->sheet);
    table_free(&feed->table);
    bytes_free(&feed->backlog);
    free(feed);
    return lost_lines;
}
