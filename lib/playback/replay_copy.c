#include "lib/playback/replay_copy.h"

#include "formats/replay/recorder.h"
#include "formats/series/imported_replay.h"

#include <inttypes.h>

static bool open_output(output_t *output, replay_copy_t *copy)
{
    return output_open(output, copy->output_path, copy->output_flags | OUTPUT_BINARY,
                       &copy->writing);
}

/* A race that diverges is never copied: the copy would have a fresh claim, and might verify. */
static void close_output(output_t *output, replay_copy_t *copy, bool is_written, int64_t ticks)
{
    const bool is_usable = fault_is_benign(&copy->reading) ||
                           (copy->keeps_damaged && copy->reading.verdict == VERDICT_CORRUPT);
    if (output_close(output, is_written && is_usable, &copy->writing))
        copy->ticks_written = ticks;
}

void replay_copy_race(replay_copy_t *copy, replay_t *replay, bool is_lean)
{
    output_t output;
    if (!open_output(&output, copy))
        return;
    recorder_t recorder;
    /* Only stripping is for the sake of size, and worth many times the work of reading. */
    const bool strips = is_lean && replay->mode != REPLAY_TRUSTING;
    recorder_start(&recorder, &output, &replay->setup, is_lean,
                   strips ? PACING_COMPACT : PACING_QUICK);
    const int64_t total_ticks = reader_peek_last_tick(&replay->reader);
    bool ok = recorder_copy(&recorder, replay->row, &replay->summary, &copy->writing);
    while (ok && replay->tick < copy->last_tick && replay_next(replay, &copy->reading)) {
        ok = recorder_copy(&recorder, replay->row, &replay->summary, &copy->writing);
        progress_notify(copy->progress, replay->tick, total_ticks);
    }
    progress_notify(copy->progress, PROGRESS_ENDED, 0);
    if (ok)
        replay_check_rest(replay, &copy->reading);
    close_output(&output, copy, ok && recorder_finish(&recorder, &copy->writing),
                 recorder.summary.ticks);
    recorder_free(&recorder);
}

void replay_copy_series(replay_copy_t *copy, series_t *series)
{
    output_t output;
    if (series->tick > copy->last_tick) {
        fault_set(&copy->reading, VERDICT_ERROR, "%s: starts only at tick %" PRId64, series->name,
                  series->tick);
    } else if (series->replay != NULL) {
        replay_copy_race(copy, series->replay, series->replay->is_lean);
    } else if (open_output(&output, copy)) {
        const bool is_written =
            import_write(&output, series, copy->last_tick, &copy->reading, &copy->writing);
        close_output(&output, copy, is_written, series->tick);
    }
    if (series->log != NULL && copy->ticks_written != NO_TICK) {
        copy->warnings[0] = series->log->warning;
        copy->warnings[1] = channel_log_garbled_warning(series->log);
    }
}
