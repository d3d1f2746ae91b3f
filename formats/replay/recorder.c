#include "formats/replay/recorder.h"

#include "engine/race/race.h"
#include "formats/replay/setup_codec.h"
#include "formats/replay/tape.h"

#include <string.h>

void recorder_start(recorder_t *recorder, output_t *output, const setup_t *setup, bool is_lean,
                    pacing_t pacing)
{
    *recorder = (recorder_t){*setup, .is_lean = is_lean};
    row_shape_for(&recorder->shape, setup);
    if (output == NULL)
        return;
    journal_header_t header = {
        .kind = JOURNAL_REPLAY, .rate_numerator = TICKS_PER_SECOND, .rate_denominator = 1};
    row_add_columns(&header.table, &recorder->shape, is_lean);
    setup_encode(&header, setup);
    recorder->writer = writer_create(output, &header, pacing);
    journal_header_free(&header);
}

/* `row` is a full one, which the summary has taken in. */
static bool write_row(recorder_t *recorder, const int64_t row[], fault_t *fault)
{
    if (recorder->writer == NULL)
        return true;
    if (!recorder->is_lean)
        return writer_add_row(recorder->writer, row, fault);
    if (recorder->summary.ticks % LEAN_CHECK_TICKS == 0)
        recorder->check = row_lean_check(recorder->summary.state_hash);
    int64_t lean[MAX_ROW_VALUES];
    memcpy(lean, row, recorder->shape.inputs.count * sizeof *row);
    lean[recorder->shape.inputs.count] = recorder->check;
    return writer_add_row(recorder->writer, lean, fault);
}

bool recorder_add(recorder_t *recorder, const input_t inputs[], const state_t *state,
                  fault_t *fault)
{
    int64_t row[MAX_ROW_VALUES];
    row_pack(row, &recorder->shape, inputs, state);
    summary_add(&recorder->summary, &recorder->setup, state, row + recorder->shape.inputs.count,
                recorder->shape.state.count);
    return write_row(recorder, row, fault);
}

bool recorder_copy(recorder_t *recorder, const int64_t row[], const summary_t *summary,
                   fault_t *fault)
{
    recorder->summary.ticks = summary->ticks;
    recorder->summary.state_hash = summary->state_hash;
    recorder->summary.timings[0] = summary->timings[0];
    return write_row(recorder, row, fault);
}

bool recorder_begin_at(recorder_t *recorder, const keyframe_index_t *source, const input_t inputs[],
                       const state_t *state, const summary_t *summary, fault_t *fault)
{
    const size_t keyframe = (size_t)state->race.tick / KEY_INTERVAL_ROWS;
    int64_t row[MAX_ROW_VALUES];
    row_pack(row, &recorder->shape, inputs, state);
    summary_copy(&recorder->summary, summary);
    return (recorder->writer == NULL || keyframe == 0 ||
            writer_copy_rows(recorder->writer, source, keyframe, fault)) &&
           write_row(recorder, row, fault);
}

bool recorder_add_race(recorder_t *recorder, const setup_t *setup, const bytes_t *inputs,
                       fault_t *fault)
{
    state_t state;
    input_t row[MAX_CARS] = {{0}};
    race_start(&state, setup);
    bool ok = recorder_add(recorder, row, &state, fault);
    for (cursor_t tape = cursor_over(inputs); ok && tape.left != 0;) {
        tape_take_tick(&tape, row, setup->event.cars);
        race_step(&state, setup, row);
        ok = recorder_add(recorder, row, &state, fault);
    }
    return ok;
}

bool recorder_finish(recorder_t *recorder, fault_t *fault)
{
    bytes_t claim = {0};
    summary_encode(&claim, &recorder->summary);
    const bool ok = recorder->writer == NULL || writer_finish(recorder->writer, &claim, fault);
    bytes_free(&claim);
    return ok;
}

void recorder_free(recorder_t *recorder)
{
    writer_free(recorder->writer);
    recorder->writer = NULL;
    summary_free(&recorder->summary);
}
