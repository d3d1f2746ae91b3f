/* Writes a replay as a race is run. */
#ifndef FORMATS_REPLAY_RECORDER_H
#define FORMATS_REPLAY_RECORDER_H

#include "formats/journal/writer.h"
#include "formats/replay/summary.h"
#include "formats/replay/tick_row.h"

typedef struct {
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

/* Adds a whole race from tick 0, by running it on inputs that are packed as on a tape. */
bool recorder_add_race(recorder_t *recorder, const setup_t *setup, const bytes_t *inputs,
                       fault_t *fault);

bool recorder_finish(recorder_t *recorder, fault_t *fault);
void recorder_free(recorder_t *recorder);

#endif
