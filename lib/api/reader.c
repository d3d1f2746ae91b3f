#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/series/series.h"
#include "lib/api/state.h"

#include <inttypes.h>
#include <sys/stat.h>

struct chicane_reader {
    memory_scope_t scope;
    chicane_state_t view;
    char *path;      /* as it was given */
    char *real_path; /* by which to open it again; NULL for a pipe */
    struct stat file;
    table_t table;          /* a copy, so that names outlast going back */
    series_t *series;       /* NULL if it could not be opened again */
    int64_t highest_passed; /* of the ticks of the rows before the present one */
    fault_t ending;         /* why there are no more rows */
};

/* Points the state at the present row, or else repeats why there is none. */
static bool show_row(chicane_reader_t *reader, fault_t *fault)
{
    const series_t *series = reader->series;
    const bool has_row = series != NULL && !series->has_ended;
    const replay_t *replay = has_row ? series->replay : NULL;
    reader->view = (chicane_state_t){&reader->scope,
                                     &reader->table,
                                     has_row ? series->tick : reader->view.tick,
                                     has_row ? series->row : NULL,
                                     .setup = replay != NULL ? &replay->setup : NULL,
                                     .race = replay != NULL ? &replay->state : NULL};
    if (!has_row)
        *fault = reader->ending;
    return has_row;
}

static void start_over(chicane_reader_t *reader, const char *path)
{
    series_close(reader->series);
    reader->ending = (fault_t){0};
    reader->series = series_open(path, &reader->ending);
    reader->highest_passed = NO_TICK;
}

static bool open_reader(void *handle, const void *path, fault_t *fault)
{
    chicane_reader_t *reader = handle;
    reader->path = memory_format("%s", (const char *)path);
    if (path_is_file(path) && stat(path, &reader->file) == 0) {
        /* A file with no name, opened as /dev/fd/3, has no other path. */
        char *real_path = path_resolve(path);
        reader->real_path = real_path != NULL ? real_path : reader->path;
    }
    start_over(reader, reader->path);
    if (reader->series != NULL)
        table_add_all(&reader->table, &reader->series->table);
    return show_row(reader, fault);
}

chicane_reader_t *chicane_reader_open(const char *path, chicane_error_t *error)
{
    return api_create(sizeof(chicane_reader_t), open_reader, path, error);
}

void chicane_reader_close(chicane_reader_t *reader)
{
    api_destroy(reader);
}

const chicane_state_t *chicane_reader_state(const chicane_reader_t *reader)
{
    return &reader->view;
}

static void note_passed(chicane_reader_t *reader, int64_t tick)
{
    reader->highest_passed = tick > reader->highest_passed ? tick : reader->highest_passed;
}

static bool read_row(void *handle, const void *argument, fault_t *fault)
{
    chicane_reader_t *reader = handle;
    (void)argument;
    if (reader->series != NULL) {
        note_passed(reader, reader->series->tick);
        series_next(reader->series, &reader->ending);
    }
    return show_row(reader, fault);
}

chicane_status_t chicane_reader_next(chicane_reader_t *reader, chicane_error_t *error)
{
    return api_call(read_row, reader, NULL, error);
}

static bool has_passed(const chicane_reader_t *reader, int64_t tick)
{
    return reader->series == NULL || tick <= reader->highest_passed;
}

static bool is_in_place(const chicane_reader_t *reader)
{
    struct stat now;
    return stat(reader->real_path, &now) == 0 && now.st_dev == reader->file.st_dev &&
           now.st_ino == reader->file.st_ino;
}

static bool seek_row(void *handle, const void *argument, fault_t *fault)
{
    chicane_reader_t *reader = handle;
    const int64_t tick = *(const int64_t *)argument;
    if (has_passed(reader, tick)) {
        if (reader->real_path == NULL || !is_in_place(reader))
            return FAIL(fault, "%s: cannot go back to tick %" PRId64 ", since it %s",
                        input_name(reader->path), tick,
                        reader->real_path == NULL ? "is not a file" : "was removed or replaced");
        start_over(reader, reader->real_path);
    }
    if (reader->series != NULL && (reader->series->table.width != reader->table.width ||
                                   !table_holds_the_same(&reader->series->table, &reader->table))) {
        fault_set(&reader->ending, VERDICT_ERROR, "%s: has been rewritten since it was opened",
                  reader->path);
        reader->series->has_ended = true;
    }
    series_t *series = reader->series;
    if (series != NULL && series->replay != NULL) {
        const bool has_row = series_seek_replay(series, tick, &reader->ending);
        note_passed(reader, series->tick - has_row);
    }
    while (series != NULL && !series->has_ended && series->tick < tick)
        read_row(reader, NULL, &(fault_t){0});
    return show_row(reader, fault);
}

chicane_status_t chicane_reader_seek(chicane_reader_t *reader, int64_t tick, chicane_error_t *error)
{
    return api_call(seek_row, reader, &tick, error);
}

typedef struct {
    memory_scope_t scope;
    replay_mode_t mode;
    chicane_verification_t result;
} verifier_t;

static bool verify(void *handle, const void *path, fault_t *fault)
{
    verifier_t *verifier = handle;
    replay_t *replay = replay_open(path, verifier->mode, fault);
    if (replay == NULL)
        return false;
    while (replay_next(replay, fault))
        continue;
    /* Damage further on is the worse news. */
    if (fault->verdict == VERDICT_DIVERGED)
        replay_check_rest(replay, fault);
    verifier->result = (chicane_verification_t){
        replay->tick, replay->first_bad_tick != NO_TICK ? replay->first_bad_tick : -1};
    return fault->verdict == VERDICT_OK;
}

chicane_status_t chicane_verify(const char *path, unsigned flags, chicane_verification_t *result,
                                chicane_error_t *error)
{
    verifier_t verifier = {.mode = flags & CHICANE_PARANOID ? REPLAY_PARANOID : REPLAY_VERIFYING,
                           .result = {0, -1}};
    const chicane_status_t status = api_call(verify, &verifier, path, error);
    memory_scope_release(&verifier.scope);
    if (result != NULL)
        *result = verifier.result;
    return status;
}
