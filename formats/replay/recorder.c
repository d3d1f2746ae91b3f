#include "formats/replay/recorder.h"

#include "engine/race/race.h"
#include "engine/race/tape_format.h"
#include "formats/replay/setup_codec.h"

void recorder_start(recorder_t *recorder, output_t *output, const setup_t *setup, bool is_lean,
                    pacing_t pacing)
{
    *recorder = (recorder_t){.is_lean = is_lean};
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

bool recorder_add(recorder_t *recorder, const input_t inputs[], const state_t *state,
                  fault_t *fault)
{
    int64_t row[MAX_ROW_VALUES];
    row_pack(row, &recorder->shape, inputs, state);
    int64_t *state_values = row + recorder->shape.inputs.count;
    summary_add(&recorder->summary, state, state_values, recorder->shape.state.count);
    if (recorder->is_lean) {
        if (state->race.tick % LEAN_CHECK_TICKS == 0)
            recorder->check = row_lean_check(recorder->summary.state_hash);
        state_values[0] = recorder->check;
    }
    return recorder->writer == NULL || writer_add_row(recorder->writer, row, fault);
}

bool recorder_add_race(recorder_t *recorder, const setup_t *setup, const bytes_t *inputs,
                       fault_t *fault)
{
    state_t state;
    input_t row[MAX_CARS] = {{0}};
    race_start(&state, setup);
    bool ok = recorder_add(recorder, row, &state, fault);
    for (cursor_t tape = cursor_over(inputs); ok && tape.left != 0;) {
        for (int32_t car = 0; car < setup->event.cars; car++)
            row[car] = tape_unpack_input(cursor_take(&tape, TAPE_INPUT_BYTES));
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
    summary_free(&recorder->summary);
}
