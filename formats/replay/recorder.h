/* Writes a replay as a race is run. */
#ifndef FORMATS_REPLAY_RECORDER_H
#define FORMATS_REPLAY_RECORDER_H

#include "formats/journal/writer.h"
#include "formats/replay/summary.h"
#include "formats/replay/tick_row.h"

typedef struct {
    setup_t setup;
    summary_t summary;
    row_shape_t shape;
    journal_writer_t *writer;
    bool is_lean;
    int64_t check;
} recorder_t;

/* With no output, it only keeps the summary. */
void recorder_start(recorder_t *recorder, output_t *output, const setup_t *setup, bool is_lean,
                    pacing_t pacing);

/* Adds a state and the inputs that led to it. Begin with the state of tick 0 and zero inputs. */
bool recorder_add(recorder_t *recorder, const input_t inputs[], const state_t *state,
                  fault_t *fault);

/* The same for a tick that has been read already: its full row, and the summary up to it. Of that
 * the recorder keeps only what a replay claims. */
bool recorder_copy(recorder_t *recorder, const int64_t row[], const summary_t *summary,
                   fault_t *fault);

/* Begins at a keyframe instead, with the summary up to it. With an output, the earlier ticks are
 * copied from a replay of the same race that is as lean or as full. */
bool recorder_begin_at(recorder_t *recorder, const keyframe_index_t *source, const input_t inputs[],
                       const state_t *state, const summary_t *summary, fault_t *fault);

/* Adds a whole race from tick 0, by running it on inputs that are packed as on a tape. */
bool recorder_add_race(recorder_t *recorder, const setup_t *setup, const bytes_t *inputs,
                       fault_t *fault);

bool recorder_finish(recorder_t *recorder, fault_t *fault);
void recorder_free(recorder_t *recorder);

#endif
