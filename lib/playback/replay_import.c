#include "lib/playback/replay_import.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/packer.h"
#include "formats/io/platform.h"
#include "formats/series/imported_replay.h"
#include "lib/clock/pace.h"

#include <unistd.h>

/* A pipe that ends sooner than this leaves a whole output or none. */
enum { PUBLISHING_DELAY_MS = 200, QUICK_LEVEL = 1 };

/* A pipe's text, in the output's place. */
typedef struct {
    const replay_copy_t *copy;
    output_t output;
    ZSTD_CStream *zstd; /* NULL until some text has come */
    bytes_t packed;
    double start_seconds;
    bool is_published;
} unfinished_t;

static bool write_packed(unfinished_t *unfinished, const uint8_t *text, size_t size,
                         ZSTD_EndDirective directive, fault_t *fault)
{
    bytes_t *packed = &unfinished->packed;
    zstd_pack(unfinished->zstd, packed, text, size, directive);
    fwrite(packed->data, 1, packed->size, unfinished->output.file);
    fflush(unfinished->output.file);
    packed->size = 0;
    return output_check(&unfinished->output, fault);
}

static bool keep_pipe_text(void *context, const uint8_t *text, size_t size, fault_t *fault)
{
    unfinished_t *unfinished = context;
    const replay_copy_t *copy = unfinished->copy;
    if (unfinished->zstd == NULL && size == 0)
        return true;
    if (unfinished->zstd == NULL) {
        if (!output_open(&unfinished->output, copy->output_path, copy->output_flags, fault))
            return false;
        unfinished->zstd = zstd_packer_create(QUICK_LEVEL);
        unfinished->start_seconds = clock_seconds();
        bytes_add(&unfinished->packed, UNFINISHED_IMPORT_MAGIC, sizeof UNFINISHED_IMPORT_MAGIC - 1);
    }
    if (size != 0 && !write_packed(unfinished, text, size, ZSTD_e_flush, fault))
        return false;
    if (unfinished->is_published ||
        (clock_seconds() - unfinished->start_seconds) * 1000 < PUBLISHING_DELAY_MS)
        return true;
    return unfinished->is_published = output_publish(&unfinished->output, fault);
}

/* Returns whether it is in the output's place. */
static bool close_unfinished(unfinished_t *unfinished)
{
    if (unfinished->zstd == NULL)
        return false;
    /* The text is in hand, so the import can go on whatever has become of this copy. */
    fault_t ignored = {0};
    write_packed(unfinished, NULL, 0, ZSTD_e_end, &ignored);
    const bool is_kept = output_close(&unfinished->output, unfinished->is_published, &ignored);
    zstd_packer_free(unfinished->zstd);
    bytes_free(&unfinished->packed);
    return is_kept;
}

/* The output's name is for a replay, but what came down a pipe may not come again. */
static void set_text_aside(replay_copy_t *copy)
{
    char *path = memory_format("%s.zst", copy->output_path);
    const bool is_moved = platform_rename_if_free(copy->output_path, path);
    if (is_moved)
        unlink(copy->output_path);
    fault_t *fault = copy->reading.verdict != VERDICT_OK ? &copy->reading : &copy->writing;
    const fault_t cause = *fault;
    fault->verdict = VERDICT_OK;
    fault_set(fault, cause.verdict, "%s; the text that came is kept in %s, which 'zstd -d' unpacks",
              cause.text, is_moved ? path : copy->output_path);
    memory_free(path);
}

void replay_import_log(replay_copy_t *copy, const char *path, const log_choices_t *choices,
                       const float_rule_t rules[], size_t rule_count)
{
    unfinished_t unfinished = {.copy = copy};
    const pipe_listener_t listener = {keep_pipe_text, &unfinished};
    if (!output_is_free(copy->output_path, copy->output_flags, &copy->writing))
        return;
    const series_request_t request = {output_is_stream(copy->output_path) ? NULL : &listener,
                                      .choices = choices};
    series_t *series =
        series_adopt(input_open(path, &copy->reading), input_name(path), &request, &copy->reading);
    const bool has_stand_in = close_unfinished(&unfinished);
    copy->output_flags |= has_stand_in ? OUTPUT_REPLACE : 0;
    series = series_show_floats_strictly(series, rules, rule_count, &copy->reading);
    if (series != NULL && series->kind <= SERIES_IMPORT)
        fault_set(&copy->reading, VERDICT_ERROR, "%s: this is %s, which the tools read as it is",
                  series->name, series_kind_name(series));
    else if (series != NULL && choices->has_car && !series_is_of_logger(series))
        fault_set(&copy->reading, VERDICT_ERROR,
                  "%s: this is %s, whose import keeps every car; leave out --follow", series->name,
                  series_kind_name(series));
    else if (series != NULL)
        replay_copy_series(copy, series);
    series_close(series);
    if (has_stand_in && copy->ticks_written == NO_TICK)
        set_text_aside(copy);
}
